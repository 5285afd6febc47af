import { expect, test } from 'vitest';
import { LOADS_PER_FOOD_TILE } from '../../../../server/sim/ants/errands.ts';
import { tallyWorld } from '../../../../server/sim/sample.ts';
import { FOOD_TRAIL } from '../../../../server/sim/pheromones/pheromone-quadtree.ts';
import type { World } from '../../../../server/sim/world.ts';
import { AntLook } from '../../../../shared/colony.ts';
import { Tile } from '../../../../shared/tiles.ts';
import { leftAlone } from '../../../experiments/measures.ts';
import { box, roomMap, run, worldFrom } from '../../../support/worlds.ts';

const LIVING = { lifecycle: true, endlessFood: false, weather: 'auto' } as const;
const inNest = ({ ants }: World) =>
  ants.looks.subarray(0, ants.count).filter((look) => look & AntLook.inNest).length;

test.each([
  ['a few ants and a far plant', 12, roomMap(70, 50, ['N', box(5, 5, 2, 2)], ['P', box(60, 42)])],
  [
    'two nests in a garden',
    100,
    roomMap(30, 30, ['N', box(3, 3)], ['N', box(25, 25)], ['P', box(5, 15, 20, 1)]),
  ],
])('left alone for generations, %s settle near their starting number', (_, ants, map) => {
  const world = worldFrom(map, { ants, ...LIVING });
  const { least, most, leanestRate } = leftAlone(world, 70);
  expect(least).toBeGreaterThan(0.7);
  expect(most).toBeLessThan(1.4);
  expect(leanestRate).toBeGreaterThan(0.2);
  expect(tallyWorld(world).deaths.age).toBeGreaterThan(ants);
});

test('births are spread over the nests that bring in food', () => {
  const cell = roomMap(12, 8, ['N', box(2, 3)], ['F', box(9, 3)]);
  const probes = { top: [0, 0, 12, 8], bottom: [0, 8, 12, 8] };
  const world = run(worldFrom(`${cell}\n${cell}`, { ants: 1500, lifecycle: true, probes }), { seconds: 60 });
  const { born, probes: rooms } = tallyWorld(world);
  expect(Math.min(rooms.top.ants, rooms.bottom.ants) - 750).toBeGreaterThan(0.33 * born);
});

test('without food a colony lasts for minutes, then starves', () => {
  const world = worldFrom(roomMap(20, 20, ['N', box(9, 9)]), { ants: 40, ...LIVING });
  expect(run(world, { seconds: 350 }).ants.count).toBe(40);
  expect(run(world, { seconds: 550 }).ants.count).toBe(0);
  expect(world.colonyDeath).toBe('hunger');
  expect(tallyWorld(world).born).toBe(0);
});

test('more ants rest at night than by day', () => {
  const map = roomMap(30, 12, ['N', box(3, 5, 2, 2)], ['F', box(25, 5, 2, 2)]);
  const world = run(worldFrom(map, { ants: 150, lifecycle: true }), { seconds: 90 });
  expect(world.sky.daylight).toBe(1);
  const byDay = inNest(world);
  expect(run(world, { seconds: 160 }).sky.daylight).toBe(0);
  expect(inNest(world)).toBeGreaterThan(3 * byDay + 10);
});

test('a trail to food that has run out is gone within two minutes, and its ants forage elsewhere', () => {
  const map = roomMap(70, 40, ['N', box(33, 18, 4, 4)], ['F', box(52, 19, 3, 3)], ['F', box(2, 8, 6, 24)]);
  const probes = { spent: [46, 12, 14, 16], other: [2, 8, 6, 24] };
  const world = worldFrom(map, { ants: 150, endlessFood: false, probes });
  const spentTaken = () => tallyWorld(world).probes.spent.foodTaken;
  while (spentTaken() < 9 * LOADS_PER_FOOD_TILE && world.tick < 6000) run(world, { seconds: 1 });
  expect(spentTaken()).toBe(9 * LOADS_PER_FOOD_TILE);
  expect(world.tiles[20 * 70 + 53]).toBe(Tile.floor);
  const takenBefore = tallyWorld(run(world, { seconds: 90 })).probes.other.foodTaken;
  run(world, { seconds: 30 });
  let marks = 0;
  world.pheromones.queryRange(FOOD_TRAIL, box(42, 12, 18, 16), () => marks++);
  expect(marks).toBe(0);
  expect(tallyWorld(world).probes.other.foodTaken - takenBefore).toBeGreaterThan(150);
});

test('starting ants are shared among the nests, and leave at the rate asked for', () => {
  const map = roomMap(40, 12, ['#', box(20, 0, 1, 12)], ['N', box(3, 3, 6, 6)], ['N', box(30, 5)]);
  const world = worldFrom(map, { ants: 100, releasePerSecond: 2, probes: { left: [0, 0, 20, 12] } });
  expect(tallyWorld(world).probes.left.ants).toBe(50);
  expect(inNest(run(world, { seconds: 10 }))).toBe(80);
});

test('an ant keeps its id for life, and the ids of the dead come back oldest first', () => {
  const world = worldFrom(roomMap(12, 3));
  for (let x = 1; x <= 6; x++) world.apply({ type: 'ants', count: 1, shape: box(x, 1) });
  for (const x of [4, 2]) world.apply({ type: 'paint', tile: 'space', shape: box(x, 1) });
  for (let x = 8; x <= 10; x++) world.apply({ type: 'ants', count: 1, shape: box(x, 1) });
  world.ants.sortByPlace();
  const { ids, x, count } = world.ants;
  const columnById = Object.fromEntries(
    Array.from(ids.subarray(0, count), (id, ant) => [id, Math.floor(x[ant])]),
  );
  expect(columnById).toEqual({ 0: 1, 2: 3, 4: 5, 5: 6, 3: 8, 1: 9, 6: 10 });
});
