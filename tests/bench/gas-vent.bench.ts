import { GasKind } from '../../server/sim/gas/gas-grid.ts';
import { paint, rect, rooms } from '../server/sim/gas/grids.ts';
import { type Benchmark, millisecondsOf } from './benchmark.ts';

const SIDE = 64;
const HOLE = rect(SIDE + 1, SIDE / 2, 1, 3);

function ventWithMomentum() {
  const grid = rooms(SIDE, SIDE);
  const half = grid.totalAir() / 2;
  paint(grid, GasKind.open, HOLE);
  return millisecondsOf(() => {
    while (grid.airLost < half) grid.step();
  });
}

/** Jacobi diffusion of the same room, with no branch on a tile. A column of space lies beyond the hole. */
function ventByDiffusion() {
  const [width, height] = [SIDE + 3, SIDE + 2];
  const open = new Float64Array(width * height);
  let air = new Float64Array(width * height);
  let next = new Float64Array(width * height);
  for (let y = 1; y <= SIDE; y++) {
    open.fill(1, y * width + 1, y * width + 1 + SIDE);
    air.fill(1, y * width + 1, y * width + 1 + SIDE);
  }
  const hole = [0, 1, 2].map((row) => (HOLE.y + row) * width + HOLE.x);
  for (const index of hole) open[index] = open[index + 1] = 1;
  // Walls hold no air, so a tile keeps a quarter of its own for each wall beside it.
  const kept = open.map((_, i) => 4 - (open[i - 1] + open[i + 1] + open[i - width] + open[i + width]));
  const rate = open.map((isOpen) => isOpen / 4);

  return millisecondsOf(() => {
    for (let lost = 0; lost < (SIDE * SIDE) / 2; [air, next] = [next, air]) {
      for (const index of hole) lost += air[index] / 4;
      diffuse(air, next, kept, rate, width, height);
    }
  });
}

type Field = Float64Array;

function diffuse(air: Field, next: Field, kept: Field, rate: Field, width: number, height: number) {
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1, end = (y + 1) * width - 1; i < end; i++) {
      next[i] = (air[i - 1] + air[i + 1] + air[i - width] + air[i + width] + kept[i] * air[i]) * rate[i];
    }
  }
}

export default {
  unit: 'ms',
  goal: 4,
  rounds: 9,
  prepare: () => ({ ours: ventWithMomentum, baseline: ventByDiffusion }),
} satisfies Benchmark;
