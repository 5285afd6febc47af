import { expect, onTestFinished, test } from 'vitest';
import { startRoutines } from '../../../server/cli/routines.ts';
import { withDatabase } from '../../../server/store/direct.ts';
import { unpack } from '../../../server/store/save-format.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { Tile } from '../../../shared/tiles.ts';
import { TestServer } from '../../support/server.ts';

const DAY_MS = 24 * 3_600_000;
const WALL = {
  type: 'paint',
  tile: 'wall',
  shape: { kind: 'rect', x: 7, y: 2, width: 1, height: 1 },
} as const;

const server = TestServer.forThisFile();

test('the commons is reset on time, after a countdown, and its players play on', async () => {
  const { worlds } = server.running;
  const player = await server.join('commons');
  await player.ask('edit', { edit: WALL });
  expect([player.mirror.tileAt(7, 2), player.state.secondsToReset]).toEqual([Tile.wall, 0]);

  const at = new Date(Date.now() + 3000);
  onTestFinished(startRoutines(worlds, { resetCommons: `${at.getSeconds()} ${at.getMinutes()} * * * *` }));
  await expect.poll(() => player.state.secondsToReset).toBeGreaterThan(0);
  expect(player.mirror.tileAt(7, 2)).toBe(Tile.wall);
  await expect.poll(() => player.state.secondsToReset).toBeGreaterThan(3500);
  expect([player.mirror.tileAt(7, 2), player.mirror.mismatches, player.me().canUndo]).toEqual([
    Tile.floor,
    0,
    false,
  ]);

  const { snapshots } = await worlds.store.database.call('read', 'commons');
  for (const { bytes } of snapshots)
    expect(unpack(bytes).value).toMatchObject({ edits: 0, world: { tick: 0 } });
  await player.ask('edit', { edit: WALL });
  expect(player.mirror.tileAt(7, 2)).toBe(Tile.wall);
});

test('past the retention period even an edited world is deleted, unless it is open or the commons', async () => {
  const { worlds } = server.running;
  const [old, recent, open] = await Promise.all([1, 2, 3].map(() => server.createWorld()));
  await (await open.join('host')).ask('pause', { paused: true });
  await server.unloadIdle(2);
  await open.session.saver!.settle();
  await withDatabase(server, async ({ db }) => {
    await db
      .updateTable('worlds')
      .set({ edited: 1, used_at: Date.now() - 31 * DAY_MS })
      .execute();
    await db
      .updateTable('worlds')
      .set({ used_at: Date.now() - 29 * DAY_MS })
      .where('id', '=', recent.id)
      .execute();
  });
  onTestFinished(startRoutines(worlds, { retentionDays: 30 }));
  const left = async () =>
    (await worlds.store.database.call('summaries', 9, ['commons', old.id, recent.id, open.id]))
      .map(({ id }) => id)
      .sort();
  await expect.poll(left).toEqual(['commons', recent.id, open.id].sort());
});

test('with no proxy trusted, a forwarded address counts for nothing; and there are no metrics', async () => {
  const defaults = { ...LIMITS };
  onTestFinished(() => void Object.assign(LIMITS, defaults));
  Object.assign(LIMITS, { codesPerAddress: 1 });
  const guessAs = async (address: string) =>
    (await server.fetch('api/codes/BBBBBB', { headers: { 'x-forwarded-for': address } })).status;
  expect([await guessAs('192.0.2.1'), await guessAs('192.0.2.2')]).toEqual([404, 429]);
  expect([server.running.metricsUrl, server.running.worlds.services.meter]).toEqual([undefined, undefined]);
});
