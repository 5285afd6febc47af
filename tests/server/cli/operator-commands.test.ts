import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { antmosphere } from '../../support/command.ts';
import { testOperatorCommands } from '../../support/operator-tests.ts';
import { TestServer } from '../../support/server.ts';

const server = TestServer.forThisFile();

testOperatorCommands(server, () => ['--data', server.data], { 'a folder': (folder) => ['--data', folder] });

test('a mistyped folder is named, and is not made', async () => {
  const missing = join(server.data, 'missing');
  const { status, stderr } = await antmosphere(['worlds', 'list'], { env: { ANTMOSPHERE_DATA: missing } });
  expect([status, existsSync(missing)]).toEqual([1, false]);
  expect(stderr).toContain(`There are no worlds in ${missing}`);
});

test('a link that is pasted without its scheme names its world', async () => {
  const { id, links } = await server.createWorld();
  const pasted = links.host.replace('http://', '');
  expect((await antmosphere(['worlds', 'delete', pasted, '--data', server.data])).stderr).toBe(
    `Deleted ${id}.\n`,
  );
});

test('a flag counts before the name of a command too, and beats the variables', async () => {
  const env = { ANTMOSPHERE_DATA: 'missing', ANTMOSPHERE_DATABASE: 'not a URL' };
  expect((await antmosphere(['--data', server.data, 'worlds', 'list'], { env })).stdout).toContain('commons');
});
