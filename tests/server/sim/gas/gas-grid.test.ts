import { describe, expect, test } from 'vitest';
import { CEILING_UNITS } from '../../../../server/sim/gas/gas-field.ts';
import { type GasGrid, GasKind, UNITS_PER_ATM } from '../../../../server/sim/gas/gas-grid.ts';
import { REGION_HEIGHT, REGION_WIDTH } from '../../../../server/sim/gas/regions.ts';
import { gridFrom, ledger, paint, pressures, rect, rooms, run, tilesIn } from './grids.ts';

const spread = (values: number[]) => Math.max(...values) - Math.min(...values);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const isWindless = (grid: GasGrid) => grid.air.every((_, i) => grid.windX(i) === 0 && grid.windY(i) === 0);

describe('flow', () => {
  test('a 12 by 10 room evens out in 200 ticks, and again once a wall is removed, with no air lost', () => {
    const grid = gridFrom(`############ ${'#.....#,,,,# '.repeat(8)} ############`);
    grid.fill(2 * 12 + 2, 5 * UNITS_PER_ATM);
    const total = grid.totalAir();
    run(grid, 10);
    expect(spread(pressures(grid, rect(1, 1, 5, 8)))).toBeLessThan(0.01);
    expect(Math.max(...pressures(grid, rect(7, 1, 4, 8)))).toBe(0);

    paint(grid, GasKind.open, rect(6, 4));
    expect(grid.pressureAt(6, 4)).toBe(0);
    run(grid, 10);
    expect(spread(pressures(grid))).toBeLessThan(0.01);
    expect(grid.totalAir()).toBe(total);
  });

  test.each([
    { width: 9, height: 5, layout: { columns: 2 }, door: rect(10, 1) },
    { width: 4, height: 14, layout: { rows: 2 }, door: rect(3, 15) },
    { width: 20, height: 12, layout: { rows: 2 }, door: rect(17, 13, 2, 1) },
  ])('two $width by $height rooms agree 10 s after the door opens', ({ width, height, layout, door }) => {
    const grid = rooms(width, height, layout);
    for (const index of tilesIn(grid, rect(1, 1, width, height))) grid.fill(index, 0);
    paint(grid, GasKind.open, door);
    run(grid, 10);
    expect(spread(pressures(grid))).toBeLessThan(0.01);
  });

  test.each([
    { side: 'right', width: 32, height: 32, hole: rect(33, 16, 1, 3), farWall: rect(1, 1, 1, 32) },
    { side: 'left', width: 40, height: 22, hole: rect(0, 5, 1, 3), farWall: rect(40, 1, 1, 22) },
    { side: 'top', width: 27, height: 35, hole: rect(12, 0, 3, 1), farWall: rect(1, 35, 27, 1) },
    { side: 'bottom', width: 45, height: 20, hole: rect(30, 21, 3, 1), farWall: rect(1, 1, 45, 1) },
  ])('a breach at the $side is felt at the far wall in 1.5 s, and takes half the air in 6', (room) => {
    const grid = rooms(room.width, room.height);
    const total = grid.totalAir();
    paint(grid, GasKind.open, room.hole);
    run(grid, 1.5);
    expect(mean(pressures(grid, room.farWall))).toBeLessThan(0.99);
    run(grid, 4.5);
    expect(grid.airLost).toBeGreaterThan(total / 2);
  });

  test('wind blows toward a breach', () => {
    const grid = rooms(9, 9);
    paint(grid, GasKind.open, rect(10, 5));
    run(grid, 0.3);
    expect(grid.windX(5 * grid.width + 8)).toBeGreaterThan(0.05);
    expect(grid.windY(3 * grid.width + 9)).toBeGreaterThan(0);
    expect(grid.windY(7 * grid.width + 9)).toBeLessThan(0);
  });

  test('a diagonal wall is airtight', () => {
    const grid = gridFrom(`
      #####
      #.#,#
      ##,,#
      #####`);
    run(grid, 2);
    expect(pressures(grid)).toEqual([1, 0, 0, 0]);
  });

  test('a long hall with a pinhole empties to its far end', () => {
    const grid = rooms(150, 2);
    paint(grid, GasKind.open, rect(0, 1));
    run(grid, 240);
    expect(grid.pressureAt(150, 2)).toBeLessThan(0.001);
  });
});

