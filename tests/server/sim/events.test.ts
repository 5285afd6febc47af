import { expect, test } from 'vitest';
import { EVENTS_KEPT_PER_KIND } from '../../../server/sim/event-log.ts';
import type { World } from '../../../server/sim/world.ts';
import { DEATH_CAUSES } from '../../../shared/colony.ts';
import type { EventKind } from '../../../shared/events.ts';
import { contains, type Rect } from '../../../shared/geometry.ts';
import { Tile } from '../../../shared/tiles.ts';
import { box, paint, roomMap, run, worldFrom } from '../../support/worlds.ts';

const [NEST, FOOD, POND] = [box(4, 6, 3, 3), box(33, 6, 3, 3), box(20, 1, 1, 14)];
const FIELD = roomMap(40, 16, ['N', NEST], ['F', FOOD], ['W', POND]);

const drain = (world: World, kind: EventKind) => world.events.drain().filter((event) => event.kind === kind);

function expectIn(rect: Rect, events: { x: number; y: number }[]) {
  expect(events.length).toBeGreaterThan(0);
  expect(events.filter(({ x, y }) => !contains(rect, x, y))).toEqual([]);
}

test("a colony's doings are told where they happen", () => {
  const events = run(worldFrom(FIELD, { ants: 100, lifecycle: true }), { seconds: 90 }).events.drain();
  const places = { delivered: NEST, hatched: NEST, resting: NEST, discovered: FOOD, enteredWater: POND };
  for (const [kind, rect] of Object.entries(places))
    expectIn(
      rect,
      events.filter((event) => event.kind === kind),
    );
  expect(events.filter(({ kind }) => kind === 'discovered').length).toBeLessThan(10);
});

test('an ant loses its trail where the trail ends', () => {
  const world = worldFrom(roomMap(40, 16));
  world.apply({
    type: 'trail',
    trail: 'food',
    shape: {
      kind: 'stroke',
      size: 1,
      points: [
        [5, 8],
        [20, 8],
      ],
    },
  });
  world.apply({ type: 'ants', count: 1, shape: box(6, 8) });
  expectIn(box(17, 5, 8, 7), drain(run(world, { seconds: 6.5 }), 'lostTrail'));
});

test('building, breaking and doors name their tile', () => {
  const world = worldFrom(FIELD);
  paint(world, 'door', box(10, 3));
  world.apply({ type: 'toggle', x: 10, y: 3 });
  paint(world, 'mesh', box(10, 3));
  paint(world, 'floor', box(10, 3));
  expect(world.events.drain().map(({ kind, x, y, value }) => [kind, x, y, value])).toEqual([
    ['built', 10.5, 3.5, Tile.door],
    ['built', 10.5, 3.5, Tile.mesh],
    ['broken', 10.5, 3.5, Tile.mesh],
    ['doorMoved', 10.5, 3.5, Tile.openDoor],
  ]);
});

test('a breach is told once the hull is cut through, with its direction', () => {
  const world = worldFrom(roomMap(12, 12, ['#', box(0, 9, 12, 3)]));
  paint(world, 'floor', box(3, 9, 1, 2));
  expect(drain(world, 'breach')).toEqual([]);
  paint(world, 'floor', box(7, 9, 1, 3));
  expect(drain(world, 'breach')).toEqual([{ kind: 'breach', x: 7.5, y: 9.5, dx: 0, dy: 1, value: 1 }]);
});

test('glass bursts outward', () => {
  const world = worldFrom(roomMap(6, 6, ['G', box(0, 2)]));
  world.apply({ type: 'air', atm: 2, shape: box(1, 1, 4, 4) });
  world.step();
  expect(world.events.drain()).toMatchObject([
    { kind: 'breach', x: 0.5, y: 2.5, dx: -1, value: 2 },
    { kind: 'glassBurst', x: 0.5, y: 2.5, dx: -1, dy: 0 },
  ]);
});

test('ants at a breach are gusted and lost, and those left behind gasp', () => {
  const world = worldFrom(roomMap(20, 20));
  world.apply({ type: 'ants', count: 60, shape: box(1, 1, 18, 18) });
  paint(world, 'floor', box(19, 8, 1, 4));
  const events = run(world, { seconds: 8 }).events.drain();
  const [gusted, died, gasping] = ['gusted', 'died', 'gasping'].map((kind) =>
    events.filter((event) => event.kind === kind),
  );
  expectIn(box(18, 7, 2, 6), died);
  expect(died.every(({ dx, value }) => dx > 0 && DEATH_CAUSES[value] === 'space')).toBe(true);
  expectIn(box(8, 0, 12, 20), gusted);
  expectIn(box(0, 0, 20, 20), gasping);
});

test('when a kind overflows, what is kept is spread over the map and crowds out no other kind', () => {
  const world = worldFrom(roomMap(100, 100));
  paint(world, 'floor', box(0, 50));
  paint(world, 'plant', box(1, 1, 98, 98));
  const events = world.events.drain();
  const rows = events.filter(({ kind }) => kind === 'built').map(({ y }) => y);
  expect(rows).toHaveLength(EVENTS_KEPT_PER_KIND);
  expect(Math.max(...rows) - Math.min(...rows)).toBeGreaterThan(70);
  expect(events.map(({ kind }) => kind)).toContain('breach');
  expect(world.events.drain()).toEqual([]);
});
