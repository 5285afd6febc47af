import type { Fields, RequestType } from './requests.ts';
import { areaBound } from './shapes.ts';

/** What these cost the server, as so many edited tiles. */
const COST_IN_TILES: Partial<Record<RequestType, number>> = {
  undo: 2048,
  redo: 2048,
  figures: 4096,
  rekey: 16_384,
  revert: 16_384,
};

/** How much of a player's `editedTilesPerSecond` a request uses. */
export function costInTiles(type: RequestType, fields: unknown): number {
  if (type !== 'edit') return COST_IN_TILES[type] ?? 0;
  const { edit } = fields as Fields<'edit'>;
  return 'shape' in edit ? areaBound(edit.shape) : 0;
}
