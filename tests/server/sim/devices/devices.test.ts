import { expect, test, vi } from 'vitest';
import { vent } from '../../../../server/sim/devices/vent.ts';
import { UNITS_PER_ATM } from '../../../../server/sim/gas/gas-grid.ts';
import { HOME_TRAIL } from '../../../../server/sim/pheromones/pheromone-quadtree.ts';
import { tallyWorld } from '../../../../server/sim/sample.ts';
import type { World } from '../../../../server/sim/world.ts';
import { Tile } from '../../../../shared/tiles.ts';
import { box, paint, roomMap, run, worldFrom } from '../../../support/worlds.ts';

const tileAt = (world: World, x: number, y: number) => world.tiles[y * world.width + x];
const probes = { left: [1, 1, 14, 10], right: [16, 1, 14, 10] };

/** Two rooms with three tiles of `symbol` in the wall between them. */
function twoRooms(symbol: string, ...more: Parameters<typeof roomMap>[2][]) {
  return roomMap(31, 12, ['#', box(15, 0, 1, 12)], [symbol, box(15, 4, 1, 3)], ...more);
}

function countMoves(world: World, seconds: number) {
  let moves = 0;
  const eachTick = () => (moves += Number(world.events.drain().some(({ kind }) => kind === 'doorMoved')));
  run(world, { seconds, eachTick });
  return moves;
}

test('a vent fills its room to 1 atm at a bounded rate, books the air, and then sleeps', () => {
  const world = worldFrom(roomMap(20, 20, [',', box(1, 1, 18, 18)], ['V', box(9, 9)]));
  expect(run(world, { seconds: 5 }).gas.airAdded / UNITS_PER_ATM).toBeLessThanOrEqual(50);
  expect(run(world, { seconds: 240 }).gas.pressureAt(1, 1)).toBeCloseTo(1, 2);
  expect(world.gas.totalAir() - world.gas.airAdded).toBe(UNITS_PER_ATM);
  const act = vi.spyOn(vent, 'act');
  run(world, { seconds: 1 });
  expect(act.mock.calls.length).toBe(0);
  act.mockRestore();
});

test('a door cycled 1,000 times between different pressures leaves the air unchanged', () => {
  const world = worldFrom(twoRooms('D'));
  world.apply({ type: 'air', atm: 3, shape: box(1, 1, 14, 10) });
  const { air, airAdded } = tallyWorld(world);
  for (let move = 0; move < 2000; move++) {
    expect(world.apply({ type: 'toggle', x: 15, y: 5 })).toHaveLength(3);
    world.step();
  }
  expect(tallyWorld(world)).toMatchObject({ air, airAdded, airLost: 0 });
  expect(world.gas.pressureAt(25, 5)).toBeGreaterThan(1.5);
});

test('a door between equal pressures opens without a shock', () => {
  const world = worldFrom(twoRooms('D'));
  world.apply({ type: 'toggle', x: 15, y: 4 });
  world.step();
  expect(world.gas.flowX.some(Boolean)).toBe(false);
});

test.each([
  ['a pinhole', box(30, 2)],
  ['a whole wall gone', box(30, 1, 1, 10)],
])('a firelock saves the next room from %s, and opens again once it is patched', (_, hole) => {
  const world = worldFrom(twoRooms('l', ['V', box(20, 9)], ['N', box(3, 3)], ['F', box(25, 5, 2, 2)]), {
    ants: 40,
    probes,
  });
  paint(world, 'floor', hole);
  expect(countMoves(world, 40)).toBe(1);
  expect(tallyWorld(world).probes.left.minPressure).toBeGreaterThan(0.7);
  paint(world, 'wall', hole);
  expect(countMoves(world, 60)).toBe(1);
  expect(tileAt(world, 15, 5)).toBe(Tile.firelock);
  expect(tallyWorld(world).probes.right.minPressure).toBeGreaterThan(0.9);
  const { delivered } = world;
  expect(run(world, { seconds: 30 }).delivered).toBeGreaterThan(delivered + 10);
});

test('a firelock does not chatter on a leak so slow that both sides agree', () => {
  const world = worldFrom(twoRooms('l'), { probes });
  let moves = 0;
  for (let second = 0; second < 200; second++) {
    world.apply({ type: 'pump', atm: -0.003, shape: box(16, 1, 14, 10) });
    moves += countMoves(world, 1);
  }
  expect(moves).toBe(1);
  expect(tallyWorld(world).probes.left.pressure).toBeGreaterThan(0.85);
});

test('a firelock in the outer wall stays shut', () => {
  const world = worldFrom(roomMap(12, 12, ['l', box(11, 5)]));
  expect(countMoves(world, 20)).toBe(1);
  expect(world.gas.pressureAt(5, 5)).toBeGreaterThan(0.98);
});

