import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Link } from '../../../loadtest/link.ts';
import { crashTest } from '../../support/crash-test.ts';
import { withSaveVersion } from '../../support/saves.ts';
import { BIN, ServerProcess } from '../../support/server-process.ts';
import { box, roomMap } from '../../support/worlds.ts';

const STATION = { ants: 20, map: roomMap(12, 8, ['N', box(1, 1)]) };
const server = new ServerProcess();
beforeAll(() => server.start().then(() => {}));
afterAll(() => server.remove());

const antmosphere = (...call: string[]) => promisify(execFile)(process.execPath, [BIN, ...call]);

test('it says where worlds are kept, and a second server on that folder is refused', async () => {
  expect(server.output).toContain(`Worlds are kept in ${server.data}`);
  await expect(antmosphere('--port', '0', '--data', server.data)).rejects.toMatchObject({
    code: 1,
    stderr: `error: Another server is using ${server.data}: stop it, or choose another folder with --data.\n`,
  });
});

// Under npm, one Ctrl+C arrives twice.
test.each<NodeJS.Signals[]>([['SIGTERM'], ['SIGINT', 'SIGINT']])('%s loses nothing', async (...signals) => {
  const { id, tokens } = await server.createWorld(STATION);
  const join = (token?: string) =>
    Link.open({ url: server.url, worldId: id, token }, { identity: 'the same browser' });
  const host = await join(tokens.host);
  const commonsTick = (await server.reportOf('commons')).tick;
  await host.ask('rename', { name: 'Renamed' });
  await host.ask('edit', { edit: { type: 'paint', tile: 'wall', shape: box(4, 4) } });
  expect(await server.stop(...signals)).toBe(0);

  await server.start();
  const after = await server.reportOf(id);
  expect([after.edits, after.walls]).toEqual([1, 37]);
  expect(after.tick).toBeGreaterThanOrEqual(host.state.clock.tick);
  expect((await server.reportOf('commons')).tick).toBeGreaterThanOrEqual(commonsTick);
  const again = await join();
  await again.ask('undo', {});
  expect([again.state.name, again.state.players.get(again.room.sessionId)?.role]).toEqual([
    'Renamed',
    'host',
  ]);
  again.close();

  const kept = readdirSync(server.data).map((name) => readFileSync(`${server.data}/${name}`, 'latin1'));
  for (const secret of [tokens.host, tokens.build, 'the same browser'])
    expect([server.output, ...kept].some((text) => text.includes(secret))).toBe(false);
});

test('sim goes on from a downloaded world, and refuses a newer one by name', async () => {
  const { id } = await server.createWorld({ ...STATION, settings: { warmUpSeconds: 3 } });
  const bytes = new Uint8Array(await (await server.fetch(`api/worlds/${id}/file`)).arrayBuffer());
  const [file, newer] = [join(server.data, 'mine.antworld'), join(server.data, 'newer.antworld')];
  writeFileSync(file, bytes);
  writeFileSync(newer, withSaveVersion(bytes, 9));
  const { stdout } = await antmosphere('sim', file, '--seconds', '2', '--format', 'json');
  const [first, last] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(await server.reportOf(id)).toMatchObject(first);
  expect([first.seconds, last.seconds]).toEqual([3, 5]);
  await expect(antmosphere('sim', newer, '--seconds', '1')).rejects.toThrow(
    /newer\.antworld".*save version 9/,
  );
});

test('after kill -9 under editing bots, the promise holds', async () => {
  const figures = await crashTest(server, 3, 1600);
  expect(figures.editsConfirmed).toBeGreaterThan(10);
  expect(figures.rewindsConfirmed).toBeGreaterThan(0);
});
