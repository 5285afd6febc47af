import { expect, test } from 'vitest';
import { plotsOf } from '../../../client/model/series.ts';
import { tallyWorld } from '../../../server/sim/sample.ts';
import { box, roomMap, run, worldFrom } from '../../support/worlds.ts';

test('the charts show air in tiles, deliveries a minute, and a probe only from when it was drawn', () => {
  const world = worldFrom(roomMap(12, 7, ['N', box(2, 3)], ['F', box(6, 3)]), { ants: 30 });
  const before = tallyWorld(run(world, { seconds: 10 }));
  world.apply({ type: 'probe', name: 'all', rect: box(1, 1, 10, 5) });
  const after = tallyWorld(run(world, { seconds: 30 }));

  const values = plotsOf([before, after]).map(({ title, lines }) => [title, lines[0].values]);
  expect(after.delivered).toBeGreaterThan(before.delivered);
  expect(Object.fromEntries(values)).toMatchObject({
    Air: [50, 50],
    Deliveries: [null, 2 * (after.delivered - before.delivered)],
    'Ants in probes': [null, 30],
  });
});
