import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from '../../../../server/sim/world.ts';
import { TILE_NAMES } from '../../../../shared/tiles.ts';
import { builtInWorld } from '../../../experiments/measures.ts';
import { box, paint, roomMap, run, worldFrom } from '../../../support/worlds.ts';

const STATION = `
  ~~~~~~~~~~~~~~~~~~~~~~
  ~##############~~~~~~~
  ~#.....#......#~~~~~~~
  ~#.N...#...F..#~~~~~~~
  ~#............#~~~~~~~
  ~#.....#......#~~~~~~~
  ~##############~~~~~~~
  ~~~~~~~~~~~~~~~~~~~~~~`;

function suffocate(world: World) {
  while (world.ants.count > 0) {
    world.apply({ type: 'air', atm: 0, shape: box(0, 0, world.width, world.height) });
    run(world, { seconds: 0.5 });
  }
}

test('reviving mends the hull and refills the air, and keeps what players made', () => {
  const world = worldFrom(STATION, { ants: 30 });
  paint(world, 'wall', box(15, 1, 6, 6));
  paint(world, 'floor', box(14, 3, 6, 2));
  paint(world, 'floor', box(7, 2));
  paint(world, 'plant', box(10, 5));
  const built = world.tiles.slice();
  paint(world, 'floor', box(3, 1, 3, 1));
  paint(world, 'space', box(11, 2, 2, 1));
  const { tick } = run(world, { seconds: 30 });
  expect(world.colonyDeath).toBeDefined();

  expect(world.apply({ type: 'revive' })).toHaveLength(5);
  expect(world.tiles).toEqual(built);
  expect(world.tick).toBe(tick);
  expect(world.colonyDeath).toBeUndefined();
  expect(world.gas.pressureAt(18, 3)).toBe(1);
  expect(run(world, { seconds: 30 }).ants.count).toBe(30);
  expect(world.delivered).toBeGreaterThan(30);
});

function stationWithAnnex() {
  const world = worldFrom(STATION, { ants: 30 });
  paint(world, 'wall', box(15, 1, 6, 6));
  paint(world, 'glass', box(17, 6, 2, 1));
  paint(world, 'floor', box(15, 2, 5, 4));
  paint(world, 'floor', box(14, 3));
  return world;
}

test.each([
  ['a removed wall', 'floor', box(20, 2, 1, 3)],
  ['a wall turned to space', 'space', box(16, 1, 3, 1)],
  ['a broken window', 'floor', box(17, 6, 2, 1)],
  ['a lost corner', 'floor', box(19, 1, 2, 2)],
] as const)(
  'reviving mends %s in a room that players built, and leaves its doorway open',
  (_, tile, hole) => {
    const world = stationWithAnnex();
    const built = world.tiles.slice();
    paint(world, tile, hole);
    suffocate(world);
    const revived = World.restore(world.snapshot());
    revived.apply({ type: 'revive' });
    // Air does not pass a corner, so nothing asks for that tile back.
    const corner = world.width + 20;
    expect(revived.tiles.with(corner, built[corner])).toEqual(built);
    expect(run(revived, { seconds: 5 }).gas.pressureAt(18, 3)).toBe(1);
  },
);

test('reviving does not bring back a wall that held no air', () => {
  const world = worldFrom(STATION);
  paint(world, 'wall', box(17, 2, 4, 4));
  paint(world, 'floor', box(17, 2, 4, 4));
  expect(world.apply({ type: 'revive' })).toEqual([]);
});

test('the commons comes back after its middle is cut away', () => {
  const world = run(builtInWorld('commons', 1, 100), { seconds: 5 });
  paint(world, 'space', box(0, 40, world.width, 16));
  suffocate(world);
  world.apply({ type: 'revive' });
  const { airLost } = world.gas;
  expect(run(world, { seconds: 25 }).ants.count).toBeGreaterThanOrEqual(100);
  expect(world.gas.airLost).toBe(airLost);
});

test('any map, however it was wrecked, revives into a colony that can breathe', () => {
  const maps = fc.constantFrom(
    STATION,
    roomMap(22, 8),
    ...['~', '#', ','].map((symbol) => roomMap(22, 8, [symbol, box(0, 0, 22, 8)])),
  );
  const tiles = fc.oneof(fc.constantFrom('space', 'floor', 'wall'), fc.constantFrom(...TILE_NAMES));
  const strokes = fc.array(fc.tuple(tiles, fc.nat(21), fc.nat(7), fc.nat(14), fc.nat(6)), { maxLength: 8 });
  const property = fc.property(maps, strokes, (map, wreckage) => {
    const world = worldFrom(map);
    for (const [tile, x, y, width, height] of wreckage) paint(world, tile, box(x, y, width + 1, height + 1));
    run(world, { seconds: 2 }).apply({ type: 'revive' });
    const { count } = world.ants;
    expect(count).toBeGreaterThan(0);
    const [x, y] = [world.ants.x[0] | 0, world.ants.y[0] | 0];
    expect(world.gas.pressureAt(x, y)).toBe(1);
    expect(run(world, { seconds: 6 }).gas.pressureAt(x, y)).toBeGreaterThan(0.35);
  });
  fc.assert(property, { numRuns: 60 });
});
