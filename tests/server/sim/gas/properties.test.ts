import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CEILING_UNITS } from '../../../../server/sim/gas/gas-field.ts';
import { GasGrid, GasKind, UNITS_PER_ATM } from '../../../../server/sim/gas/gas-grid.ts';
import { ChunkGrid } from '../../../../shared/chunks.ts';
import { ledger, paint, rect, rooms, tilesIn } from './grids.ts';
import { plainTick } from './plain-solver.ts';

const upTo = (max: number, min = 0) => fc.integer({ min, max });
const anyKind = fc.constantFrom(...Object.values(GasKind));
const anyArea = fc.record({ x: upTo(70), y: upTo(22), width: upTo(12, 1), height: upTo(8, 1) });
const anyAction = fc.oneof(
  fc.record({ area: anyArea, kinds: fc.array(anyKind, { minLength: 1, maxLength: 3 }) }),
  // A few units make ripples that die out, so regions fall asleep and wake within one run.
  fc.record({ area: anyArea, added: fc.oneof(upTo(40, -40), upTo(2 * CEILING_UNITS, -UNITS_PER_ATM)) }),
  fc.record({ ticks: upTo(6, 1) }),
);
const anyHistory = fc.record({
  width: upTo(34, 1),
  height: upTo(10, 1),
  actions: fc.array(anyAction, { minLength: 8, maxLength: 24 }),
});

type History = typeof anyHistory extends fc.Arbitrary<infer Value> ? Value : never;

function play({ width, height, actions }: History, step: (grid: GasGrid) => void) {
  const grid = rooms(width, height, { columns: 2, rows: 2 });
  const opening = ledger(grid);
  for (const action of actions) {
    if ('ticks' in action) for (let tick = 0; tick < action.ticks; tick++) step(grid);
    else if ('added' in action)
      for (const index of tilesIn(grid, action.area)) grid.addAir(index, action.added);
    else {
      const { area, kinds } = action;
      grid.reshape(tilesIn(grid, area).map((index) => ({ index, kind: kinds[index % kinds.length] })));
    }
  }
  step(grid);
  return { grid, opening };
}

function expectSameState(grid: GasGrid, expected: ReturnType<GasGrid['snapshot']>) {
  for (const name of ['air', 'flowX', 'flowY'] as const) {
    const firstDifference = grid[name].findIndex((value, index) => value !== expected[name][index]);
    expect(firstDifference, name).toBe(-1);
  }
  expect([grid.airAdded, grid.airLost]).toEqual([expected.airAdded, expected.airLost]);
}

test('the ledger balances under any edits, and every tile stays between vacuum and the ceiling', () => {
  fc.assert(
    fc.property(anyHistory, (history) => {
      const { grid, opening } = play(history, (stepped) => {
        stepped.step();
        expect(stepped.air.every((units) => units >= 0 && units <= CEILING_UNITS)).toBe(true);
      });
      expect(ledger(grid)).toBe(opening);
      const airless: number[] = [GasKind.solid, GasKind.space];
      expect(grid.air.some((units, index) => units > 0 && airless.includes(grid.kindOf(index)))).toBe(false);
    }),
  );
});

test('the sleeping, single-pass solver equals the plain one that steps every tile', () => {
  fc.assert(
    fc.property(anyHistory, (history) => {
      play(history, (grid) => {
        const expected = plainTick(grid);
        grid.step();
        expectSameState(grid, expected);
      });
    }),
    { numRuns: 120 },
  );
});

test('a grid restored from a snapshot goes on as the original does', () => {
  fc.assert(
    fc.property(anyHistory, (history) => {
      play(history, (grid) => {
        const kinds = grid.air.map((_, index) => grid.kindOf(index));
        const copy = new GasGrid(grid.width, grid.height, kinds);
        copy.restore(grid.snapshot());
        copy.step();
        grid.step();
        expectSameState(copy, grid.snapshot());
      });
    }),
    { numRuns: 40 },
  );
});

test('a chunk whose air or wind changes gets a new revision, and wind is never missed', () => {
  fc.assert(
    fc.property(anyHistory, (history) => {
      let seen: { looks: number[][]; revisions: Uint32Array } | undefined;
      play(history, (grid) => {
        grid.step();
        const chunks = new ChunkGrid(grid);
        const looks = Array.from(grid.air, (units, index) => [units, grid.windX(index), grid.windY(index)]);
        const missed = looks.findIndex((look, index) => {
          const [x, y] = [index % grid.width, Math.floor(index / grid.width)];
          if ((look[1] !== 0 || look[2] !== 0) && !grid.mayBeWindyAt(x, y)) return true;
          if (Math.hypot(look[1], look[2]) >= 0.045 && !grid.mayBeGustyAt(x, y)) return true;
          const sameRevision = seen?.revisions[chunks.at(x, y)] === grid.revisions[chunks.at(x, y)];
          return sameRevision && look.some((value, i) => value !== seen?.looks[index][i]);
        });
        expect(missed).toBe(-1);
        seen = { looks, revisions: grid.revisions.slice() };
      });
    }),
    { numRuns: 40 },
  );
});

test('air that is symmetric under mirroring and turning stays so', () => {
  const anyTile = fc.record({
    x: upTo(40),
    y: upTo(40),
    kind: fc.constantFrom(GasKind.solid, GasKind.space, GasKind.open),
    units: upTo(8 * UNITS_PER_ATM),
  });
  fc.assert(
    fc.property(upTo(41, 3), fc.array(anyTile, { minLength: 5, maxLength: 40 }), (side, tiles) => {
      const imagesOf = (x: number, y: number) =>
        [x, side - 1 - x].flatMap((a) => [y, side - 1 - y].flatMap((b) => [rect(a, b), rect(b, a)]));
      const grid = new GasGrid(side, side);
      for (const { x, y, kind } of tiles)
        for (const image of imagesOf(x % side, y % side)) paint(grid, kind, image);
      for (const { x, y, units } of tiles) {
        for (const image of imagesOf(x % side, y % side)) grid.fill(image.y * side + image.x, units);
      }
      for (let tick = 0; tick < 15; tick++) grid.step();
      const lopsided = grid.air.findIndex((units, index) =>
        imagesOf(index % side, Math.floor(index / side)).some(({ x, y }) => grid.air[y * side + x] !== units),
      );
      expect(lopsided).toBe(-1);
    }),
    { numRuns: 40 },
  );
});
