import { once } from 'node:events';
import { get } from 'node:http';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { parseScenario } from '../../../server/scenario/parse.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { SMALL_STATION, TestServer } from '../../support/server.ts';
import { box } from '../../support/worlds.ts';

const server = TestServer.forThisFile({ allowedHosts: ['ants.example'] });

const post = (body: string, type = 'application/yaml', query = '') =>
  server.fetch(`api/worlds${query}`, { method: 'POST', headers: { 'content-type': type }, body });

test('the server is healthy once the commons is open', async () => {
  expect((await server.fetch('healthz')).status).toBe(200);
  expect(await server.json('api/worlds/commons')).toMatchObject({ ants: 30, walls: 36, edits: 0 });
});

test.each([
  ['application/yaml', SMALL_STATION],
  ['application/json', JSON.stringify({ map: '###\n#.#\n###' })],
  ['application/x-www-form-urlencoded', SMALL_STATION],
])('a world is created from %s', async (type, body) => {
  const response = await post(body, type);
  const { id, links, tokens } = await response.json();
  expect(response.status).toBe(201);
  expect(links).toEqual({
    watch: `${server.url}?world=${id}`,
    build: `${server.url}?world=${id}#token=${tokens.build}`,
    host: `${server.url}?world=${id}#token=${tokens.host}`,
  });
  expect(await server.json(`api/worlds/${id}`)).toMatchObject({ tick: 0 });
});

test.each([
  ['a ragged map', 'map: |\n  ###\n  ##\n  ###', '', 400, /line 3: map row 2/],
  ['no body', '', '', 400, /empty/],
  ['too large a body', '#'.repeat(LIMITS.scenarioBytes + 1), '', 413, /size limit/],
  ['an unknown scenario', '', '?scenario=../package', 404, /no built-in scenario/],
  ['a bad seed', SMALL_STATION, '?seed=-1', 400, /seed/],
])('a world with %s is refused with the cause', async (_, body, query, status, cause) => {
  const response = await post(body, undefined, query);
  expect([response.status, (await response.json()).error]).toEqual([status, expect.stringMatching(cause)]);
});

test('running a world again with its seed repeats it, and without gives a fresh one', async () => {
  const first = await server.createWorld(SMALL_STATION.replace('{ weather', '{ warmUpSeconds: 3, weather'));
  const again = await server.createWorld('', `?again=${first.id}&seed=${first.seed}`);
  const other = await server.createWorld('', `?again=${first.id}&seed=${first.seed + 1}`);
  const [a, b, c] = [first, again, other].map(({ session }) => session.world);
  expect([a.tick, b.hash()]).toEqual([60, a.hash()]);
  expect(c.hash()).not.toBe(a.hash());
});

test('a copy is named apart from its source, and no new world has the name of the commons', async () => {
  const nameOf = async (query: string, body = '') =>
    (await server.createWorld(body, query)).session.details.name;
  const copy = await server.createWorld('', '?fork=commons');
  expect(copy.session.details.name).toBe('Small station (copy)');
  expect(await nameOf('?again=commons')).toBe('Small station (copy)');
  expect(await nameOf(`?fork=${copy.id}`)).toBe('Small station (copy)');
  expect(await nameOf('', SMALL_STATION)).toBe('Small station');
  expect(await nameOf('', SMALL_STATION.replace('Small station', 'The Commons'))).toBe('The Commons (copy)');
});

test("a world's report counts edits at once, and it downloads as a scenario with them", async () => {
  const world = await server.createWorld();
  const builder = await world.join('builder');
  const { walls } = await server.json(`api/worlds/${world.id}`);
  await builder.ask('edit', { edit: { type: 'paint', tile: 'wall', shape: box(7, 2, 1, 2) } });
  expect(await server.json(`api/worlds/${world.id}`)).toMatchObject({ edits: 1, walls: walls + 2 });
  const download = await (await server.fetch(`api/worlds/${world.id}/scenario`)).text();
  expect(parseScenario(download).setup.tiles).toEqual(world.session.world.tiles);
});

test("users' names stay text in a CSV file and in its headers", async () => {
  const world = await server.createWorld();
  const host = await world.join('host');
  await host.ask('rename', { name: '"; x=<b> 蟻' });
  await host.ask('edit', { edit: { type: 'probe', name: '=1+1', rect: box(2, 2, 3, 3) } });
  await expect.poll(() => Object.keys(world.session.charts.rows.at(-1)?.probes ?? {})).toEqual(['=1+1']);
  const response = await server.fetch(`api/worlds/${world.id}/figures.csv`);
  expect((await response.text()).split('\n')[0].split(',')).toContain("'=1+1.pressure");
  expect(response.headers.get('content-disposition')).toContain("filename*=UTF-8''x-b-%E8%9F%BB.csv");
});

test('a new world is unlisted until its host lists it', async () => {
  const world = await server.createWorld();
  const listed = async () => (await server.json('api/worlds')).map(({ id }: { id: string }) => id);
  expect(await listed()).toEqual(['commons']);
  await (await world.join('host')).ask('list', { listed: true });
  expect(await listed()).toContain(world.id);
  const [listing] = await server.json(`api/worlds?ids=${world.id},gone`);
  expect(listing).toMatchObject({ name: 'Small station', players: 1, ants: 30 });
  expect(listing.thumbnail[3]).toBe('~#.NN......FF.#~');
});

test('only its host can delete a world, and its players are told', async () => {
  const world = await server.createWorld();
  const player = await world.join('builder');
  const closed = new Promise((resolve) => (player.onTrouble = resolve));
  const remove = async (token: string) =>
    (
      await server.fetch(`api/worlds/${world.id}`, {
        method: 'DELETE',
        headers: { authorization: `Bearer ${token}` },
      })
    ).status;
  expect([await remove(world.tokens.build), await remove(world.tokens.host)]).toEqual([403, 204]);
  expect(await closed).toContain('deleted');
  expect((await server.fetch(`api/worlds/${world.id}`)).status).toBe(404);
});

describe('other sites', () => {
  async function statusWith(headers: Record<string, string>) {
    const [response] = await once(get(`${server.url}healthz`, { headers }), 'response');
    expect(response.resume().headers['access-control-allow-origin']).toBeUndefined();
    return response.statusCode;
  }

  test.each([
    [{}, 200],
    [{ host: 'localhost:2567', origin: 'http://localhost:2567' }, 200],
    [{ host: '[::1]:2567', origin: 'http://[::1]:2567' }, 200],
    [{ host: 'Ants.Example', origin: 'https://ants.example' }, 200],
    [{ origin: 'http://elsewhere.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'localhost:2567', origin: 'http://localhost:8080' }, 403],
    [{ host: 'rebound.example', origin: 'http://rebound.example' }, 403],
    [{ host: 'rebound.example' }, 403],
  ])('a request with %o gets %i', async (headers, status) => {
    expect(await statusWith(headers)).toBe(status);
  });

  test('cannot reserve a seat or open a socket', async () => {
    const origin = 'http://elsewhere.example';
    expect(
      (await server.fetch('matchmake/joinById/commons', { method: 'POST', headers: { origin } })).status,
    ).toBe(403);
    const [error] = await once(new WebSocket(server.url, { origin }), 'error');
    expect(error.message).toContain('403');
  });
});
