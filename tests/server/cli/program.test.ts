import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { createProgram, withDescendants } from '../../../server/cli/program.ts';
import { BIN } from '../../support/server-process.ts';

function failureOf(...args: string[]) {
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  return [status, stderr];
}

test.each(withDescendants(createProgram()).map((command) => [command.name(), command] as const))(
  '%s has help with an example, and a version',
  (_, command) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(/Examples?:\n +antmosphere/);
    expect(command.version()).toBe(manifest.version);
  },
);

test('a port in use gets one sentence that says what to do', async () => {
  const [squatter, data] = [
    createServer().listen(0, '127.0.0.1'),
    mkdtempSync(join(tmpdir(), 'antmosphere-')),
  ];
  onTestFinished(() => {
    squatter.close();
    rmSync(data, { recursive: true });
  });
  await once(squatter, 'listening');
  const { port } = squatter.address() as AddressInfo;
  expect(failureOf(BIN, '--port', String(port), '--data', data)).toEqual([
    1,
    `error: Port ${port} is in use: stop what is using it, or choose another with --port.\n`,
  ]);
});

test('so does a data folder that cannot be written', () => {
  const underAFile = join(BIN, 'worlds');
  expect(failureOf(BIN, '--port', '0', '--data', underAFile)).toEqual([
    1,
    expect.stringMatching(/^error: .*--data.*\n$/),
  ]);
});

test.each([BIN, 'scripts/run.mjs'])('so does too old a Node, from %s', (entry) => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '20.9.0' })`;
  expect(failureOf('--import', pretend, entry, 'sim')).toEqual([
    1,
    'error: This is Node 20.9.0: install Node 20.19 or later to run Antmosphere.\n',
  ]);
});
