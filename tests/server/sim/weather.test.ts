import { expect, test } from 'vitest';
import { inspectAnt } from '../../../server/sim/inspect.ts';
import { DAY_TICKS } from '../../../server/sim/weather.ts';
import { World } from '../../../server/sim/world.ts';
import { WEATHERS } from '../../../shared/sky.ts';
import { box, roomMap, run, worldFrom } from '../../support/worlds.ts';

const FIELD = roomMap(30, 12, ['N', box(3, 5, 2, 2)], ['F', box(25, 5, 2, 2)]);

test('left to itself the sky goes through every weather, and is mostly clear', () => {
  const world = worldFrom(roomMap(3, 3), { weather: 'auto' });
  const seen: string[] = [];
  for (let i = 0; i < 500; i++) seen.push(run(world, { seconds: 10 }).sky.weather);
  expect(new Set(seen)).toEqual(new Set(WEATHERS));
  expect(seen.filter((weather) => weather === 'clear').length).toBeGreaterThan(300);
});

test('snow settles and slows ants, and melts when the weather is changed', () => {
  const world = run(worldFrom(FIELD, { ants: 1, weather: 'snow' }), { seconds: 40 });
  expect(world.ants.pace[0]).toBeCloseTo(0.12);
  world.apply({ type: 'weather', weather: 'clear' });
  expect(run(world, { seconds: 25 }).ants.pace[0]).toBeCloseTo(0.2);
});

test.each([
  { weather: 'clear', atm: 1, seen: true },
  { weather: 'fog', atm: 1, seen: false },
  { weather: 'fog', atm: 0, seen: true },
] as const)('in $weather at $atm atm, food two tiles away is seen: $seen', ({ weather, atm, seen }) => {
  const world = worldFrom(FIELD, { weather });
  world.apply({ type: 'air', atm, shape: box(0, 0, 30, 12) });
  world.apply({ type: 'ants', count: 1, shape: box(23, 5) });
  expect(inspectAnt(world, 0)?.target !== undefined).toBe(seen);
});

test('with no lifecycle and a clear sky, the hour changes nothing', () => {
  const snapshot = worldFrom(FIELD, { ants: 30 }).snapshot();
  const [day, night] = [0, 0.6 * DAY_TICKS].map((tick) =>
    run(World.restore({ ...snapshot, tick }), { seconds: 40 }),
  );
  expect([day.sky.daylight, night.sky.daylight]).toEqual([1, 0]);
  expect(night.ants.x).toEqual(day.ants.x);
});
