import { GasField } from '../../server/sim/gas/gas-field.ts';
import { GasGrid, GasKind, SUBSTEPS_PER_TICK, UNITS_PER_ATM } from '../../server/sim/gas/gas-grid.ts';
import { Sweep } from '../../server/sim/gas/sweep.ts';
import { LIMITS } from '../../shared/limits.ts';
import { paint, rect, run, tilesIn } from '../server/sim/gas/grids.ts';
import { type Benchmark, millisecondsOf } from './benchmark.ts';

const SIDE = 512;
const ROOM_PITCH = 33;
const TICKS = 20;
const WHOLE = rect(0, 0, SIDE, SIDE);
/** On the hull, and astride the borders of regions, as most rooms are. */
const LEAKING_ROOM = rect(7 * ROOM_PITCH + 1, 1, 32, 32);

function station() {
  const isWall = (at: number) => at % ROOM_PITCH === 0 || at === SIDE - 1;
  const kinds = Uint8Array.from({ length: SIDE * SIDE }, (_, index) =>
    isWall(index % SIDE) || isWall(Math.floor(index / SIDE)) ? GasKind.solid : GasKind.open,
  );
  const grid = new GasGrid(SIDE, SIDE, kinds);
  for (const index of tilesIn(grid, WHOLE)) grid.fill(index, UNITS_PER_ATM);
  paint(grid, GasKind.open, rect(LEAKING_ROOM.x + 15, 0, 3, 1));
  run(grid, 1);
  return grid;
}

function leakingTick(grid: GasGrid) {
  for (const index of tilesIn(grid, LEAKING_ROOM)) grid.setAir(index, UNITS_PER_ATM);
  return millisecondsOf(() => grid.step(), TICKS);
}

/** The bare sweep over a copy of the grid. Waking every region would also charge it for putting them back to sleep. */
function everyTileAwake(grid: GasGrid) {
  const field = new GasField(
    SIDE,
    SIDE,
    Uint8Array.from(grid.air, (_, index) => grid.kindOf(index)),
  );
  field.air.set(grid.air);
  const sweep = new Sweep(field);
  return () => {
    for (const index of tilesIn(grid, LEAKING_ROOM)) field.air[index] = UNITS_PER_ATM;
    return millisecondsOf(() => {
      for (let substep = 0; substep < SUBSTEPS_PER_TICK; substep++) {
        for (let y = 0; y < SIDE; y++) sweep.stepSpan(y, 0, SIDE);
        sweep.enforceCeiling();
      }
    }, TICKS);
  };
}

function extras() {
  const grid = station();
  const tiles = tilesIn(grid, WHOLE);
  for (const index of tiles) grid.addAir(index, (index * 7919) % (UNITS_PER_ATM / 8));
  const stirredMs = millisecondsOf(() => grid.step(), TICKS);
  const strokeSide = Math.sqrt(LIMITS.strokeAreaTiles);
  const wallingMs = (area: typeof WHOLE) => {
    const changes = tilesIn(grid, area).map((index) => ({ index, kind: GasKind.solid }));
    return millisecondsOf(() => grid.reshape(changes));
  };
  return {
    'ns a tile a substep, with air moving everywhere': (stirredMs * 1e6) / (tiles.length * SUBSTEPS_PER_TICK),
    'ms to wall in the largest stroke': wallingMs(rect(10, 10, strokeSide, strokeSide)),
    'ms to wall in nearly the whole station': wallingMs(rect(2, 2, SIDE - 4, SIDE - 4)),
  };
}

export default {
  unit: 'ms a tick',
  goal: 50,
  rounds: 15,
  prepare: () => {
    const grid = station();
    return { ours: () => leakingTick(grid), baseline: everyTileAwake(grid), extras };
  },
} satisfies Benchmark;
