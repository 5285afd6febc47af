// What an ant sees from a tile, as bits: one for each tile of the 5×5 window round it, row by row.
import { traceLine, type Point } from '../../../shared/shapes.ts';
import { STOPS_ANTS, Tile, TILES } from '../../../shared/tiles.ts';
import type { Size } from '../../../shared/geometry.ts';
import { indexAt, OFF_MAP } from './neighbours.ts';

export const SIGHT_TILES = 2;
export const WINDOW_SIDE = 2 * SIGHT_TILES + 1;
export const WINDOW_TILES = WINDOW_SIDE * WINDOW_SIDE;

const OFFSETS = Array.from({ length: WINDOW_TILES }, (_, bit): Point => [
  (bit % WINDOW_SIDE) - SIGHT_TILES,
  Math.floor(bit / WINDOW_SIDE) - SIGHT_TILES,
]);
export const WINDOW_X = Int8Array.from(OFFSETS, ([x]) => x);
export const WINDOW_Y = Int8Array.from(OFFSETS, ([, y]) => y);

/** Further bits, which spare most ants the search for their target. */
export const SEES_NEST = 1 << WINDOW_TILES;
export const SEES_FOOD = SEES_NEST << 1;

const bitOf = (x: number, y: number): number => 1 << ((y + SIGHT_TILES) * WINDOW_SIDE + x + SIGHT_TILES);

/** Fog leaves only the 3×3 tiles in the middle. */
export const SEEN_IN_FOG = OFFSETS.reduce(
  (bits, [x, y]) => (Math.abs(x) <= 1 && Math.abs(y) <= 1 ? bits | bitOf(x, y) : bits),
  SEES_NEST | SEES_FOOD,
);

/** By tile id: whether an ant will step on it, and which `SEES_` bit it gives. */
export const WALKABLE = STOPS_ANTS.map((stops, tile) => Number(!stops && tile !== Tile.space));
export const TARGET_BIT = new Int32Array(TILES.length);
TARGET_BIT[Tile.nest] = SEES_NEST;
TARGET_BIT[Tile.food] = TARGET_BIT[Tile.poorFood] = SEES_FOOD;

/** A diagonal line may pass on either side of a corner, so each tile has two paths. */
const PATHS = pathsTo(false);
const MIRRORED_PATHS = pathsTo(true);

function pathsTo(mirrored: boolean): Int32Array {
  return Int32Array.from(OFFSETS, ([toX, toY]) => {
    let path = 0;
    if (mirrored) traceLine([0, 0], [toY, toX], (y, x) => (path |= bitOf(x, y)));
    else traceLine([0, 0], [toX, toY], (x, y) => (path |= bitOf(x, y)));
    return path;
  });
}

/** Fills in `sight` for the tile at (x, y), and in `targets` the bits of the nest and food that it sees. */
export function survey(
  map: Size & { tiles: Uint8Array },
  x: number,
  y: number,
  sight: Int32Array,
  targets: Int32Array,
): void {
  let open = 0;
  let nests = 0;
  let food = 0;
  for (let bit = 0; bit < WINDOW_TILES; bit++) {
    const index = indexAt(map, x + WINDOW_X[bit], y + WINDOW_Y[bit]);
    if (index === OFF_MAP) continue;
    const tile = map.tiles[index];
    open |= WALKABLE[tile] << bit;
    if (TARGET_BIT[tile] === SEES_NEST) nests |= 1 << bit;
    else if (TARGET_BIT[tile] === SEES_FOOD) food |= 1 << bit;
  }
  let seen = 0;
  for (let bit = 0; bit < WINDOW_TILES; bit++) {
    if ((PATHS[bit] & ~open) === 0 || (MIRRORED_PATHS[bit] & ~open) === 0) seen |= 1 << bit;
  }
  sight[y * map.width + x] = seen | (seen & nests ? SEES_NEST : 0) | (seen & food ? SEES_FOOD : 0);
  targets[y * map.width + x] = seen & (nests | food);
}
