import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { LEASE_MS } from '../../server/store/lease-table.ts';
import { ORDERS_EVERY_MS } from '../../server/store/operator-queries.ts';
import { connectPostgres } from '../../server/store/postgres.ts';
import { COMMONS_ID, type CreatedWorld, type WorldListing } from '../../shared/api.ts';
import { FINAL_CLOSE_CODES } from '../../shared/replies.ts';
import { antmosphere } from '../support/command.ts';
import { builder, noFigures, PROMISED_TICKS } from '../support/crash-test.ts';
import { drag, expectTile, selfOf, STATION, visitors } from '../support/playground.ts';
import { ServerProcess } from '../support/server-process.ts';
import { box } from '../support/worlds.ts';
import { Cluster } from './cluster.ts';
import { query } from './services.ts';

const cluster = new Cluster();
const { servers } = cluster;
const people = visitors();
beforeAll(() => cluster.start());
afterEach(async () => {
  cluster.leaveAll();
  if ((await cluster.writesWithoutLease()).length > 0) throw new Error('A process wrote without a lease.');
});
afterAll(() => cluster.stop());

const paint = (tile: 'wall' | 'floor', ...rect: Parameters<typeof box>) =>
  ({ edit: { type: 'paint', tile, shape: box(...rect) } }) as const;
const listOf = async (server: ServerProcess): Promise<WorldListing[]> =>
  (await server.fetch('api/worlds')).json();
const headCountsOf = ({ id }: CreatedWorld) =>
  Promise.all(
    servers.map(async (server) => (await listOf(server)).find((world) => world.id === id)?.players),
  );

/** A copy of the commons on this server, in which a bot builds as fast as it is answered. */
async function busyCommonsOn(server: ServerProcess) {
  const world = await server.createWorld(
    await (await cluster.fetch('api/worlds/commons/file')).arrayBuffer(),
  );
  const figures = noFigures();
  const [bot, link] = [builder(world, 0, figures), await cluster.join(world)];
  await link.ask('edit', paint('floor', 2, 2, 40, 8));
  await link.ask('look', { x: 0, y: 0, width: 160, height: 96 });
  void bot.play(link).catch(() => {});
  await expect.poll(() => figures.editsConfirmed).toBeGreaterThan(40);
  return { world, bot, link, figures };
}

async function hostInBrowser(world: CreatedWorld) {
  const page = await people.join(world.links.host, { ignoreHTTPSErrors: true });
  const seatOf = () =>
    page.evaluate(
      () =>
        window.antmosphere!.connection.status.value.kind === 'live' && window.antmosphere!.world.sessionId,
    );
  const firstSeat = await seatOf();
  return {
    page,
    untilRejoined: () => expect.poll(seatOf, { timeout: 60_000 }).not.toBeOneOf([false, firstSeat]),
  };
}

test('any process serves any link, and lists all worlds', async () => {
  const world = await servers[0].createWorld(STATION);
  const links = await Promise.all(servers.map((server) => cluster.join(world, server)));
  await links[1].ask('edit', paint('wall', 20, 8));
  await links[2].ask('list', { listed: true });
  await expect.poll(() => headCountsOf(world)).toEqual([3, 3, 3]);
  const { code } = await links[0].ask('inviteCode', { role: 'builder' });
  for (const server of servers) {
    expect((await server.reportOf(world.id)).edits).toBe(1);
    const download = await server.fetch(`api/worlds/${world.id}/file`);
    expect(download.headers.get('content-disposition')).toContain('Test-station.antworld');
    const copy = await server.createWorld(await download.arrayBuffer());
    const fork = await (await server.fetch(`api/worlds?fork=${world.id}`, { method: 'POST' })).json();
    expect((await cluster.mapOf(fork.id)).tiles).toEqual((await cluster.mapOf(copy.id)).tiles);
    expect(cluster.url + (await (await server.fetch(`api/codes/${code}`)).json()).link).toBe(
      world.links.build,
    );
    await expect(server.reportOf('none%00such')).rejects.toThrow('There is no such world');
    await expect(server.reportOf('nonesuch')).rejects.toThrow('There is no such world');
  }
  const left = new Promise((resolve) => links[0].room.onLeave(resolve));
  const headers = { authorization: `Bearer ${world.tokens.host}` };
  await servers[1].fetch(`api/worlds/${world.id}`, { method: 'DELETE', headers });
  expect(await left).toBe(FINAL_CLOSE_CODES.deleted);
  expect(await cluster.holderOf(world.id)).toBeUndefined();
});

test('a client cannot pass for one of the processes', async () => {
  const sender = Buffer.from(JSON.stringify({ ip: '192.0.2.1' })).toString('base64url');
  const headers = { 'antmosphere-sender': `${sender}.${'A'.repeat(43)}` };
  await expect(cluster.fetch('api/worlds', { headers })).rejects.toThrow("server's own processes");
});

