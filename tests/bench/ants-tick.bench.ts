import { mean, median } from 'simple-statistics';
import { World } from '../../server/sim/world.ts';
import { builtInWorld } from '../experiments/measures.ts';
import { box, paint, roomMap, run, worldFrom } from '../support/worlds.ts';
import { type Benchmark, millisecondsOf } from './benchmark.ts';
import { ObjectColony } from './object-colony.ts';

const CELL_SIDE = 64;

const medianOf = (rounds: number, measure: () => number) => median(Array.from({ length: rounds }, measure));
const tickMs = (world: World, ticks: number) => millisecondsOf(() => world.step(), ticks);

/** Walled cells, each with a nest and food. More ants get more cells, so that only the size differs. */
function cellWorld(columns: number, rows: number, ants: number) {
  const cell = roomMap(CELL_SIDE, CELL_SIDE, ['N', box(12, 14, 5, 5)], ['F', box(46, 42, 5, 5)]);
  const band = cell.split('\n').map((row) => row.repeat(columns));
  const map = Array.from({ length: rows }, () => band.join('\n')).join('\n');
  return run(worldFrom(map, { ants }), { seconds: 45 });
}

/** The two take short turns, so that noise hits both alike. In a round each plays whole periods between sorts. */
function scaling() {
  const [small, large] = [cellWorld(5, 1, 10_000), cellWorld(10, 5, 100_000)];
  const nanoseconds = (world: World, ticks: number) => (1e6 * tickMs(world, ticks)) / world.ants.count;
  const rounds = Array.from({ length: 5 }, () => {
    const turns = Array.from({ length: 10 }, () => [nanoseconds(small, 100), nanoseconds(large, 20)]);
    return [mean(turns.map(([few]) => few)), mean(turns.map(([, many]) => many))];
  });
  return {
    'ns an ant a tick at 10,000': median(rounds.map(([few]) => few)),
    'ns an ant a tick at 100,000': median(rounds.map(([, many]) => many)),
    'cost of an ant at 100,000 against 10,000': median(rounds.map(([few, many]) => many / few)),
  };
}

function megacolony() {
  const world = run(builtInWorld('megacolony', 1), { seconds: 20 });
  const snapshot = world.snapshot();
  const largestStrokeMs = () => {
    const copy = World.restore(snapshot);
    return millisecondsOf(() => paint(copy, 'wall', box(100, 100, 128, 128)));
  };
  let dab = 0;
  return {
    'megacolony tick, ms': medianOf(5, () => tickMs(world, 40)),
    'megacolony start, ms': medianOf(5, () => millisecondsOf(() => new World(world.setup, 1))),
    'megacolony hash, ms': medianOf(5, () => millisecondsOf(() => world.hash())),
    'megacolony snapshot, ms': medianOf(5, () => millisecondsOf(() => world.snapshot())),
    'megacolony restore, ms': medianOf(5, () => millisecondsOf(() => World.restore(snapshot))),
    'megacolony 128×128 wall, ms': medianOf(5, largestStrokeMs),
    'megacolony 3×3 wall, ms': millisecondsOf(
      () => paint(world, 'wall', box(20 + 4 * dab++, 350, 3, 3)),
      100,
    ),
  };
}

export default {
  unit: 'ms a tick',
  goal: 100,
  rounds: 3,
  prepare() {
    // On one trail, 5,000 ants would take the baseline half a minute a tick. Many light trails suit it best.
    const world = cellWorld(5, 5, 5000);
    let baseline: ObjectColony | undefined = new ObjectColony(world);
    baseline.fillFromWorld();
    return {
      ours: () => tickMs(world, 200),
      baseline: () => millisecondsOf(() => baseline!.step()),
      extras() {
        // Its two million objects would slow every collection from here on.
        baseline = undefined;
        return { ...scaling(), ...megacolony() };
      },
    };
  },
} satisfies Benchmark;
