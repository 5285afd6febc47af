import { expect, test } from 'vitest';
import { inspectAnt } from '../../../server/sim/inspect.ts';
import { box, roomMap, run, worldFrom } from '../../support/worlds.ts';

test('a report gives the vectors that then steer the ant', () => {
  const world = worldFrom(roomMap(20, 20));
  world.apply({ type: 'tune', name: 'wander', value: 0 });
  world.apply({
    type: 'trail',
    trail: 'food',
    shape: {
      kind: 'stroke',
      size: 1,
      points: [
        [2, 9],
        [18, 9],
      ],
    },
  });
  world.apply({ type: 'ants', count: 1, shape: box(10, 10) });
  const { heading, steering, state } = inspectAnt(world, 0)!;
  expect(state).toBe('foraging');
  expect(steering.trail).toEqual({ x: 1, y: 0 });
  expect(steering.pull).toEqual({ x: 0, y: -1 });
  const turned = inspectAnt(run(world, { seconds: 0.2 }), 0)!.heading;
  expect(Math.atan2(turned.y, turned.x)).toBeCloseTo(Math.atan2(heading.y - 2, heading.x + 2), 5);
});

test('one ant in ten is a scout, and an unknown id has no report', () => {
  const world = worldFrom(roomMap(9, 9, ['N', box(4, 4)]), { ants: 100 });
  const reports = Array.from({ length: 100 }, (_, id) => inspectAnt(world, id)!);
  expect(reports.filter(({ scout }) => scout)).toHaveLength(10);
  expect(reports[0]).toMatchObject({ state: 'resting', breath: 1, hunger: 0, ageSeconds: 0 });
  expect(inspectAnt(world, 100)).toBeUndefined();
});