test.each([
  { name: 'mesh', symbol: '+', air: true, ants: false },
  { name: 'a flap', symbol: '%', air: false, ants: true },
  { name: 'glass', symbol: 'G', air: false, ants: false },
  { name: 'a shut door', symbol: 'D', air: false, ants: false },
  { name: 'an open door', symbol: 'd', air: true, ants: true },
  { name: 'a fan', symbol: '>', air: true, ants: false },
])('$name passes air: $air, and ants: $ants', ({ symbol, air, ants }) => {
  const world = worldFrom(twoRooms(symbol, ['N', box(10, 5)]), { ants: 40, probes });
  world.apply({ type: 'air', atm: 2, shape: box(1, 1, 14, 10) });
  const { right } = tallyWorld(run(world, { seconds: 20 })).probes;
  expect({ air: right.pressure > 1, ants: right.entries > 0 }).toEqual({ air, ants });
  expect(world.ants.count).toBe(40);
});

test('a fan builds pressure against a closed room, up to a limit', () => {
  const { left, right } = tallyWorld(run(worldFrom(twoRooms('<'), { probes }), { seconds: 60 })).probes;
  expect(left.pressure - right.pressure).toBeGreaterThan(0.3);
  expect(left.pressure - right.pressure).toBeLessThan(0.6);
});

test('glass holds 1.4 atm, and a burst pane sets off the next', () => {
  const world = worldFrom(`
    ###############
    #......G,,G,,,#
    #......G,,G,,,#
    ###############`);
  world.apply({ type: 'air', atm: 1.4, shape: box(1, 1, 6, 2) });
  expect(tileAt(run(world, { seconds: 5 }), 7, 1)).toBe(Tile.glass);
  world.apply({ type: 'air', atm: 4, shape: box(1, 1, 6, 2) });
  expect(run(world, { seconds: 5 }).tiles).not.toContain(Tile.glass);
});

test.each([
  ['two tiles thick', ['G', box(14, 4, 2, 3)]],
  ['five tiles thick', ['G', box(13, 4, 5, 3)]],
] as const)(
  'glass %s holds 1.4 atm, and bursts right through at 1.6 from either side',
  (_, [symbol, pane]) => {
    for (const pressed of [box(1, 1, 14, 10), box(16, 1, 14, 10)]) {
      const world = worldFrom(twoRooms('#', [symbol, pane]));
      const { tiles } = world.setup;
      world.apply({ type: 'air', atm: 2.4, shape: pressed });
      expect(run(world, { seconds: 2 }).tiles).toEqual(tiles);
      world.apply({ type: 'air', atm: 2.6, shape: pressed });
      world.step();
      for (let x = pane.x; x < pane.x + pane.width; x++) expect(tileAt(world, x, 5)).toBe(Tile.floor);
    }
  },
);

test('a pane drawn on a slant bursts', () => {
  const world = worldFrom(`
    #######
    #.##,,#
    #..GG,#
    #...GG#
    #....##
    #######`);
  for (let y = 1; y < 5; y++) world.apply({ type: 'air', atm: 2, shape: box(1, y, y, 1) });
  expect(tileAt(run(world, { seconds: 0.05 }), 4, 2)).toBe(Tile.floor);
});

test('a pane whose end reaches into space feels only the difference across it', () => {
  const world = worldFrom(twoRooms('#', ['G', box(15, 0, 1, 12)]));
  world.apply({ type: 'air', atm: 2, shape: box(1, 1, 14, 10) });
  expect(run(world, { seconds: 2 }).tiles).toEqual(world.setup.tiles);
});

test('a plant drops food on its own side of a wall, withers in vacuum and grows back', () => {
  const world = worldFrom(twoRooms('#', ['P', box(14, 5)]));
  const food = () => world.terrain.find((tile) => tile === Tile.food);
  run(world, { seconds: 200 });
  expect(food()).toHaveLength(6);
  expect(food().filter((index) => index % 31 > 14)).toEqual([]);
  paint(world, 'floor', box(11, 1, 3, 10));
  const left = food().length;
  world.apply({ type: 'air', atm: 0, shape: box(1, 1, 14, 10) });
  expect(run(world, { seconds: 60 }).wear[5 * 31 + 14]).toBe(255);
  expect(food()).toHaveLength(left);
  world.apply({ type: 'air', atm: 1, shape: box(1, 1, 14, 10) });
  run(world, { seconds: 120 });
  expect(food().length).toBeGreaterThan(left);
});

test('water slows ants, holds no scent, and boils away in vacuum', () => {
  const world = worldFrom(roomMap(12, 12, ['W', box(1, 1, 10, 10)]));
  world.apply({ type: 'ants', count: 5, shape: box(5, 5) });
  expect(run(world, { seconds: 20 }).ants.pace[0]).toBeCloseTo(0.1);
  expect(world.pheromones.markCount(HOME_TRAIL)).toBe(0);
  expect(world.tiles).toContain(Tile.water);
  world.apply({ type: 'air', atm: 0, shape: box(1, 1, 10, 10) });
  expect(run(world, { seconds: 15 }).tiles).not.toContain(Tile.water);
});