describe('sleep', () => {
  test.each([8, 32, 64])(
    'a sealed room %i tiles across falls asleep after a blast, with no wind at all',
    (side) => {
      const grid = rooms(side, side);
      for (const index of tilesIn(grid, rect(2, 3, 4, 4))) grid.setAir(index, 8 * UNITS_PER_ATM);
      run(grid, 10);
      expect(grid.tilesSteppedLastTick).toBe(0);
      expect(isWindless(grid)).toBe(true);
      expect(spread(pressures(grid))).toBeLessThan(0.001);
    },
  );

  test('twenty breaches in one room wake only its regions', () => {
    const grid = rooms(40, 30, { columns: 4, rows: 4 });
    grid.step();
    const before = grid.revisions.slice();
    for (let hole = 0; hole < 20; hole++) paint(grid, GasKind.open, rect(1 + 2 * hole, 0));
    const regionsHold =
      Math.ceil(41 / REGION_WIDTH) * REGION_WIDTH * Math.ceil(31 / REGION_HEIGHT) * REGION_HEIGHT;
    for (let tick = 0; tick < 60; tick++) {
      grid.step();
      expect(grid.tilesSteppedLastTick).toBeGreaterThan(0);
      expect(grid.tilesSteppedLastTick).toBeLessThanOrEqual(regionsHold);
    }
    expect(grid.revisions.slice(2)).toEqual(before.slice(2));
  });
});

describe('edits', () => {
  test('a new wall shares its air among its open neighbours', () => {
    const grid = rooms(3, 3);
    paint(grid, GasKind.solid, rect(2, 2));
    expect(pressures(grid)).toEqual([1, 1.25, 1, 1.25, 1.25, 1, 1.25, 1]);
  });

  test('units that do not divide evenly are kept', () => {
    const grid = rooms(3, 3);
    paint(grid, GasKind.solid, rect(2, 1));
    expect(grid.totalAir()).toBe(9 * UNITS_PER_ATM);
  });

  test('air inside a thick stroke goes to the nearest open tiles', () => {
    const grid = rooms(8, 1);
    paint(grid, GasKind.solid, rect(2, 1, 5, 1));
    expect(pressures(grid)).toEqual([3.5, 3.5, 1]);
  });

  test('displaced air never passes an older wall, even one that the stroke covers', () => {
    const grid = gridFrom(`
      #########
      #....#,,#
      #########`);
    paint(grid, GasKind.solid, rect(2, 1, 5, 1));
    expect(pressures(grid)).toEqual([4, 0]);
  });

  test('nor a shut door, nor a wall that the same edit removes', () => {
    const grid = gridFrom(`
      #######
      #,#.D,#
      #######`);
    grid.reshape([
      { index: 9, kind: GasKind.open },
      { index: 10, kind: GasKind.solid },
      { index: 11, kind: GasKind.solid },
    ]);
    expect(pressures(grid)).toEqual([0, 0, 1]);
    expect(grid.airLost).toBe(UNITS_PER_ATM);
  });

  test('air squeezed past the ceiling is booked as lost', () => {
    const grid = rooms(100, 100);
    grid.reshape(
      tilesIn(grid, rect(1, 1, 100, 100))
        .slice(1)
        .map((index) => ({ index, kind: GasKind.solid })),
    );
    expect(grid.totalAir()).toBe(CEILING_UNITS);
    expect(ledger(grid)).toBe(10_000 * UNITS_PER_ATM);
  });

  test('a shut door keeps its own air, so opening it sets off no wind', () => {
    const grid = rooms(5, 1);
    paint(grid, GasKind.sealed, rect(3, 1));
    run(grid, 1);
    paint(grid, GasKind.open, rect(3, 1));
    grid.step();
    expect(pressures(grid)).toEqual([1, 1, 1, 1, 1]);
    expect(isWindless(grid)).toBe(true);
  });
});

describe('fans', () => {
  test.each([
    { picture: '####### #..>..# #######', gain: 0.5 },
    { picture: '####### #..<..# #######', gain: -0.5 },
    { picture: '### #.# #v# #.# ###', gain: 0.5 },
    { picture: '### #.# #^# #.# ###', gain: -0.5 },
    { picture: '############## #.......>>...# ##############', gain: 0.92 },
  ])('$picture builds $gain atm against a closed room, then rests', ({ picture, gain }) => {
    const grid = gridFrom(picture);
    run(grid, 20);
    const settled = pressures(grid);
    expect(settled.at(-1)! - settled[0]).toBeCloseTo(gain, 0.5);
    expect(grid.tilesSteppedLastTick).toBe(0);
  });

  test('a fan keeps air going round a loop, but makes no wind in vacuum', () => {
    const loop = '####### #..>..# #.###.# #.....# #######';
    const [full, empty] = [gridFrom(loop), gridFrom(loop.replaceAll('.', ','))];
    empty.fill(10, 0);
    for (const grid of [full, empty]) run(grid, 10);
    expect(full.windX(3 * 7 + 3)).toBeLessThan(-0.1);
    expect(isWindless(empty)).toBe(true);
  });
});