test('a server that would run alone, or has the wrong settings, is refused', async () => {
  const attempt = async (...flags: string[]) =>
    (await antmosphere(['--port', '0', '--database', cluster.postgres.url, ...flags])).stderr;
  expect(await attempt()).toMatch(/^error: Another server, at .* is using this database/);
  const asPeer = (url: string) => attempt('--redis', url, '--public-address', `${cluster.url}1/`);
  expect(await attempt('--redis', cluster.redis.url)).toMatch(/^error: .* also give --public-address.\n$/);
  expect(await asPeer(cluster.redis.url)).toMatch(
    /^error: .* has the --public-address .*\/ants\/1: give each/,
  );
  const asStranger = await asPeer(cluster.redis.url.replace('//', '//stranger:secret@'));
  expect(asStranger).toMatch(/^error: Cannot use redis:.*WRONGPASS.*: correct --redis.*\n$/);
  expect(asStranger).not.toContain('secret');
});

test('the load test runs through the proxy', async () => {
  const call = ['loadtest', '--url', cluster.url, '--scenario', 'maze', '--clients', '6', '--seconds', '3'];
  const { status, stdout, stderr } = await antmosphere([...call, '--format', 'json']);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout.trim().split('\n').at(-1)!)).toMatchObject({
    clients: 6,
    errors: 0,
    mismatches: 0,
  });
});

test('the worlds of a server that is killed under load come back as promised, and a browser follows', async () => {
  const victim = (await cluster.holderOf(COMMONS_ID))!;
  const bystander = await busyCommonsOn(servers.find((server) => server !== victim)!);
  const lost = [await busyCommonsOn(victim), await busyCommonsOn(victim)];
  const { page, untilRejoined } = await hostInBrowser(lost[0].world);
  const self = await selfOf(page);

  const killedAtMs = performance.now();
  await victim.stop('SIGKILL');
  const secondsTo = (done: Promise<unknown>) =>
    done.then(() => ((performance.now() - killedAtMs) / 1000).toFixed(1));
  const [browserSeconds, ...worldSeconds] = await Promise.all(
    [untilRejoined(), ...lost.map(({ world }) => cluster.join(world))].map(secondsTo),
  );
  console.log(
    `After a kill, worlds took ${worldSeconds.join(' and ')} s to return, and a browser ${browserSeconds} s.`,
  );

  for (const { world, bot, link } of lost) {
    await bot.check(cluster, killedAtMs);
    expect(link.state.clock.tick - (await cluster.reportOf(world.id)).tick).toBeLessThanOrEqual(
      PROMISED_TICKS,
    );
    expect(await cluster.writersOf(world.id)).toHaveLength(2);
  }
  expect(await selfOf(page)).toEqual(self);
  await drag(page, [80, 48]);
  await expectTile(page, [80, 48], 'wall');
  // Nobody asked for the commons.
  await expect.poll(() => cluster.holderOf(COMMONS_ID)).not.toBeOneOf([undefined, victim]);
  expect(bystander.link.connected).toBe(true);
  await victim.start();
});

test('a server that is started straight after a kill gives the right answers, once its dead self has expired', async () => {
  const [victim, other] = servers;
  const world = await victim.createWorld(STATION);
  const file = await (await victim.fetch(`api/worlds/${world.id}/file`)).arrayBuffer();
  const { env } = victim;
  await victim.stop('SIGKILL');
  // However often a request has to be tried, it counts once.
  victim.env = { ...env, ANTMOSPHERE_LIMIT_JOINS_PER_ADDRESS: '2' };
  const started = victim.start();
  onTestFinished(async () => {
    await started.then(() => victim.stop('SIGTERM'));
    await Object.assign(victim, { env }).start();
  });
  await expect.poll(() => victim.fetch('api/server').catch(() => {})).toBeDefined();
  const asJson = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(STATION),
  };
  const [link, ...made] = await Promise.all([
    cluster.join(world, other),
    victim.createWorld(file),
    victim.fetch('api/worlds', asJson).then((answer) => answer.json()),
  ]);
  expect(link.state.name).toBe(STATION.name);
  const { tiles } = await cluster.mapOf(world.id);
  for (const { id } of made) expect((await cluster.mapOf(id)).tiles).toEqual(tiles);
});

