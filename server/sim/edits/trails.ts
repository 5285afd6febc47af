import { type Shape, tilesOf } from '../../../shared/shapes.ts';
import { holdsScent } from '../air.ts';
import { HOME_TRAIL } from '../pheromones/pheromone-quadtree.ts';
import { WALKABLE } from '../terrain/sight.ts';
import type { World } from '../world.ts';

/** As strong as a busy trail near its source, so that ants prefer it to most of their own. */
const PAINTED_STRENGTH = 20;

export function wipeTrail(world: World, trail: number, shape: Shape): void {
  const { pheromones, width } = world;
  for (const index of tilesOf(shape, world)) pheromones.remove(trail, index % width, (index / width) | 0);
}

/** A dab or a rect has no direction, and only draws ants to it. */
export function layTrail(world: World, trail: number, shape: Shape): void {
  wipeTrail(world, trail, shape);
  if (shape.kind === 'rect' || shape.points.length < 2) return layMarks(world, trail, shape, 0, 0);
  // Ants on their way home walk against the heading of the marks.
  const sense = trail === HOME_TRAIL ? -1 : 1;
  for (let i = 1; i < shape.points.length; i++) {
    const [from, to] = [shape.points[i - 1], shape.points[i]];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    layMarks(world, trail, { ...shape, points: [from, to] }, sense * dx, sense * dy);
  }
}

function layMarks(world: World, trail: number, shape: Shape, dx: number, dy: number): void {
  const { pheromones, tiles, width, tick } = world;
  const length = Math.sqrt(dx * dx + dy * dy) || 1;
  const mark = { strength: PAINTED_STRENGTH, headingX: dx / length, headingY: dy / length };
  for (const index of tilesOf(shape, world)) {
    if (!WALKABLE[tiles[index]] || !holdsScent(world, index)) continue;
    pheromones.insert(trail, index % width, (index / width) | 0, mark, tick);
  }
}
