import type { Size } from '../../../shared/geometry.ts';

export const OFF_MAP = -1;

/** The four sides of a tile: right, down, left, up. */
export const SIDES = 4;
export const SIDE_X = Int8Array.of(1, 0, -1, 0);
export const SIDE_Y = Int8Array.of(0, 1, 0, -1);

export function oppositeOf(side: number): number {
  return (side + SIDES / 2) % SIDES;
}

export function indexAt({ width, height }: Size, x: number, y: number): number {
  return x < 0 || y < 0 || x >= width || y >= height ? OFF_MAP : y * width + x;
}

export function neighbourOf(size: Size, index: number, side: number): number {
  const x = index % size.width;
  return indexAt(size, x + SIDE_X[side], ((index / size.width) | 0) + SIDE_Y[side]);
}

/**
 * Spreads from `reached` across sides, nearest first, appending each tile that `enter` accepts.
 * `enter` is asked once for each side that leads to a tile, and must accept a tile only once.
 */
export function spread(
  size: Size,
  reached: number[],
  enter: (index: number, from: number) => boolean,
): number[] {
  for (let next = 0; next < reached.length; next++) {
    for (let side = 0; side < SIDES; side++) {
      const neighbour = neighbourOf(size, reached[next], side);
      if (neighbour !== OFF_MAP && enter(neighbour, reached[next])) reached.push(neighbour);
    }
  }
  return reached;
}

/** Splits `tiles` into the groups that touch along a side. */
export function connectedGroups(size: Size, tiles: number[]): number[][] {
  const left = new Set(tiles);
  const take = (index: number): boolean => left.delete(index);
  return tiles.flatMap((start) => (take(start) ? [spread(size, [start], take)] : []));
}

export function isOnEdge({ width, height }: Size, index: number): boolean {
  const x = index % width;
  return x === 0 || x === width - 1 || index < width || index >= width * (height - 1);
}

export function indicesWhere({ width, height }: Size, test: (index: number) => boolean): number[] {
  const found: number[] = [];
  for (let index = 0; index < width * height; index++) if (test(index)) found.push(index);
  return found;
}
