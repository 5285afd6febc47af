import { AntLook } from '../../../shared/colony.ts';
import { PACE } from '../../../shared/tiles.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { airAround, VACUUM_AIR } from '../air.ts';
import { indexAt, OFF_MAP } from '../terrain/neighbours.ts';
import { WALKABLE, WINDOW_TILES, WINDOW_X, WINDOW_Y } from '../terrain/sight.ts';
import type { World } from '../world.ts';
import { STEER_EVERY_TICKS } from './ants.ts';
import { touchTile } from './errands.ts';
import { perceive, Steering } from './steering.ts';
import { tellOf } from './tell.ts';

const STEERS_PER_SECOND = TICKS_PER_SECOND / STEER_EVERY_TICKS;
const DEAD_END_STEERS = 2 * STEERS_PER_SECOND;
const DEAD_END_PROGRESS = 0.4;
const MOST_BLIND_STEERS = 3 * STEERS_PER_SECOND;

const WEAK_PACE = 0.5;
const PACE_LOST_IN_DEEP_SNOW = 0.4;

/** The standard deviation of one random byte less another. */
const BYTE_NOISE_DEVIATION = 104.5;

const { inNest: IN_NEST, weak: WEAK } = AntLook;
const steering = new Steering();

export function followPheromones(world: World): void {
  const { ants, tick } = world;
  const { looks, blindSteers } = ants;
  const end = ants.turnEnd(tick, STEER_EVERY_TICKS);
  for (let ant = ants.turnStart(tick, STEER_EVERY_TICKS); ant < end; ant++) {
    if (looks[ant] & IN_NEST) continue;
    perceive(world, ant, steering);
    setPace(world, ant);
    if (blindSteers[ant] > 0) blindSteers[ant]--;
    watchForDeadEnd(world, ant);
    // Its target may have been put down under its feet.
    if (steering.target === ants.tileOf(ant)) touchTile(world, ant, steering.target);
    else turn(world, ant);
  }
}

function setPace(world: World, ant: number): void {
  const { ants, sky } = world;
  const index = ants.tileOf(ant);
  let pace = world.tuning.walkSpeed / TICKS_PER_SECOND;
  if (ants.looks[ant] & WEAK) pace *= WEAK_PACE;
  pace *= PACE[world.tiles[index]];
  if (sky.snowCover > 0 && airAround(world, index) >= VACUUM_AIR) {
    pace *= 1 - PACE_LOST_IN_DEEP_SNOW * sky.snowCover;
  }
  ants.pace[ant] = pace;
}

function turn({ ants, tuning, random }: World, ant: number): void {
  let x = steering.targetX;
  let y = steering.targetY;
  if (steering.target === OFF_MAP) {
    const headingX = ants.headingX[ant];
    const headingY = ants.headingY[ant];
    const bits = random.steering.bits();
    const noise = tuning.wander / BYTE_NOISE_DEVIATION;
    x = headingX + noise * ((bits & 255) - ((bits >> 8) & 255));
    y = headingY + noise * (((bits >> 16) & 255) - (bits >>> 24));
    x += tuning.trailPull * (steering.trailX + steering.pullX);
    y += tuning.trailPull * (steering.trailY + steering.pullY);
    if (steering.crowding > 0) {
      const jitter = random.steering.bits() / 2 ** 32;
      const leftward = steering.crowding * (steering.crowdingLeftward + jitter);
      x += leftward * headingY;
      y -= leftward * headingX;
    }
  }
  x += steering.thinAirX;
  y += steering.thinAirY;
  const length = Math.sqrt(x * x + y * y);
  if (length === 0) return;
  ants.headingX[ant] = x / length;
  ants.headingY[ant] = y / length;
}

/** Marks that lead nowhere are erased. Otherwise ants pile up at a new wall or a spent patch, and mill in circles. */
function watchForDeadEnd(world: World, ant: number): void {
  const { x, y, pace, watchX, watchY, watchSteers, watchWalked } = world.ants;
  if (!steering.onTrail) {
    if (watchSteers[ant] >= STEERS_PER_SECOND && steering.target === OFF_MAP) tellOf(world, ant, 'lostTrail');
    watchSteers[ant] = 0;
    return;
  }
  if (watchSteers[ant] === DEAD_END_STEERS) {
    const dx = x[ant] - watchX[ant];
    const dy = y[ant] - watchY[ant];
    watchSteers[ant] = 0;
    const gotNowhere = Math.sqrt(dx * dx + dy * dy) < DEAD_END_PROGRESS * watchWalked[ant];
    if (gotNowhere && !hasRoundedWall(world, ant)) return eraseTrail(world, ant);
  }
  if (watchSteers[ant]++ === 0) {
    watchX[ant] = x[ant];
    watchY[ant] = y[ant];
    watchWalked[ant] = 0;
  }
  watchWalked[ant] += pace[ant] * STEER_EVERY_TICKS;
}

/** A hairpin bend brings an ant back near where it was, but on the other side of a wall. That is progress. */
function hasRoundedWall(world: World, ant: number): boolean {
  const { x, y, watchX, watchY } = world.ants;
  const dx = watchX[ant] - x[ant];
  const dy = watchY[ant] - y[ant];
  const steps = Math.ceil(2 * (Math.abs(dx) + Math.abs(dy)));
  for (let step = 1; step < steps; step++) {
    const column = Math.floor(x[ant] + (dx * step) / steps) | 0;
    const row = Math.floor(y[ant] + (dy * step) / steps) | 0;
    const index = indexAt(world, column, row);
    if (index !== OFF_MAP && !WALKABLE[world.tiles[index]]) return true;
  }
  return false;
}

function eraseTrail(world: World, ant: number): void {
  const { ants, pheromones } = world;
  for (let bit = 0; bit < WINDOW_TILES; bit++) {
    if (((steering.sight >> bit) & 1) === 0) continue;
    pheromones.remove(steering.trail, (ants.x[ant] | 0) + WINDOW_X[bit], (ants.y[ant] | 0) + WINDOW_Y[bit]);
  }
  ants.blindSteers[ant] = world.random.steering.between(0, MOST_BLIND_STEERS);
  tellOf(world, ant, 'lostTrail');
}
