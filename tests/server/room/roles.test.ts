import { expect, test } from 'vitest';
import { parseLink } from '../../../shared/api.ts';
import { ranksAtLeast, ROLES } from '../../../shared/people.ts';
import { FINAL_CLOSE_CODES, WRONG_PROTOCOL_STATUS, type FeedEntry } from '../../../shared/replies.ts';
import { REQUESTS, type Fields, type RequestType } from '../../../shared/requests.ts';
import { Tile } from '../../../shared/tiles.ts';
import { TestServer } from '../../support/server.ts';
import { box } from '../../support/worlds.ts';

const server = TestServer.forThisFile();

const IDENTITY = 'a secret that a browser keeps';
const WALL = { edit: { type: 'paint', tile: 'wall', shape: box(7, 2) } } as const;
const tokenIn = (link: string) => parseLink(new URL(link, server.url)).token;

test('each request for builders or hosts is refused to lesser roles and changes nothing, though a host can make it', async () => {
  const world = await server.createWorld();
  const links = await Promise.all(ROLES.map((role) => world.join(role)));
  const [host, other] = [links[2], await world.join('builder')];
  const { person } = other.me();
  await host.ask('pause', { paused: true });
  const examples: { [T in RequestType]?: Fields<T> } = {
    edit: WALL,
    undo: {},
    redo: {},
    charge: { x: 5, y: 1 },
    countdown: {},
    adjust: { adjustment: { type: 'weather', weather: 'rain' } },
    mute: { person, muted: true },
    setRole: { person, role: 'watcher' },
    revert: { person },
    remove: { person, minutes: 5 },
    list: { listed: true },
    rename: { name: 'Mine now' },
    replaceLink: { role: 'host' },
    inviteCode: { role: 'builder' },
    speed: { speed: 2 },
    rewind: { tick: 0 },
    lock: { locked: true },
    step: {},
    pause: { paused: false },
  };
  const guarded = Object.entries(REQUESTS).filter(([, { role }]) => role !== 'watcher');
  expect(new Set(Object.keys(examples))).toEqual(new Set(guarded.map(([type]) => type)));

  const { session } = world;
  const everything = () =>
    JSON.stringify([
      session.world.hash(),
      session.timeline.actions,
      session.details,
      session.people.all(),
      session.access.linksUpTo('host'),
      session.pace.paused,
      session.pace.speed,
      session.pace.isBehind,
    ]);
  for (const [type, fields] of Object.entries(examples)) {
    const { role } = REQUESTS[type as RequestType];
    await expect.poll(() => session.pace.isBehind).toBe(false);
    const before = everything();
    for (const lesser of links.filter((link) => !ranksAtLeast(link.me().role, role))) {
      expect(await lesser.room.request(type, fields)).toEqual({ refused: `Only a ${role} can do that.` });
    }
    expect(everything(), type).toBe(before);
    expect(await host.room.request(type, fields), type).not.toHaveProperty('refused');
  }
});

test("a link to watch cannot be turned into a builder's", async () => {
  const [world, elsewhere] = [await server.createWorld(), await server.createWorld()];
  const { person } = (await world.join('host')).me();
  const guesses = [
    '',
    world.id,
    'builder',
    person,
    elsewhere.tokens.host,
    world.tokens.build.slice(0, -1),
    'é'.repeat(12),
  ];
  for (const token of guesses) {
    const watcher = await world.join('watcher', { token, identity: person, role: 'host' } as object);
    await expect(watcher.ask('edit', WALL)).rejects.toThrow('Only a builder');
    expect(await watcher.ask('links', {})).toEqual({ watch: `?world=${world.id}` });
  }
});

test('everyone may build in the commons, and nobody is its host without its token', async () => {
  const visitor = await server.join('commons');
  await visitor.ask('edit', WALL);
  expect(visitor.mirror.tileAt(7, 2)).toBe(Tile.wall);
  await expect(visitor.ask('pause', { paused: true })).rejects.toThrow('Only a host');
});

test('tokens and identities are in no state, listing or log', async () => {
  const world = await server.createWorld();
  const host = await world.join('host', { identity: IDENTITY });
  await host.ask('list', { listed: true });
  await world.join('builder');
  const shown = JSON.stringify([
    host.state.toJSON(),
    await server.json('api/worlds'),
    await server.json(`api/worlds/${world.id}`),
    server.logged,
  ]);
  expect(shown).toContain(world.id);
  for (const secret of [world.tokens.host, world.tokens.build, IDENTITY]) expect(shown).not.toContain(secret);
});

