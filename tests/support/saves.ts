import { createHash } from 'node:crypto';
import { pack } from '../../server/store/save-format.ts';
import type { World } from '../../server/sim/world.ts';

/** The same save as another release would have marked it, by the layout in docs/storage.md. */
export function withSaveVersion(bytes: Uint8Array, version: number) {
  const save = Buffer.from(bytes);
  save.writeUInt32LE(version, 8);
  createHash('sha256').update(save.subarray(0, 12)).update(save.subarray(44)).digest().copy(save, 12);
  return save;
}

export function contentOf(world: World) {
  return { name: 'A world', description: '', warmUpSeconds: 0, world: world.snapshot() };
}

export function fileOf(world: World) {
  return pack(contentOf(world));
}
