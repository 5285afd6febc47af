import { expect, test } from 'vitest';
import { FOOD_TRAIL, HOME_TRAIL } from '../../../../server/sim/pheromones/pheromone-quadtree.ts';
import { tallyWorld } from '../../../../server/sim/sample.ts';
import type { Command } from '../../../../shared/commands.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { Point } from '../../../../shared/shapes.ts';
import { Tile } from '../../../../shared/tiles.ts';
import { box, paint, roomMap, run, worldFrom } from '../../../support/worlds.ts';

const FIELD = roomMap(40, 16, ['N', box(4, 6, 3, 3)], ['F', box(33, 6, 3, 3)], ['V', box(20, 7)]);

test('building on ants, food and a vent, and removing it again, loses no ant and makes no air', () => {
  const world = run(worldFrom(FIELD, { ants: 200 }), { seconds: 30 });
  const { air } = tallyWorld(world);
  const changes = paint(world, 'wall', box(15, 4, 22, 8));
  let marks = 0;
  world.pheromones.queryRange(HOME_TRAIL, box(15, 4, 22, 8), () => marks++);
  expect(marks).toBe(0);
  world.apply({
    type: 'setTiles',
    indices: changes.map(({ index }) => index),
    tiles: changes.map(({ before }) => before),
  });
  expect(tallyWorld(world)).toMatchObject({ ants: 200, air, airAdded: 0, airLost: 0 });
  expect(world.tiles).toEqual(world.setup.tiles);
});

test('a wall built on ants moves them along their own room, never through an older wall', () => {
  const world = worldFrom(roomMap(30, 5, ['#', box(15, 0, 1, 5)]), { probes: { edge: [3, 1, 1, 3] } });
  world.apply({ type: 'ants', count: 30, shape: box(14, 1, 1, 3) });
  paint(world, 'wall', box(4, 1, 13, 3));
  expect(tallyWorld(world).probes.edge.ants).toBe(30);
});

test('ants whose whole room is filled in go to the nest', () => {
  const world = worldFrom(roomMap(30, 5, ['#', box(15, 0, 1, 5)], ['N', box(25, 2)]), {
    probes: { nest: [25, 2, 1, 1] },
  });
  world.apply({ type: 'ants', count: 30, shape: box(5, 2) });
  paint(world, 'wall', box(1, 1, 14, 3));
  expect(tallyWorld(world).probes.nest.ants).toBe(30);
});

test('erasing makes floor of all but space', () => {
  const world = worldFrom('~#F.');
  world.apply({ type: 'erase', shape: box(0, 0, 4, 1) });
  expect([...world.tiles]).toEqual([Tile.space, Tile.floor, Tile.floor, Tile.floor]);
});

test('a pump adds and removes air, between vacuum and the most that can be painted', () => {
  const world = worldFrom(roomMap(3, 3));
  const pressures = [0.5, 8, -3, -8].map((atm) => {
    world.apply({ type: 'pump', atm, shape: box(0, 0, 3, 3) });
    return world.gas.pressureAt(1, 1);
  });
  expect(pressures).toEqual([1.5, LIMITS.paintedAtm, 5, 0]);
});

test('ants follow a painted trail from its first point to its last, until it is wiped', () => {
  const world = worldFrom(roomMap(40, 40), { probes: { end: [26, 26, 8, 8] } });
  const points: Point[] = [
    [5, 5],
    [30, 5],
    [30, 30],
  ];
  const shape = { kind: 'stroke', size: 2, points } as const;
  world.apply({ type: 'trail', trail: 'food', shape });
  world.apply({ type: 'ants', count: 20, shape: box(7, 5) });
  expect(tallyWorld(run(world, { seconds: 14 })).probes.end.ants).toBeGreaterThan(14);
  world.apply({ type: 'wipe', trail: 'food', shape });
  expect(world.pheromones.markCount(FOOD_TRAIL)).toBe(0);
});

test('a painted home trail leads carriers the way it was drawn', () => {
  const world = worldFrom(roomMap(60, 30, ['F', box(50, 15)], ['N', box(5, 15)]));
  const points: Point[] = [
    [50, 15],
    [6, 15],
  ];
  world.apply({ type: 'trail', trail: 'home', shape: { kind: 'stroke', size: 1, points } });
  world.apply({ type: 'ants', count: 10, shape: box(50, 15) });
  expect(run(world, { seconds: 14 }).delivered).toBe(10);
});

test('a probe drawn in a live world counts from then on, and can be removed', () => {
  const world = run(worldFrom(FIELD, { ants: 50 }), { seconds: 30 });
  world.apply({ type: 'probe', name: 'food', rect: { x: 32, y: 5, width: 5, height: 5 } });
  expect(tallyWorld(world).probes.food).toMatchObject({ entries: 0, foodTaken: 0, pressure: 1 });
  const { entries, foodTaken } = tallyWorld(run(world, { seconds: 30 })).probes.food;
  expect(foodTaken).toBeGreaterThan(30);
  expect(Math.abs(entries - foodTaken)).toBeLessThan(15);
  world.apply({ type: 'probe', name: 'food' });
  expect(world.probeRects()).toEqual({});
});

test('walking speed can be tuned while the world runs', () => {
  const world = worldFrom(FIELD, { ants: 1 });
  world.apply({ type: 'tune', name: 'walkSpeed', value: 8 });
  expect(run(world, { seconds: 1 }).ants.pace[0]).toBeCloseTo(0.4);
});

test.each<[Command, string]>([
  [{ type: 'toggle', x: 3, y: 3 }, 'no door'],
  [{ type: 'toggle', x: -1, y: 3 }, 'no door'],
  [{ type: 'ants', count: 5, shape: box(0, 0) }, 'open ground'],
  [{ type: 'ants', count: LIMITS.ants, shape: box(3, 3) }, 'at most 250,000'],
  [{ type: 'revive' }, 'still alive'],
  [{ type: 'tune', name: 'walkSpeed', value: 50 }, 'from 1 to 8'],
  [{ type: 'probe', name: 'far', rect: box(39, 0, 2, 2) }, 'on the map'],
  [{ type: 'probe', name: 'far' }, 'no probe'],
  [{ type: 'setTiles', indices: [50, 9999], tiles: [2, 2] }, 'off the map'],
])('%j is refused, and changes nothing', (command, cause) => {
  const world = worldFrom(FIELD, { ants: 5 });
  const hash = world.hash();
  expect(() => world.apply(command)).toThrow(cause);
  expect(world.hash()).toBe(hash);
});
