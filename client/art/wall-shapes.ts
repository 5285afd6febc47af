// Walls are drawn by the square between four tiles' middles, so that every edge lies inside a shape and can be smoothed.
import { clamp } from '../../shared/geometry.ts';

/** A shape's number has a bit for each of its corners that is wall: top left, top right, bottom left, bottom right. */
const CORNER_BITS = 4;
/** With this bit too, the wall turns by a slant, not a tight curve. */
export const SLANTED = 1 << CORNER_BITS;
export const SHAPE_COUNT = 2 * SLANTED;
export const SHAPE_PIXELS = 32;
const CURVE_TILES = 0.3;

/** To a wall that fills the quarter where x and y are both positive. */
function distanceToQuarter(x: number, y: number, slanted: boolean): number {
  if (slanted) return 0.5 - x - y;
  const [outX, outY] = [CURVE_TILES - x, CURVE_TILES - y];
  return (outX > 0 && outY > 0 ? Math.hypot(outX, outY) : Math.max(outX, outY)) - CURVE_TILES;
}

/** In tiles from the shape's middle. Negative inside the wall. */
function distanceToWall(shape: number, x: number, y: number): number {
  const corners = [0, 1, 2, 3];
  const walls = corners.filter((corner) => shape & (1 << corner));
  const to = (corner: number): number =>
    distanceToQuarter(corner & 1 ? x : -x, corner & 2 ? y : -y, shape >= SLANTED);
  if (walls.length === 0) return 1;
  if (walls.length === 1) return to(walls[0]);
  if (walls.length === 2 && walls[0] + walls[1] !== 3) {
    return [y, x, 0, -x, -y][walls[0] + walls[1] - 1];
  }
  // Two walls that touch at a corner are airtight, so they are drawn joined.
  return Math.max(-1, ...corners.filter((corner) => !walls.includes(corner)).map((corner) => -to(corner)));
}

/** The shapes in a row. Red is the distance to the wall, and green how squarely its edge faces the light. */
export function wallShapes(): Uint8Array {
  const bytes = new Uint8Array(4 * SHAPE_COUNT * SHAPE_PIXELS ** 2);
  const step = 1 / (SHAPE_PIXELS - 1);
  const toByte = (value: number): number => Math.round(255 * clamp(0.5 + value, 0, 1));
  for (let i = 0; i < bytes.length / 4; i++) {
    const shape = Math.floor(i / SHAPE_PIXELS) % SHAPE_COUNT;
    const x = (i % SHAPE_PIXELS) * step - 0.5;
    const y = Math.floor(i / SHAPE_PIXELS / SHAPE_COUNT) * step - 0.5;
    const distance = distanceToWall(shape, x, y);
    const towardLight = distanceToWall(shape, x - 0.005, y - 0.009) - distance;
    bytes[4 * i] = toByte(distance);
    bytes[4 * i + 1] = toByte(towardLight / 0.024);
  }
  return bytes;
}
