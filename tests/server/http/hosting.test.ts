import { get } from 'node:http';
import { expect, test } from 'vitest';
import { Link } from '../../../loadtest/link.ts';
import { LOADTEST_KEY_HEADER } from '../../../shared/api.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { manualPage } from '../../support/manual.ts';
import { SMALL_STATION, TestServer } from '../../support/server.ts';

const KEY = 'sixteen-characters-or-more';
const WITH_KEY = { method: 'POST', body: SMALL_STATION, headers: { [LOADTEST_KEY_HEADER]: KEY } };

const server = TestServer.forThisFile({
  publicUrl: new URL('https://example.org/ants/'),
  trustProxy: ['loopback'],
  chat: false,
  listing: false,
  creation: false,
  retentionDays: 30,
  loadtestKey: KEY,
  metrics: { host: '127.0.0.1', port: 0 },
});

function statusOf(path: string, headers: Record<string, string>) {
  return new Promise((resolve) =>
    get(server.url + path, { headers }, (reply) => resolve(reply.resume().statusCode)),
  );
}

test('what is turned off is refused, with the reason', async () => {
  for (const query of ['', '?scenario=maze', '?again=commons', '?fork=commons']) {
    const refused = await server.json(`api/worlds${query}`, { method: 'POST', body: SMALL_STATION });
    expect(refused.error).toContain('worlds is turned off');
  }
  const { id, tokens } = await server.json('api/worlds', WITH_KEY);
  const host = await server.join(id, { token: tokens.host });
  await expect(host.ask('chat', { text: 'Hello' })).rejects.toThrow('Chat is turned off');
  await expect(host.ask('list', { listed: true })).rejects.toThrow('listing is turned off');
  // As if it had been listed before that was turned off.
  (await server.running.worlds.open(id)).details.listed = true;
  expect(await server.json('api/worlds')).toMatchObject([{ id: 'commons' }]);
  expect(await server.json(`api/worlds?ids=${id}`)).toMatchObject([{ id }]);
});

test('links are made from the public address, and a new world is told of the retention period', async () => {
  const { id, links, expiry } = await server.json('api/worlds', WITH_KEY);
  expect(links.watch).toBe(`https://example.org/ants/?world=${id}`);
  expect((await server.json('api/server')).addresses).toEqual(['https://example.org/ants/']);
  expect(expiry).toMatch(/7 days.*30 days without a visit/);
});

test('the public name and origin are accepted, and no others', async () => {
  expect(await statusOf('healthz', { host: 'example.org', origin: 'https://example.org' })).toBe(200);
  expect(await statusOf('healthz', { origin: 'https://example.org' })).toBe(200);
  expect(await statusOf('healthz', { host: 'example.net' })).toBe(403);
  expect(
    await statusOf('healthz', { origin: 'https://example.net', 'x-forwarded-host': 'example.net' }),
  ).toBe(403);
});

test('a proxy may leave the sub-path on', async () => {
  expect(await server.json('ants/healthz')).toEqual({ ready: true });
  const bare = await server.fetch('ants?world=commons', { redirect: 'manual' });
  expect(bare.headers.get('location')).toBe('/ants/?world=commons');
  const link = await Link.open({ url: `${server.url}ants/`, worldId: 'commons' });
  expect(link.state.name).toBe('Small station');
  link.close();
});

test('behind a trusted proxy, each forwarded address has its own allowance', async () => {
  const guessAs = (addresses: string) => statusOf('api/codes/BBBBBB', { 'x-forwarded-for': addresses });
  const defaults = { ...LIMITS };
  Object.assign(LIMITS, { codesPerAddress: 1 });
  // The last is a client that claims another address, which the proxy has added the true one to.
  const statuses = [
    await guessAs('192.0.2.1'),
    await guessAs('192.0.2.2'),
    await guessAs('192.0.2.3, 192.0.2.1'),
  ];
  Object.assign(LIMITS, defaults);
  expect(statuses).toEqual([404, 404, 429]);
});

test('metrics count what happened, name no world, and are those of the manual', async () => {
  const { id } = await server.json('api/worlds', WITH_KEY);
  const watcher = await server.join(id);
  await expect(watcher.ask('undo', {})).rejects.toThrow('Only a builder');
  expect((await server.fetch('metrics')).status).toBe(404);
  await (await server.running.worlds.open(id)).saver!.save();
  await expect
    .poll(() => server.running.worlds.sessions.map(({ players }) => players).join(''))
    .toMatch(/^0*1$/);

  const text = await (await fetch(server.running.metricsUrl!)).text();
  const valueOf = (series: string) => Number(text.split(`\nantmosphere_${series} `)[1]?.split('\n')[0]);
  expect(valueOf('clients')).toBe(1);
  expect(valueOf('sent_bytes_total')).toBeGreaterThan(watcher.bytesReceived);
  for (const series of [
    ...['edits', 'devices', 'gas', 'pheromones', 'ants', 'timeline', 'sync'].map(
      (phase) => `tick_phase_seconds_total{phase="${phase}"}`,
    ),
    'ticks_total',
    'turn_seconds_sum',
    'received_bytes_total',
    'refusals_total{via="socket",status="403"}',
    'refusals_total{via="http",status="404"}',
    'save_seconds_sum{kind="log"}',
  ]) {
    expect(valueOf(series), series).toBeGreaterThan(0);
  }
  expect(text).not.toContain(id);
  const names = (page: string, pattern: RegExp) => new Set(page.match(pattern));
  expect(names(text, /(?<=# TYPE )antmosphere_\w+/g)).toEqual(
    names(manualPage('hosting'), /(?<=`)antmosphere_\w+/g),
  );
});
