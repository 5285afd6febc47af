// What a snapshot from outside must be like, for the simulation to be able to trust it.
import { z } from 'zod';
import { ANT_LOOK_BITS, DEATH_CAUSES, TRAILS } from '../../shared/colony.ts';
import type { Rect, Size } from '../../shared/geometry.ts';
import { LIMITS } from '../../shared/limits.ts';
import { WEATHER_SETTINGS, WEATHERS } from '../../shared/sky.ts';
import { TILE_NAMES, TILES } from '../../shared/tiles.ts';
import { TUNABLE_NAMES, TUNABLES, type Tuning } from '../../shared/tuning.ts';
import { CEILING_UNITS } from '../sim/gas/gas-field.ts';
import { MARK_SIZE } from '../sim/pheromones/leaf-pool.ts';
import type { WorldSnapshot } from '../sim/snapshot.ts';
import { checkConsistency } from './snapshot-consistency.ts';

/** Far above any real one, and far enough below infinity that sums of marks stay finite. */
const STRONGEST_MARK = 1e100;
const LONGEST_STEP_TILES = 0.5;

const count = z.int().min(0);
const tick = z.int32().min(0);
const share = z.number().min(0).max(1);
const side = z.int().min(1).max(LIMITS.mapSideTiles);

/** Read first, since the rest depends on it. */
export const MAP_SIZE = z.object({ setup: z.object({ width: side, height: side }) });

const SETTINGS = z.object({
  weather: z.enum(WEATHER_SETTINGS),
  lifecycle: z.boolean(),
  endlessFood: z.boolean(),
  releasePerSecond: z.number().positive().optional(),
});

/** A slider that is newer than the save starts where it does in a new world, as does one that no longer reaches. */
const TUNING = z.object(
  Object.fromEntries(
    TUNABLE_NAMES.map((name) => {
      const { min, max, initial } = TUNABLES[name];
      return [name, z.number().min(min).max(max).catch(initial)];
    }),
  ),
) as unknown as z.ZodType<Tuning>;

export function snapshotFormat({ width, height }: Size): z.ZodType<WorldSnapshot> {
  const area = width * height;
  const place = z
    .int()
    .min(0)
    .max(area - 1);
  const tiles = numbers(Uint8Array, 0, TILES.length - 1, area);
  const rect = z
    .object({ x: count, y: count, width: side, height: side })
    .refine((it) => it.x + it.width <= width && it.y + it.height <= height, 'it is off the map');
  const flows = (length: number): z.ZodType<Int32Array> =>
    numbers(Int32Array, -CEILING_UNITS, CEILING_UNITS, length);
  const trail = z.object({
    tiles: numbers(Int32Array, 0, area - 1),
    marks: numbers(Float64Array, -STRONGEST_MARK, STRONGEST_MARK),
    refreshedTicks: numbers(Int32Array),
  });
  const isWholeTrail = ({ tiles: { length }, marks, refreshedTicks }: z.infer<typeof trail>): boolean =>
    length <= area &&
    refreshedTicks.length === length &&
    marks.length === length * MARK_SIZE &&
    marks.every((value, at) => at % MARK_SIZE !== 0 || value > 0);
  const random = numbers(Int32Array, -Infinity, Infinity, 4);

  return z
    .object({
      setup: z.object({
        width: side,
        height: side,
        tiles,
        vacuum: numbers(Uint8Array, 0, 1, area),
        ants: count.max(LIMITS.ants),
        settings: SETTINGS,
        probes: z
          .custom((probes) => Object.keys(probes ?? {}).length <= LIMITS.scenarioProbes, 'there are too many')
          .pipe(z.record(z.string(), rect)),
        script: listOf(z.object({ tick, command: scriptedCommand(rect) }), LIMITS.scenarioEvents),
      }),
      seed: z.uint32(),
      tick,
      settings: SETTINGS,
      tuning: TUNING,
      tiles,
      wear: numbers(Uint8Array, 0, 255, area),
      ruins: tiles,
      gas: z.object({
        air: numbers(Int32Array, 0, CEILING_UNITS, area),
        flowX: flows(area + height),
        flowY: flows(area + width),
        airAdded: z.int(),
        airLost: z.int(),
      }),
      pheromones: z.object({
        scale: z.number().min(1).max(STRONGEST_MARK),
        trails: listOf(trail.refine(isWholeTrail, 'its marks are incomplete'), TRAILS.length),
      }),
      ants: z.object({ columns: antColumns({ width, height }), freeIds: numbers(Int32Array) }),
      colony: z.object({
        delivered: count,
        born: count,
        deaths: z.record(z.enum(DEATH_CAUSES), count),
        recentDeaths: z.record(z.enum(DEATH_CAUSES), z.number().min(0)),
        larderCrumbs: count,
        brood: z.number().min(0),
        cradleTile: place,
        deliveriesThisTick: count,
      }),
      devices: listOf(z.object({ index: place, air: z.int32(), ticks: tick }), area),
      weather: z.object({
        sky: z.object({
          weather: z.enum(WEATHERS),
          intensity: share,
          timeOfDay: share,
          daylight: share,
          snowCover: share,
          wetness: share,
        }),
        spell: z.object({ peak: share, endsTick: count }),
      }),
      probes: listOf(
        z.object({ name: z.string(), rect, entries: count, foodTaken: count }),
        LIMITS.scenarioProbes,
      ),
      random: z.object({ steering: random, life: random, plants: random, weather: random }),
    })
    .superRefine(checkConsistency, { when: ({ issues }) => issues.length === 0 });
}

