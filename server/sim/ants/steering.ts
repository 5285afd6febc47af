// What an ant perceives, and which way each thing pulls it. Nothing here changes the world.
import { AntLook } from '../../../shared/colony.ts';
import { STOPS_ANTS } from '../../../shared/tiles.ts';
import { airAround, airBeside, THIN_AIR, VACUUM_AIR } from '../air.ts';
import { UNITS_PER_ATM } from '../gas/gas-grid.ts';
import { FOOD_TRAIL, HOME_TRAIL } from '../pheromones/pheromone-quadtree.ts';
import { Scent } from '../pheromones/scent.ts';
import { indexAt, OFF_MAP } from '../terrain/neighbours.ts';
import { SEEN_IN_FOG, SEES_FOOD, SEES_NEST, TARGET_BIT, WINDOW_X, WINDOW_Y } from '../terrain/sight.ts';
import type { World } from '../world.ts';

const ROOMY_ANTS_PER_TILE = 2;
const MOST_CROWDING = 6;

const THIN_AIR_PUSH = 4;
/** Without this floor on the gradient, the faintest slope in thin, still air would outweigh every trail. */
const GENTLEST_GRADIENT_ATM_PER_TILE = 0.01;

const { carrying: CARRYING } = AntLook;

/** Filled in again for each ant. */
export class Steering {
  /** The trail that it reads, and the tiles that it can see. */
  trail = 0;
  sight = 0;
  /** The nearest tile in sight of what it is looking for, or `OFF_MAP`, and the way there. */
  target = OFF_MAP;
  targetX = 0;
  targetY = 0;
  onTrail = false;
  /** H: the marks' heading, inverted on the way home. */
  trailX = 0;
  trailY = 0;
  /** P: the offset to the marks' centre of strength. */
  pullX = 0;
  pullY = 0;
  /** How hard the crowd shoves, and how far that leans to the ant's left, from -1 to 1. */
  crowding = 0;
  crowdingLeftward = 0;
  thinAirX = 0;
  thinAirY = 0;
}

const scent = new Scent();

/** Scouts ignore FoodTrail. Without them a colony never finds food that appears later. */
export function isScout({ ants, tuning }: World, ant: number): boolean {
  const percent = tuning.scoutPercent | 0;
  return ((ants.ids[ant] + 1) * percent) % 100 < percent;
}

export function perceive(world: World, ant: number, steering: Steering): void {
  const { ants } = world;
  const column = ants.x[ant] | 0;
  const row = ants.y[ant] | 0;
  const air = airAround(world, row * world.width + column);
  const homeward = (ants.looks[ant] & CARRYING) !== 0 || ants.homing[ant] !== 0;
  const inFog = world.weather.foggy && air >= VACUUM_AIR;
  const sight = world.terrain.sightAt(column, row) & (inFog ? SEEN_IN_FOG : -1);
  const wanted = homeward ? SEES_NEST : SEES_FOOD;
  steering.trail = homeward ? HOME_TRAIL : FOOD_TRAIL;
  steering.sight = sight;
  steering.target = OFF_MAP;
  steering.onTrail = false;
  steering.trailX = steering.trailY = steering.pullX = steering.pullY = 0;
  steering.crowding = steering.crowdingLeftward = steering.thinAirX = steering.thinAirY = 0;
  if (air < THIN_AIR) feelThinAir(world, row * world.width + column, air, steering);
  if (sight & wanted) findTarget(world, ant, wanted, steering);
  if (steering.target !== OFF_MAP) return;
  if (ants.blindSteers[ant] === 0 && (homeward || !isScout(world, ant))) readTrail(world, ant, steering);
  if (ants.crowd[row * world.width + column] > ROOMY_ANTS_PER_TILE) feelCrowd(world, ant, steering);
}

function findTarget(
  { ants, tiles, terrain, width }: World,
  ant: number,
  wanted: number,
  steering: Steering,
): void {
  const column = ants.x[ant] | 0;
  const row = ants.y[ant] | 0;
  let nearest = Infinity;
  for (
    let bits = terrain.targetsInSight[row * width + column] & steering.sight;
    bits !== 0;
    bits &= bits - 1
  ) {
    const bit = 31 - Math.clz32(bits & -bits);
    const index = (row + WINDOW_Y[bit]) * width + column + WINDOW_X[bit];
    if (TARGET_BIT[tiles[index]] !== wanted) continue;
    const dx = column + WINDOW_X[bit] + 0.5 - ants.x[ant];
    const dy = row + WINDOW_Y[bit] + 0.5 - ants.y[ant];
    if (dx * dx + dy * dy >= nearest) continue;
    nearest = dx * dx + dy * dy;
    steering.target = index;
    steering.targetX = dx;
    steering.targetY = dy;
  }
}

function readTrail({ ants, pheromones }: World, ant: number, steering: Steering): void {
  const x = ants.x[ant];
  const y = ants.y[ant];
  pheromones.sense(steering.trail, x | 0, y | 0, steering.sight, scent);
  if (!scent.found) return;
  const length = Math.sqrt(scent.headingX * scent.headingX + scent.headingY * scent.headingY);
  // HomeTrail records the way that ants left the nest, so the way back is its inverse.
  const factor = length > 0 ? (steering.trail === HOME_TRAIL ? -1 : 1) / length : 0;
  steering.onTrail = true;
  steering.trailX = scent.headingX * factor;
  steering.trailY = scent.headingY * factor;
  steering.pullX = scent.centreX + (x | 0) + 0.5 - x;
  steering.pullY = scent.centreY + (y | 0) + 0.5 - y;
}

/** Without this, thousands of ants walk in single file. */
function feelCrowd(world: World, ant: number, steering: Steering): void {
  const { ants } = world;
  const here = ants.crowd[ants.tileOf(ant)];
  const left = crowdBeside(world, ant, 1, here);
  const right = crowdBeside(world, ant, -1, here);
  steering.crowding = world.tuning.crowding * Math.min(MOST_CROWDING, here - ROOMY_ANTS_PER_TILE);
  steering.crowdingLeftward = (right - left) / (left + right + 1);
}

/** A wall counts as full: as crowded as the ant's own tile. */
function crowdBeside(world: World, ant: number, leftward: number, here: number): number {
  const { ants } = world;
  const x = Math.floor(ants.x[ant] + leftward * ants.headingY[ant]) | 0;
  const y = Math.floor(ants.y[ant] - leftward * ants.headingX[ant]) | 0;
  const index = indexAt(world, x, y);
  return index === OFF_MAP || STOPS_ANTS[world.tiles[index]] ? here : ants.crowd[index];
}

function feelThinAir(world: World, index: number, air: number, steering: Steering): void {
  const slopeX = (airBeside(world, index, 0, air) - airBeside(world, index, 2, air)) / (2 * UNITS_PER_ATM);
  const slopeY = (airBeside(world, index, 1, air) - airBeside(world, index, 3, air)) / (2 * UNITS_PER_ATM);
  const slope = Math.max(Math.sqrt(slopeX * slopeX + slopeY * slopeY), GENTLEST_GRADIENT_ATM_PER_TILE);
  const push = (THIN_AIR_PUSH * (1 - air / THIN_AIR)) / slope;
  steering.thinAirX = push * slopeX;
  steering.thinAirY = push * slopeY;
}