test('a process is reached even on a port that browsers shun', async () => {
  const fourth = Object.assign(new ServerProcess(), {
    url: 'http://127.0.0.1:10080/',
    place: servers[0].place,
    flags: ['--redis', cluster.redis.url, '--public-address', '127.0.0.1:10080'],
  });
  onTestFinished(() => fourth.stop('SIGTERM').then(() => fourth.remove()));
  await fourth.start();
  // Nor will `fetch` go there.
  const [answer] = await once(
    request(`${fourth.url}api/worlds`, { method: 'POST' }).end(JSON.stringify(STATION)),
    'response',
  );
  const { id } = (await json(answer)) as CreatedWorld;
  expect(await cluster.reportOf(id)).toMatchObject({ edits: 0 });
});

test('a copy whose lease the database has forgotten, as a standby may have, stops at its first write', async () => {
  const world = await servers[0].createWorld(STATION);
  const link = await cluster.join(world);
  await link.ask('rewind', { tick: link.state.clock.tick });
  await query(cluster.postgres.url, 'delete from leases where world_id = $1', world.id);
  const successor = await cluster.join(world, servers[1]);
  await link.ask('edit', paint('wall', 20, 8)).catch(() => {});
  await expect.poll(() => link.connected).toBe(false);
  await cluster.join(world, servers[0]);
  await expect.poll(() => successor.state.players.size).toBe(2);
});

test('slow lists hold up neither an eviction nor the renewals that follow it', async () => {
  const db = connectPostgres(cluster.postgres);
  const slow = await db.startTransaction().execute();
  onTestFinished(() =>
    slow
      .rollback()
      .execute()
      .then(() => db.destroy()),
  );
  await sql`lock table orders`.execute(slow);
  // By then every process that has a world is waiting for its orders.
  await Promise.all(servers.map((server) => server.createWorld(STATION)));
  await sleep(2 * ORDERS_EVERY_MS);
  await db
    .insertInto('processes')
    .values({ id: 'dead', address: '', public_address: '', alive_until: 0 })
    .execute();
  await expect.poll(() => db.selectFrom('processes').select('id').execute()).toHaveLength(servers.length);
});

test('a server that drains hands on its worlds whole', async () => {
  const { world, bot, link } = await busyCommonsOn(servers[0]);
  const stopped = servers[0].stop('SIGTERM');
  await expect.poll(() => link.connected).toBe(false);
  const again = await cluster.join(world);
  // As if the stop were long after, since no confirmed edit may be missing.
  await bot.check(cluster, performance.now() + 60_000);
  expect(again.state.clock.tick).toBeGreaterThanOrEqual(link.state.clock.tick);
  expect(await stopped).toBe(0);
  await servers[0].start();
});

test('a server is frozen and thawed, and Redis restarts: no world has two writers', async () => {
  const sleeper = servers[1];
  const { world, bot, link, figures } = await busyCommonsOn(sleeper);
  await link.ask('list', { listed: true });
  const { untilRejoined } = await hostInBrowser(world);

  const frozenAtMs = performance.now();
  sleeper.signal('SIGSTOP');
  onTestFinished(() => sleeper.signal('SIGCONT'));
  // It waits in the socket, for a process that will wake with no idea that time has passed.
  const late = link.ask('edit', paint('wall', 50, 2)).then(
    () => 'confirmed',
    () => 'refused',
  );
  await cluster.redis.downDuring(async () => {
    const successor = await cluster.join(world, servers[2]);
    await bot.check(servers[0], frozenAtMs);
    void bot.play(successor).catch(() => {});
  });
  await untilRejoined();
  sleeper.signal('SIGCONT');

  await expect.poll(() => link.connected).toBe(false);
  expect(await late).toBe('refused');
  await expect.poll(() => sleeper.output).toContain('has lost its worlds');
  await expect.poll(() => headCountsOf(world)).toEqual([2, 2, 2]);
  const before = figures.editsConfirmed;
  await cluster.join(world, sleeper);
  await expect.poll(() => figures.editsConfirmed).toBeGreaterThan(before + 20);
  expect(await cluster.writersOf(world.id)).toHaveLength(2);
  expect(await cluster.holderOf((await sleeper.createWorld(STATION)).id)).toBe(sleeper);
});

test('while PostgreSQL is away worlds stand still, and then go on where they were with nothing lost', async () => {
  const { world, bot, link } = await busyCommonsOn(servers[2]);
  await cluster.postgres.downDuring(async () => {
    await expect.poll(() => link.connected).toBe(false);
    await expect(servers[2].fetch('healthz')).rejects.toThrow('lost touch with its database');
    await expect(cluster.join(world)).rejects.toThrow('database is failing');
    await expect(servers[0].fetch('api/worlds')).rejects.toThrow('database is failing');
    await sleep(LEASE_MS / 4);
  });
  await expect.poll(() => cluster.reportOf(world.id).catch(() => {})).toBeDefined();
  await bot.check(cluster, performance.now() + 60_000);
  expect(await cluster.holderOf(world.id)).toBe(servers[2]);
});
