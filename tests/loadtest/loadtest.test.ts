import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { Api } from '../../loadtest/api.ts';
import { passed } from '../../loadtest/report.ts';
import { LoadTest } from '../../loadtest/run.ts';
import { TestServer } from '../support/server.ts';
import { roomMap } from '../support/worlds.ts';

const server = TestServer.forThisFile();

function play(worldId: string, token: string | undefined, seconds: number) {
  const plan = { clients: 4, seconds, unruly: false, interrupted: new AbortController().signal };
  return new LoadTest(new Api(server.url), { url: server.url, worldId, token }, plan).run(() => {});
}

function runCommand(...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, ['dist/server/antmosphere.js', 'loadtest', ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test('bots edit a world, check what they decode, and leave its map as they found it', async () => {
  const { id, tokens, session } = await server.createWorld(JSON.stringify({ map: roomMap(40, 20) }));
  const report = await play(id, tokens.build, 2.6);
  expect(report).toMatchObject({ clients: 4, errors: 0, mismatches: 0, edits: session.game.edits });
  expect(
    Math.min(report.edits, report.checks, report.kBPerSecond.mean, report.editLatencyMs.p50),
  ).toBeGreaterThan(0);
  expect(session.world.tiles).toEqual(session.world.setup.tiles);
});

test('a corrupted stream fails the run with mismatches', async () => {
  const world = await server.createWorld();
  await world.join('watcher');
  world.room().onBeforePatch = ({ streams }) => {
    const ants = streams.get('ants:0')!;
    ants.delta &&= ants.delta.map((byte) => byte ^ 1);
  };
  const report = await play(world.id, world.tokens.build, 1);
  expect(report.mismatches).toBeGreaterThan(0);
  expect(passed(report)).toBe(false);
});

test('the command starts a server of its own, and its last line is the report', async () => {
  const { code, stdout, stderr } = await runCommand(
    '--scenario',
    'maze',
    '--clients',
    '2',
    '--seconds',
    '1',
    '--format',
    'json',
  );
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { clients: 2, errors: 0, ants: 200, mismatches: 0 }]);
  expect(stderr).toMatch(/Watch the bots at http:\/\/127\.0\.0\.1:\d+\/\?world=/);
});

test('it names what refused it, and exits non-zero', async () => {
  const { id } = await server.createWorld();
  const unbuilt = await runCommand('--url', server.url, '--world', id, '--clients', '2', '--seconds', '2.6');
  expect([unbuilt.code, unbuilt.stdout]).toEqual([1, expect.stringContaining('Only a builder')]);
  const lost = await runCommand('--url', server.url.slice('http://'.length), '--scenario', 'mase');
  expect([lost.code, lost.stderr]).toEqual([1, expect.stringMatching(/^error: .*maze.*\n$/)]);
});
