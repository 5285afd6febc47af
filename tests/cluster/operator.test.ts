import { expect, inject, test } from 'vitest';
import { antmosphere } from '../support/command.ts';
import { testOperatorCommands } from '../support/operator-tests.ts';
import { TestServer } from '../support/server.ts';
import { newDatabase } from './services.ts';

const postgres = inject('postgres')!;
const options = { database: await newDatabase(postgres) };
const server = TestServer.forThisFile(options);

testOperatorCommands(server, () => ['--database', options.database], {
  'a folder': (folder) => ['--data', folder],
  PostgreSQL: async () => ['--database', await newDatabase(postgres)],
});

test('a database that refuses gets one sentence, without the password', async () => {
  const url = Object.assign(new URL(options.database), { password: 'mistyped-secret' });
  const { status, stderr } = await antmosphere(['worlds', 'list', '--database', url.href]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^error: Cannot use postgres:.*authentication failed.*: correct --database.*\n$/),
  ]);
  expect(stderr).not.toContain('mistyped-secret');
});
