// What a bot chooses to build, going only by its own mirror.
import type { Rect } from '../shared/geometry.ts';
import { STOPS_AIR, Tile, type TileName } from '../shared/tiles.ts';
import type { Mirror } from '../shared/wire/mirror.ts';

/** A rect that is all `was`, to be painted `becomes` and later put back. */
export interface Job {
  rect: Rect;
  was: TileName;
  becomes: TileName;
}

const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;
const TRIES = 300;
const THICKEST_WALL_TILES = 4;

export function randomBetween(least: number, most: number): number {
  return least + Math.random() * (most - least);
}

function randomWhole(least: number, most: number): number {
  return Math.floor(randomBetween(least, most + 1));
}

/** A hole right through a wall in view: into space if it can find one, else into the next room. */
export function findBreach(mirror: Mirror, view: Rect): Job | undefined {
  let inner: Job | undefined;
  for (let tries = 0; tries < TRIES; tries++) {
    const [x, y] = randomPlaceIn(view);
    if (mirror.tileAt(x, y) !== Tile.wall) continue;
    for (const [dx, dy] of DIRECTIONS) {
      if (mirror.tileAt(x - dx, y - dy) !== Tile.floor) continue;
      let depth = 1;
      while (depth < THICKEST_WALL_TILES && mirror.tileAt(x + dx * depth, y + dy * depth) === Tile.wall)
        depth++;
      const beyond = mirror.tileAt(x + dx * depth, y + dy * depth);
      const [width, height] = dx === 0 ? [randomWhole(1, 3), depth] : [depth, randomWhole(1, 3)];
      const rect = {
        x: Math.min(x, x + dx * (depth - 1)),
        y: Math.min(y, y + dy * (depth - 1)),
        width,
        height,
      };
      if (STOPS_AIR[beyond] || !isAll(mirror, rect, Tile.wall)) continue;
      inner = { rect, was: 'wall', becomes: 'floor' };
      if (beyond === Tile.space) return inner;
    }
  }
  return inner;
}

export function findRoomForWall(mirror: Mirror, view: Rect): Job | undefined {
  for (let tries = 0; tries < TRIES; tries++) {
    const [x, y] = randomPlaceIn(view);
    const [width, height] = Math.random() < 0.5 ? [randomWhole(2, 6), 1] : [1, randomWhole(2, 6)];
    const rect = { x, y, width, height };
    if (isAll(mirror, rect, Tile.floor)) return { rect, was: 'floor', becomes: 'wall' };
  }
  return undefined;
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function randomPlaceIn({ x, y, width, height }: Rect): [number, number] {
  return [Math.floor(randomBetween(x, x + width)), Math.floor(randomBetween(y, y + height))];
}

function isAll(mirror: Mirror, rect: Rect, tile: number): boolean {
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let x = rect.x; x < rect.x + rect.width; x++) if (mirror.tileAt(x, y) !== tile) return false;
  }
  return true;
}