function antColumns({ width, height }: Size): z.ZodType<WorldSnapshot['ants']['columns']> {
  const within = (length: number): z.ZodType<Float32Array<ArrayBuffer>> =>
    numbers(Float32Array, 0).refine(
      (places) => places.every((place) => place < length),
      'an ant is off the map',
    );
  // Rounding can leave a unit vector a hair too long.
  const heading = numbers(Float32Array, -1.001, 1.001);
  const [floats, bytes, integers] = [numbers(Float32Array), numbers(Uint8Array), numbers(Int32Array)];
  return z.object({
    ids: integers,
    x: within(width),
    y: within(height),
    headingX: heading,
    headingY: heading,
    pace: numbers(Float32Array, 0, LONGEST_STEP_TILES),
    looks: numbers(Uint8Array, 0, (1 << ANT_LOOK_BITS) - 1),
    homing: numbers(Uint8Array, 0, 1),
    scent: numbers(Float64Array, Number.MIN_VALUE, 1),
    watchX: floats,
    watchY: floats,
    watchSteers: bytes,
    watchWalked: floats,
    blindSteers: bytes,
    breath: numbers(Float32Array, 0, 1),
    staminaSteers: numbers(Uint8Array, 1),
    bornTick: integers,
    wakesTick: integers,
    starvesTick: integers,
    diesTick: integers,
  });
}

/** Those that a scenario's events can hold. */
function scriptedCommand(
  rect: z.ZodType<Rect>,
): z.ZodType<WorldSnapshot['setup']['script'][number]['command']> {
  const shape = z.intersection(z.object({ kind: z.literal('rect') }), rect);
  const atm = z.number().min(-LIMITS.paintedAtm).max(LIMITS.paintedAtm);
  return z.discriminatedUnion('type', [
    z.object({ type: z.literal('paint'), tile: z.enum(TILE_NAMES), shape }),
    z.object({ type: z.literal('air'), atm: atm.min(0), shape }),
    z.object({ type: z.literal('pump'), atm, shape }),
    z.object({ type: z.literal('ants'), count: count.max(LIMITS.antsPerCommand), shape }),
    z.object({ type: z.literal('wipe'), trail: z.enum(TRAILS), shape }),
    z.object({
      type: z.literal('toggle'),
      x: count.max(LIMITS.mapSideTiles),
      y: count.max(LIMITS.mapSideTiles),
    }),
    z.object({ type: z.literal('weather'), weather: z.enum(WEATHER_SETTINGS) }),
  ]);
}

/** A typed array of finite numbers from `least` to `most`. */
function numbers<Numbers extends ArrayLike<number>>(
  type: new (length: number) => Numbers,
  least = -Infinity,
  most = Infinity,
  length?: number,
): z.ZodType<Numbers> {
  const fits = (array: Numbers): boolean => {
    for (let i = 0; i < array.length; i++) {
      if (!(array[i] >= least && array[i] <= most && Number.isFinite(array[i]))) return false;
    }
    return true;
  };
  return z
    .custom<Numbers>((value) => value instanceof type, `it must be a ${type.name}`)
    .refine((array) => array.length === (length ?? array.length), `it must hold ${length} numbers`)
    .refine(fits, 'it holds a number that is out of range');
}

/** Its length is looked at first, so that an endless list is not read. */
function listOf<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z
    .custom<unknown[]>(
      (list) => Array.isArray(list) && list.length <= most,
      `it must be a list of at most ${most}`,
    )
    .pipe(z.array(item));
}
