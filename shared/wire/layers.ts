import type { Size } from '../geometry.ts';

/** Each field layer's planes, one byte a cell, in the order in which a chunk's bytes hold them. */
export const PLANES = {
  /** Tile ids. Every client gets all of the map. */
  terrain: ['tiles'],
  gas: ['pressure', 'windX', 'windY'],
  /** What changes slowly: both trails, and how far food, plants and water have gone (0 fresh, 255 gone). */
  ground: ['foodTrail', 'homeTrail', 'wear'],
  /** Stands in for ants, gas and ground when a view holds too much of them. Its cells span several tiles. */
  overview: ['density', 'foodTrail', 'homeTrail', 'pressure', 'windX', 'windY'],
} as const;

export type FieldLayer = keyof typeof PLANES;
export type Layer = FieldLayer | 'ants';

export const ANT_FRAMES_PER_SECOND = 5;

const OVERVIEW_MOST_CELLS_A_SIDE = 256;

export function cellTilesOf(layer: FieldLayer, { width, height }: Size): number {
  if (layer !== 'overview') return 1;
  return Math.max(width, height) > 2 * OVERVIEW_MOST_CELLS_A_SIDE ? 4 : 2;
}

export function cellsOf(layer: FieldLayer, map: Size): Size {
  const cellTiles = cellTilesOf(layer, map);
  return { width: Math.ceil(map.width / cellTiles), height: Math.ceil(map.height / cellTiles) };
}

/** A stream's key in the state's map. */
export function streamName(layer: Layer, chunk: number): string {
  return `${layer}:${chunk}`;
}

export function parseStreamName(name: string): { layer: Layer; chunk: number } {
  const [layer, chunk] = name.split(':');
  return { layer: layer as Layer, chunk: Number(chunk) };
}
