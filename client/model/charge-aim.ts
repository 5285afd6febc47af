import { contains } from '../../shared/geometry.ts';
import type { Point } from '../../shared/shapes.ts';
import { isBreakable } from '../../shared/tiles.ts';
import type { Place } from './camera.ts';
import type { LiveWorld } from './live-world.ts';

/** With the whole station on a phone, a wall is far thinner than a finger. */
const REACH_PIXELS = 14;
/** The middle of a charge's mark, which hides the tiles round it when they are small. */
const MARK_PIXELS = 7;

/** The tile that a click with Charge means: one's own charge, or the nearest free wall, or else the tile hit. */
export function chargeTileAt({ camera, mirror, state, me }: LiveWorld, at: Place): Point {
  const hit: Point = [Math.floor(at.x), Math.floor(at.y)];
  const pixelsTo = ([x, y]: Point): number =>
    Math.hypot(x + 0.5 - at.x, y + 0.5 - at.y) * camera.pixelsPerTile;
  const nearest = (tiles: Point[], pixels: number): Point | undefined =>
    tiles
      .filter((tile) => String(tile) === String(hit) || pixelsTo(tile) <= pixels)
      .sort((a, b) => pixelsTo(a) - pixelsTo(b))[0];

  const charges = [...state.charges.values()];
  const mine = charges.filter(({ person }) => person === me?.person).map(({ x, y }): Point => [x, y]);
  const taken = new Set(charges.map(({ x, y }) => String([x, y])));
  const map = { x: 0, y: 0, width: mirror.width, height: mirror.height };
  const free = tilesRound(hit, Math.ceil(REACH_PIXELS / camera.pixelsPerTile)).filter(
    ([x, y]) => contains(map, x, y) && isBreakable(mirror.tileAt(x, y)) && !taken.has(String([x, y])),
  );
  return nearest(mine, MARK_PIXELS) ?? nearest(free, REACH_PIXELS) ?? hit;
}

function tilesRound([x, y]: Point, reach: number): Point[] {
  const side = 2 * reach + 1;
  return Array.from({ length: side * side }, (_, i) => [
    x - reach + (i % side),
    y - reach + Math.floor(i / side),
  ]);
}
