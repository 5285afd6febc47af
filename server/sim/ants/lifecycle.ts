// Meals, rest, births and old age. None of it runs when the `lifecycle` setting is off.
import { AntLook } from '../../../shared/colony.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { Tile } from '../../../shared/tiles.ts';
import { secondsToTicks, TICKS_PER_SECOND } from '../../../shared/time.ts';
import { airAround, VACUUM_AIR } from '../air.ts';
import type { World } from '../world.ts';
import { addAnt, feed, kill, naturalPopulation } from './population.ts';
import { tellOf } from './tell.ts';

const LOAD_CRUMBS = 10;
const POOR_LOAD_CRUMBS = 5;
const MEAL_CRUMBS = 2;
const BIRTH_CRUMBS = 10;
/** The larder is small, so that a colony cut off from food does starve. */
const LARDER_CRUMBS_PER_ANT = 6;

/** With less than this left to live on, an ant takes a meal when it can; then it goes home for one. */
const PECKISH_TICKS = secondsToTicks(7 * 60);
const HUNGRY_TICKS = secondsToTicks(4 * 60);

/** Births slow down as the colony nears this multiple of its natural size, so it settles a little below. */
const CEILING = 1.2;
const TICKS_TO_FILL_A_VACANCY = secondsToTicks(3 * 60);
const MOST_BROOD = 16;

/** Chances are out of this. */
const CERTAIN = 1000;
const REST_CHANCE_BY_DAY = 30;
const REST_CHANCE_AT_NIGHT = 350;
const LEAST_REST_TICKS = secondsToTicks(8);
const MOST_REST_TICKS = secondsToTicks(25);
/** Chances a second: of a forager turning in for the night, and of a lost ant giving up on getting home. */
const BEDTIME_CHANCE = 5;
const GIVE_UP_CHANCE = 8;

const { carrying: CARRYING, poorLoad: POOR_LOAD, inNest: IN_NEST } = AntLook;

export function runLifecycle(world: World): void {
  const { ants, tick } = world;
  const first = ants.turnStart(tick, TICKS_PER_SECOND);
  for (let ant = ants.turnEnd(tick, TICKS_PER_SECOND) - 1; ant >= first; ant--) {
    if (tick >= ants.diesTick[ant]) kill(world, ant, 'age');
    else if (ants.looks[ant] & IN_NEST) rest(world, ant);
    else if (tick >= ants.starvesTick[ant]) kill(world, ant, 'hunger');
    else if (!(ants.looks[ant] & CARRYING)) considerGoingHome(world, ant);
  }
  raiseBrood(world);
  world.colony.deliveriesThisTick = 0;
}

export function storeLoad(world: World, ant: number, nestTile: number): void {
  const { colony } = world;
  const crumbs = world.ants.looks[ant] & POOR_LOAD ? POOR_LOAD_CRUMBS : LOAD_CRUMBS;
  const room = BIRTH_CRUMBS + LARDER_CRUMBS_PER_ANT * Math.max(world.ants.count, naturalPopulation(world));
  colony.larderCrumbs = Math.min(room, colony.larderCrumbs + crumbs);
  if (world.random.life.below(++colony.deliveriesThisTick) === 0) colony.cradleTile = nestTile;
}

export function eatOnTheSpot(world: World, ant: number): void {
  if (isPeckish(world, ant)) feed(world, ant);
}

export function eatAtNest(world: World, ant: number): void {
  if (!isPeckish(world, ant) || world.colony.larderCrumbs < MEAL_CRUMBS) return;
  world.colony.larderCrumbs -= MEAL_CRUMBS;
  feed(world, ant);
}

/** Whether the ant, which has just come home, stays a while. */
export function decideToRest(world: World, ant: number): boolean {
  const { ants, sky } = world;
  const random = world.random.life;
  const chance = REST_CHANCE_AT_NIGHT + (REST_CHANCE_BY_DAY - REST_CHANCE_AT_NIGHT) * sky.daylight;
  if (!ants.homing[ant] && random.below(CERTAIN) >= chance) return false;
  ants.looks[ant] = (ants.looks[ant] & ~AntLook.blown) | IN_NEST;
  ants.wakesTick[ant] = world.tick + random.between(LEAST_REST_TICKS, MOST_REST_TICKS);
  tellOf(world, ant, 'resting');
  return true;
}

function isPeckish({ ants, tick }: World, ant: number): boolean {
  return ants.starvesTick[ant] - tick < PECKISH_TICKS;
}

function rest(world: World, ant: number): void {
  eatAtNest(world, ant);
  if (world.tick >= world.ants.starvesTick[ant]) kill(world, ant, 'hunger');
}

function considerGoingHome({ ants, tick, colony, sky, random }: World, ant: number): void {
  const luck = random.life.below(CERTAIN);
  const wantsMeal = ants.starvesTick[ant] - tick < HUNGRY_TICKS && colony.larderCrumbs >= MEAL_CRUMBS;
  const changesMind = ants.homing[ant]
    ? luck < GIVE_UP_CHANCE
    : wantsMeal || luck < BEDTIME_CHANCE * (1 - sky.daylight);
  if (!changesMind) return;
  ants.homing[ant] ^= 1;
  ants.watchSteers[ant] = 0;
}

function raiseBrood(world: World): void {
  const { ants, colony } = world;
  if (ants.count === 0) return;
  const ceiling = Math.min(LIMITS.ants, Math.ceil(CEILING * naturalPopulation(world)) + 1);
  const vacancies = Math.max(0, ceiling - ants.count);
  colony.brood = Math.min(MOST_BROOD, vacancies, colony.brood + vacancies / TICKS_TO_FILL_A_VACANCY);
  if (world.tiles[colony.cradleTile] !== Tile.nest || airAround(world, colony.cradleTile) < VACUUM_AIR)
    return;
  // The living eat first: a crumb for each is kept back.
  while (colony.brood >= 1 && colony.larderCrumbs >= BIRTH_CRUMBS + ants.count) {
    colony.brood--;
    colony.larderCrumbs -= BIRTH_CRUMBS;
    colony.born++;
    const ant = addAnt(world, colony.cradleTile);
    ants.looks[ant] = IN_NEST;
    tellOf(world, ant, 'hatched');
  }
}
