import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Link } from '../../../loadtest/link.ts';
import { readOwnLimits } from '../../../server/cli/limit-settings.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { freePort } from '../../cluster/services.ts';
import { antmosphere } from '../../support/command.ts';
import { ServerProcess } from '../../support/server-process.ts';

const KEY = 'a key with spaces, and ü';

const PEER = '--database postgres://127.0.0.1:PORT/ants --public-address 127.0.0.1/1';

describe('a server with settings of its own', () => {
  const server = new ServerProcess();
  server.flags = ['--limit', 'chatLength=10', '--limit=ants=3,000', '--limit', 'joinsPerAddress=2'];
  server.env = {
    ANTMOSPHERE_LIMIT_ANTS: '5000',
    ANTMOSPHERE_LIMIT_MAP_SIDE_TILES: '200',
    ANTMOSPHERE_LOADTEST_KEY: KEY,
    ANTMOSPHERE_LISTING: 'False',
    ANTMOSPHERE_RETENTION_DAYS: '',
  };
  beforeAll(() => server.start());
  afterAll(() => server.remove());

  test('its limits reach the schemas, the worker threads and the page', async () => {
    const link = await Link.open({ url: server.url, worldId: 'commons' });
    await expect(link.ask('chat', { text: 'eleven long' })).rejects.toThrow('limited to 10 characters');
    link.close();
    await expect(server.createWorld({ ants: 3001, map: 'N' })).rejects.toThrow(/3,?000/);
    await expect(server.createWorld({ map: '#'.repeat(201) })).rejects.toThrow('200');
    expect(await (await server.fetch('api/server')).json()).toMatchObject({
      limits: { chatLength: 10, ants: 3000, nameLength: LIMITS.nameLength },
      turnedOff: ['listing'],
    });
  });

  test('it offers only the built-in scenarios that fit', async () => {
    const ids = (await (await server.fetch('api/scenarios')).json()).map(({ id }: { id: string }) => id);
    expect(ids).toContain('commons');
    expect(ids).not.toContain('megacolony');
  });

  test('the key lifts the limits for the load test, and is never printed', async () => {
    const call = [
      'loadtest',
      '--url',
      server.url,
      ...'--scenario empty-hull --clients 4 --seconds 1'.split(' '),
    ];
    const runs = await Promise.all(
      [[], ['--key', `${KEY}!`], ['--key', KEY]].map((key) => antmosphere([...call, ...key])),
    );
    expect(
      runs.map(({ status }) => status),
      runs[2].stdout,
    ).toEqual([1, 1, 0]);
    expect(runs[0].stdout).toContain('limited to 2 joins');
    expect(runs[1].stderr).toContain("not this server's load-test key");
    expect(server.output + JSON.stringify(runs)).not.toMatch(/with( |%20)spaces/);
  });

  test.each([
    ['--chat maybe', 'Give on or off'],
    ['--reset-commons nightly', 'cron pattern'],
    ['--trust-proxy true', 'addresses of your proxies'],
    ['--public-url example.org', 'such as https://'],
    ['--loadtest-key secret', 'at least 16 characters'],
    ['--limit ants=1000000', 'ants must be a whole number from 2000 to 262144'],
    ['restor backup', 'no such command: give one of sim,'],
    ['--data postgres://ants:secret@127.0.0.1/ants', 'give a URL to --database'],
    ['--database postgres://localhost:PORT/secret@127.0.0.1/ants', 'in the password as %25, %2F'],
    ['--database postgres://ants:secret@127.0.0.1:PORT/ants', 'start PostgreSQL'],
    ['--redis redis://127.0.0.1:PORT', 'also give --database and --public-address'],
    [`${PEER} --redis redis://:secret%@127.0.0.1:PORT`, 'in the password as %25, %2F'],
    [`${PEER} --redis redis://:secret@127.0.0.1:PORT`, 'start Redis'],
  ])('%s is refused in one sentence', async (flags, cause) => {
    const call = flags.replaceAll('PORT', String(await freePort())).split(' ');
    const env = { ANTMOSPHERE_PORT: '0', ANTMOSPHERE_DATA: server.data };
    const { status, stderr } = await antmosphere(call, { env, cwd: server.data });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*\n$/)]);
    expect(stderr).toContain(cause);
    expect(stderr).not.toContain('secret');
  });
});

test('every default is a value that an operator could give', () => {
  const flags = Object.entries(LIMITS).flatMap(([name, value]) => ['--limit', `${name}=${value}`]);
  expect(readOwnLimits(flags, {})).toEqual(LIMITS);
});

test.each([
  ['playerPerWorld=5', 'did you mean "playersPerWorld"?'],
  ['playersPerWorld', 'a name and a value'],
  ['playersPerWorld=', 'whole number'],
  ['playersPerWorld=1,5', 'whole number'],
  ['playersPerWorld=2.5', 'whole number'],
  ['mapSideTiles=4096', 'from 160 to'],
  ['chatLength=5000', 'messageBytes must be at least 15256'],
])('--limit %s is refused by name', (setting, cause) => {
  expect(() => readOwnLimits(['--limit', setting], {})).toThrow(cause);
});
