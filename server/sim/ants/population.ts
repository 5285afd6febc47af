// How ants come into the world, and how they leave it.
import { AntLook, DEATH_CAUSES, type DeathCause } from '../../../shared/colony.ts';
import type { WorldEvent } from '../../../shared/events.ts';
import { Tile } from '../../../shared/tiles.ts';
import { secondsToTicks, TICKS_PER_SECOND } from '../../../shared/time.ts';
import type { World } from '../world.ts';
import { STEER_EVERY_TICKS } from './ants.ts';
import { tellOf } from './tell.ts';

const LEAST_STAMINA_STEERS = secondsToTicks(10) / STEER_EVERY_TICKS;
const MOST_STAMINA_STEERS = secondsToTicks(20) / STEER_EVERY_TICKS;

/** How long an ant lasts after a meal. */
const LEAST_FED_TICKS = secondsToTicks(10 * 60);
export const MOST_FED_TICKS = secondsToTicks(14 * 60);

const SHORTEST_LIFE_TICKS = secondsToTicks(20 * 60);
const LONGEST_LIFE_TICKS = secondsToTicks(40 * 60);
/** Founders are of all ages, so that they do not all die together. */
const SHORTEST_FOUNDER_LIFE_TICKS = secondsToTicks(6 * 60);

/** For a scenario that starts with no ants, once players have brought some. */
const DEFAULT_POPULATION = 200;

const LAST_TICK = 2 ** 31 - 1;

/** The population that births aim for, and that a revived colony starts with. */
export function naturalPopulation({ setup }: World): number {
  return setup.ants || DEFAULT_POPULATION;
}

/** Shares `count` ants equally among the nests, of which there must be one. */
export function foundColony(world: World, count: number): void {
  const { ants, terrain, tick, settings } = world;
  const random = world.random.life;
  const nests = [
    ...new Set(terrain.find((tile) => tile === Tile.nest).map((index) => terrain.clusterAt(index))),
  ];
  const ticksPerRelease = TICKS_PER_SECOND / (settings.releasePerSecond ?? Infinity);
  ants.reserve(count);
  nests.forEach((nest, first) => {
    for (let turn = first; turn < count; turn += nests.length) {
      const ant = addAnt(world, random.pick(nest.tiles));
      ants.looks[ant] = AntLook.inNest;
      ants.wakesTick[ant] = Math.min(LAST_TICK, tick + turn * ticksPerRelease);
      ants.diesTick[ant] = tick + random.between(SHORTEST_FOUNDER_LIFE_TICKS, LONGEST_LIFE_TICKS);
    }
  });
}

/** A young, fed forager, facing any way. */
export function addAnt(world: World, tile: number): number {
  const { ants, tick } = world;
  const random = world.random.life;
  const ant = ants.add(tile);
  faceAnyWay(world, ant);
  // One that has never been home knows no way there, and its marks must not outweigh those of ants that do.
  ants.scent[ant] = 1e-100;
  ants.breath[ant] = 1;
  ants.staminaSteers[ant] = random.between(LEAST_STAMINA_STEERS, MOST_STAMINA_STEERS);
  ants.bornTick[ant] = tick;
  ants.diesTick[ant] = tick + random.between(SHORTEST_LIFE_TICKS, LONGEST_LIFE_TICKS);
  feed(world, ant);
  return ant;
}

export function feed({ ants, tick, random }: World, ant: number): void {
  ants.starvesTick[ant] = tick + random.life.between(LEAST_FED_TICKS, MOST_FED_TICKS);
}

/** The last ant takes over the dead one's index. Returns the event, if it is kept, for the caller to add a velocity. */
export function kill(world: World, ant: number, cause: DeathCause): WorldEvent | undefined {
  const { deaths, recentDeaths } = world.colony;
  const event = tellOf(world, ant, 'died');
  if (event) event.value = DEATH_CAUSES.indexOf(cause);
  // "Recent" is about one colony's worth of deaths, so that a few stragglers do not decide the verdict.
  const kept = 1 - 1 / naturalPopulation(world);
  for (const each of DEATH_CAUSES) recentDeaths[each] *= kept;
  recentDeaths[cause]++;
  deaths[cause]++;
  world.ants.remove(ant);
  return event;
}

/** Draws points in a square until one falls in its circle, which favours no direction. */
function faceAnyWay({ ants, random }: World, ant: number): void {
  for (;;) {
    const x = random.life.bits() / 2 ** 31;
    const y = random.life.bits() / 2 ** 31;
    const length = Math.sqrt(x * x + y * y);
    if (length === 0 || length > 1) continue;
    ants.headingX[ant] = x / length;
    ants.headingY[ant] = y / length;
    return;
  }
}
