// One run of each experiment. The quick tests and the full table both measure with these.
import { median, quantile } from 'simple-statistics';
import { loadBuiltIn } from '../../server/scenario/built-in.ts';
import { tallyWorld } from '../../server/sim/sample.ts';
import { World } from '../../server/sim/world.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import { run } from '../support/worlds.ts';

export function builtInWorld(name: string, seed: number, ants?: number) {
  const { setup } = loadBuiltIn(name);
  return new World({ ...setup, ants: ants ?? setup.ants }, seed);
}

function runUntil(world: World, seconds: number) {
  return run(world, { seconds: seconds - world.tick / TICKS_PER_SECOND });
}

/** Loads an ant a minute. */
export function rateBetween(world: World, fromSeconds: number, toSeconds: number) {
  const before = runUntil(world, fromSeconds).delivered;
  const loads = runUntil(world, toSeconds).delivered - before;
  return loads / world.ants.count / ((toSeconds - fromSeconds) / 60);
}

/** The part of two probes' counts, over the two minutes up to `seconds`, that the first one has. */
function shareOf(world: World, count: 'entries' | 'foodTaken', names: [string, string], seconds: number) {
  const before = tallyWorld(runUntil(world, seconds - 120)).probes;
  const after = tallyWorld(runUntil(world, seconds)).probes;
  const [first, second] = names.map((name) => after[name][count] - before[name][count]);
  return first / (first + second);
}

export function recoveryAfterWall(seed: number) {
  const world = builtInWorld('blocked-trail', seed);
  const before = rateBetween(world, 180, 240);
  return rateBetween(world, 360, 420) / before;
}

export const newFoodShare = (seed: number) =>
  shareOf(builtInWorld('new-food', seed), 'foodTaken', ['new', 'old'], 480);

export const richShare = (seed: number) =>
  shareOf(builtInWorld('rich-and-poor', seed), 'foodTaken', ['rich', 'poor'], 420);

/** Where the branches differ, the upper one is the short one. */
export const upperBranchShare = (name: string, seed: number) =>
  shareOf(builtInWorld(name, seed), 'entries', ['upper', 'lower'], name === 'bridge-late' ? 540 : 420);

/** The open field with 3,000 ants: what crowding costs, and how wide it makes the trail. */
export function crowdedField(seed: number, fromSeconds: number, toSeconds: number) {
  const [crowded, singleFile] = [
    builtInWorld('open-field', seed, 3000),
    builtInWorld('open-field', seed, 3000),
  ];
  singleFile.apply({ type: 'tune', name: 'crowding', value: 0 });
  const rateKept =
    rateBetween(crowded, fromSeconds, toSeconds) / rateBetween(singleFile, fromSeconds, toSeconds);
  return { rateKept, width: trailWidth(crowded), widthWithout: trailWidth(singleFile) };
}

const OPEN_FIELD_AXIS = { x: 2 / Math.sqrt(5), y: 1 / Math.sqrt(5) };
const SLICE_TILES = 3;
const STRAY_TILES = 8;

/** In slices across the middle of the field, so that a bend in the trail does not count as width. */
function trailWidth({ ants }: World) {
  const slices = new Map<number, number[]>();
  for (let ant = 0; ant < ants.count; ant++) {
    if (ants.x[ant] < 34 || ants.x[ant] > 58) continue;
    const slice = Math.floor(
      (ants.x[ant] * OPEN_FIELD_AXIS.x + ants.y[ant] * OPEN_FIELD_AXIS.y) / SLICE_TILES,
    );
    const across = ants.y[ant] * OPEN_FIELD_AXIS.x - ants.x[ant] * OPEN_FIELD_AXIS.y;
    slices.set(slice, [...(slices.get(slice) ?? []), across]);
  }
  const offsets = [...slices.values()]
    .flatMap((slice) => slice.map((across) => across - median(slice)))
    .filter((offset) => Math.abs(offset) < STRAY_TILES);
  return quantile(offsets, 0.95) - quantile(offsets, 0.05);
}

export function spreadAfterDoorOpens() {
  const { all } = tallyWorld(runUntil(builtInWorld('two-rooms', 1), 20)).probes;
  return all.maxPressure - all.minPressure;
}

/** Seconds from the breach until a probe's pressure is down to `atm`. */
export function secondsUntilPressure(probe: string, atm: number) {
  const world = runUntil(builtInWorld('hull-breach', 1), 1);
  while (tallyWorld(world).probes[probe].pressure > atm && world.tick < 60 * TICKS_PER_SECOND) world.step();
  return world.tick / TICKS_PER_SECOND - 1;
}

/** The population's extremes, as parts of the start, and the deliveries of the leanest ten minutes. */
export function leftAlone(world: World, minutes: number) {
  const populations: number[] = [];
  const rates = [];
  for (let minute = 0; minute < minutes; minute += 10) {
    const before = world.delivered;
    run(world, { seconds: 600, eachTick: () => world.tick % 200 || populations.push(world.ants.count) });
    rates.push((world.delivered - before) / world.setup.ants / 10);
  }
  return {
    least: Math.min(...populations) / world.setup.ants,
    most: Math.max(...populations) / world.setup.ants,
    leanestRate: Math.min(...rates),
  };
}