test('a replaced link and its code stop working for newcomers, and those who came by it keep their role', async () => {
  const world = await server.createWorld();
  const host = await world.join('host');
  await world.join('builder', { identity: IDENTITY });
  const { code } = await host.ask('inviteCode', { role: 'builder' });
  const typed = ` ${code.slice(0, 3)}-${code.slice(3)} `.toLowerCase();
  expect(tokenIn((await server.json(`api/codes/${encodeURIComponent(typed)}`)).link)).toBe(
    world.tokens.build,
  );

  const { build } = await host.ask('replaceLink', { role: 'builder' });
  expect((await server.fetch(`api/codes/${code}`)).status).toBe(404);
  expect((await world.join('builder')).me().role).toBe('watcher');
  expect((await world.join('builder', { identity: IDENTITY })).me().role).toBe('builder');
  expect((await server.join(world.id, { token: tokenIn(build!) })).me().role).toBe('builder');
});

test("a demoted player stays so, even with a builder's link; locking stops builders and not hosts", async () => {
  const world = await server.createWorld();
  const [host, builder] = [await world.join('host'), await world.join('builder')];
  const { person } = (await world.join('builder', { identity: IDENTITY })).me();
  await host.ask('setRole', { person, role: 'watcher' });
  expect((await world.join('builder', { identity: IDENTITY })).me().role).toBe('watcher');
  await host.ask('lock', { locked: true });
  await expect(builder.ask('edit', WALL)).rejects.toThrow('locked');
  await host.ask('edit', WALL);
  await expect(host.ask('setRole', { person: host.me().person, role: 'watcher' })).rejects.toThrow(
    'themselves',
  );
});

test('a removed player is told why and kept out', async () => {
  const world = await server.createWorld();
  const [host, pest] = [await world.join('host'), await world.join('builder', { identity: IDENTITY })];
  const closed = new Promise((resolve) => (pest.onTrouble = resolve));
  await host.ask('remove', { person: pest.me().person, minutes: 10 });
  expect(await closed).toContain(`${FINAL_CLOSE_CODES.removed}. The host has removed you`);
  await expect(world.join('builder', { identity: IDENTITY })).rejects.toThrow('another 10 min');
});

test('chat reaches everyone as one line of text, unless the host has muted its sender', async () => {
  const world = await server.createWorld();
  const [host, guest] = [await world.join('host'), await world.join('watcher', { name: '<img src=x>\n李' })];
  const feed: FeedEntry[] = [];
  host.room.onMessage('feed', (entries: FeedEntry[]) => feed.push(...entries));
  await guest.ask('chat', { text: '=1+1\u001b[2J\u202e' });
  await expect
    .poll(() => feed)
    .toMatchObject([{ kind: 'chat', by: { name: '<img src=x> 李' }, text: '=1+1 [2J' }]);
  await host.ask('mute', { person: guest.me().person, muted: true });
  await expect(guest.ask('chat', { text: 'hello' })).rejects.toThrow('muted');
  await expect(host.ask('chat', { text: 'x'.repeat(281) })).rejects.toThrow('limited to 280 characters');
});

test('a page that connects again leaves no ghost, while a second tab plays beside the first', async () => {
  const world = await server.createWorld();
  const ghost = await world.join('builder', { identity: IDENTITY, page: 'first' });
  const tab = await world.join('builder', { identity: IDENTITY, page: 'second' });
  const again = await world.join('watcher', { identity: IDENTITY, page: 'first' });
  await expect
    .poll(() => [ghost.connected, tab.connected, again.state.players.size])
    .toEqual([false, true, 2]);
  expect(again.me().toJSON()).toMatchObject({
    role: 'builder',
    name: tab.me().name,
    colour: tab.me().colour,
  });
});

test('a join is refused with its cause: another protocol, no such world, or options too large', async () => {
  await expect(server.join('commons', { protocol: 0 })).rejects.toMatchObject({
    code: WRONG_PROTOCOL_STATUS,
    message: expect.stringContaining('Reload'),
  });
  await expect(server.join('nowhere')).rejects.toMatchObject({ code: 404 });
  await expect(server.join('commons', { page: 'x'.repeat(100_000) })).rejects.toThrow('limit of 2048 bytes');
});
