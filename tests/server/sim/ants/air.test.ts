import { expect, test } from 'vitest';
import { FOOD_TRAIL, HOME_TRAIL } from '../../../../server/sim/pheromones/pheromone-quadtree.ts';
import { inspectAnt } from '../../../../server/sim/inspect.ts';
import { tallyWorld } from '../../../../server/sim/sample.ts';
import type { World } from '../../../../server/sim/world.ts';
import { AntLook } from '../../../../shared/colony.ts';
import { rateBetween } from '../../../experiments/measures.ts';
import { box, paint, roomMap, run, worldFrom } from '../../../support/worlds.ts';

const FIELD = roomMap(40, 16, ['N', box(4, 6, 3, 3)], ['F', box(33, 6, 3, 3)]);
const setAir = (world: World, atm: number) =>
  world.apply({ type: 'air', atm, shape: box(0, 0, world.width, world.height) });

test('in vacuum ants weaken, and die after 10 to 20 seconds, in the nest too', () => {
  const world = worldFrom(FIELD, { ants: 100, releasePerSecond: 1 });
  setAir(world, 0.1);
  expect(run(world, { seconds: 9.5 }).ants.count).toBe(100);
  expect(world.ants.looks[0] & AntLook.weak).not.toBe(0);
  expect(world.ants.pace[0]).toBeCloseTo(0.1);
  expect(run(world, { seconds: 5.5 }).ants.count).toBeGreaterThan(30);
  expect(world.colonyDeath).toBeUndefined();
  expect(run(world, { seconds: 6 }).ants.count).toBe(0);
  expect(world.colonyDeath).toBe('suffocation');
});

test('ten seconds of air undo nine of vacuum', () => {
  const world = worldFrom(FIELD, { ants: 50 });
  for (let round = 0; round < 3; round++) {
    setAir(world, 0);
    run(world, { seconds: 9 });
    setAir(world, 1);
    run(world, { seconds: 10 });
  }
  expect(world.ants.count).toBe(50);
  expect(inspectAnt(world, 0)?.breath).toBe(1);
  expect(world.ants.looks[0] & AntLook.weak).toBe(0);
});

test('a colony in thin, still air goes on foraging', () => {
  const world = worldFrom(FIELD, { ants: 60 });
  setAir(world, 0.25);
  expect(rateBetween(world, 60, 120)).toBeGreaterThan(3);
});

test('ants turn from thin air toward thicker', () => {
  const world = worldFrom(roomMap(40, 5, ['V', box(1, 2)], ['.', box(39, 1, 1, 3)]));
  run(world, { seconds: 30 }).apply({ type: 'ants', count: 1, shape: box(30, 2) });
  expect(world.gas.pressureAt(30, 2)).toBeLessThan(0.35);
  expect(inspectAnt(world, 0)?.steering.thinAir.x).toBeLessThan(-0.5);
  expect(run(world, { seconds: 4 }).ants.x[0]).toBeLessThan(27);
});

test('a breach drags nearby ants out into space', () => {
  const world = worldFrom(roomMap(40, 40));
  world.apply({ type: 'ants', count: 50, shape: box(36, 18, 3, 3) });
  paint(world, 'floor', box(39, 17, 1, 5));
  run(world, { seconds: 2 });
  expect(tallyWorld(world).deaths.space).toBeGreaterThan(25);
});

test('no ant walks into space by choice', () => {
  const world = worldFrom(roomMap(9, 9, ['~', box(0, 0, 9, 4)], ['N', box(4, 5)]), { ants: 100 });
  setAir(world, 0);
  expect(run(world, { seconds: 9 }).ants.count).toBe(100);
});

test('ants make headway against a light breeze', () => {
  // Fans drive the air round an island, and the way to the food is upwind.
  const island = box(6, 5, 38, 1);
  const loop = roomMap(
    50,
    9,
    ['#', island],
    ['>', box(25, 6, 1, 1)],
    ['+', box(25, 7)],
    ['N', box(7, 2, 2, 2)],
    ['F', box(41, 2, 2, 2)],
  );
  const world = run(worldFrom(loop, { ants: 60 }), { seconds: 30 });
  expect(world.gas.windX(2 * 50 + 25)).toBeLessThan(-0.005);
  expect(rateBetween(world, 60, 120)).toBeGreaterThan(2);
});

test('an ant that the wind pushes back still gains ground, and keeps to its trail', () => {
  const world = worldFrom(roomMap(30, 4, ['V', box(1, 1)], ['.', box(29, 1)]));
  run(world, { seconds: 20 }).apply({ type: 'ants', count: 1, shape: box(20, 1) });
  const push = inspectAnt(world, 0)!.steering.wind.x;
  expect(push).toBeGreaterThan(0.5);
  expect(push).toBeLessThan(4);
  const points: [number, number][] = [
    [24, 1],
    [2, 1],
  ];
  const layTrail = () =>
    world.apply({ type: 'trail', trail: 'food', shape: { kind: 'stroke', size: 1, points } });
  run(world, { seconds: 5, eachTick: layTrail });
  expect(world.ants.x[0]).toBeLessThan(18);
  expect(world.events.drain().map(({ kind }) => kind)).not.toContain('lostTrail');
});

test('a sealed, settled room has no wind at all', () => {
  const world = worldFrom(FIELD, { ants: 20 });
  world.apply({ type: 'air', atm: 4, shape: box(10, 3, 4, 4) });
  run(world, { seconds: 60 });
  expect(world.gas.flowX.some(Boolean) || world.gas.flowY.some(Boolean)).toBe(false);
  expect(world.gas.tilesSteppedLastTick).toBe(0);
});

/** How long a mark in the middle of a corridor lasts. */
function markLifeSeconds(world: World) {
  world.apply({ type: 'trail', trail: 'food', shape: box(10, 1) });
  const start = world.tick;
  while (world.pheromones.markCount(FOOD_TRAIL) > 0) world.step();
  return (world.tick - start) / 20;
}

test('wind and rain wear a trail away', () => {
  expect(markLifeSeconds(worldFrom(roomMap(30, 3)))).toBeGreaterThanOrEqual(30);
  expect(markLifeSeconds(worldFrom(roomMap(30, 3), { weather: 'rain' }))).toBeLessThan(12);
  expect(markLifeSeconds(worldFrom(roomMap(30, 3, ['V', box(1, 1)], ['.', box(29, 1)])))).toBeLessThan(12);
});

test('vacuum holds no scent', () => {
  const world = run(worldFrom(FIELD, { ants: 50 }), { seconds: 30 });
  expect(world.pheromones.markCount(HOME_TRAIL)).toBeGreaterThan(50);
  setAir(world, 0);
  run(world, { seconds: 1 });
  expect(world.pheromones.markCount(HOME_TRAIL) + world.pheromones.markCount(FOOD_TRAIL)).toBe(0);
});
