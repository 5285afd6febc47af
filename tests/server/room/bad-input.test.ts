import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { REQUESTS } from '../../../shared/requests.ts';
import { Tile } from '../../../shared/tiles.ts';
import { TestServer } from '../../support/server.ts';
import { box } from '../../support/worlds.ts';

const server = TestServer.forThisFile();

const paint = (shape: unknown, tile = 'wall') => ({ edit: { type: 'paint', tile, shape } });
const stroke = (points: unknown[], size = 1) => ({ kind: 'stroke', points, size });

async function pausedWorld() {
  const world = await server.createWorld();
  const host = await world.join('host');
  await host.ask('pause', { paused: true });
  return { world, host };
}

test.each([
  ['an unknown tile', paint(box(2, 2), 'lava'), /edit\.tile/],
  ['a place that is not a number', paint(box(NaN, 2)), /edit\.shape\.x/],
  ['half a tile', paint(box(2.5, 2)), /edit\.shape\.x/],
  ['no width', paint(box(2, 2, 0)), /edit\.shape\.width/],
  ['too large a rect', paint(box(0, 0, 1000, 1000)), /limited to 16384 tiles/],
  [
    'too long a stroke',
    paint(
      stroke(
        [
          [0, 0],
          [9000, 9000],
        ],
        4,
      ),
    ),
    /limited to 16384 tiles/,
  ],
  ['too many points', paint(stroke(Array.from({ length: 65 }, () => [2, 2]))), /limited to 64 points/],
  ['a door that is not there', { edit: { type: 'toggle', x: 2, y: 2 } }, /door/],
  [
    "the server's own kind of command",
    { edit: { type: 'setTiles', indices: [0], tiles: [99] } },
    /edit\.type/,
  ],
  ['nothing', null, /edit/],
])('an edit with %s is answered with the cause, and changes nothing', async (_, fields, cause) => {
  const { world, host } = await pausedWorld();
  const hash = world.session.world.hash();
  expect(await host.room.request('edit', fields)).toEqual({ refused: expect.stringMatching(cause) });
  expect([world.session.world.hash(), world.session.game.edits, host.connected]).toEqual([hash, 0, true]);
});

test('the longest stroke fits in a message', async () => {
  const { host } = await pausedWorld();
  const points = Array.from({ length: LIMITS.strokePoints }, (_, i) => [i === 0 ? 2 : 10_000 + i, 2]);
  expect(await host.room.request('edit', paint(stroke(points)))).not.toHaveProperty('refused');
  expect(host.mirror.tileAt(9, 2)).toBe(Tile.wall);
});

test.each(['x'.repeat(100), '__proto__', 'edit'])(
  'a bad message of type %s that awaits no reply gets an error all the same',
  async (type) => {
    const { host } = await pausedWorld();
    const cause = new Promise((resolve) => (host.onTrouble = resolve));
    host.room.send(type, {});
    expect(await cause).toMatch(/no such type|edit: /);
    await expect(host.ask('links', {})).resolves.toHaveProperty('watch');
  },
);

test('a client past the rate limit is told so, and one that floods is dropped', async () => {
  const { world, host } = await pausedWorld();
  const flooder = await world.join('watcher');
  const causes = new Set<string>();
  flooder.onTrouble = (cause) => causes.add(cause);
  const send = (count: number) =>
    Array.from({ length: count }, () => flooder.tell('point', { x: 1, y: 1, brush: 1 }));
  send(4 * LIMITS.messagesPerSecond);
  await expect.poll(() => [...causes]).toEqual(['A player is limited to 100 messages a second.']);
  send(20 * LIMITS.messagesPerSecond);
  await expect.poll(() => flooder.connected).toBe(false);
  expect(host.connected).toBe(true);
});

test('any value in any request gets an answer, and never a fault', async () => {
  const world = await server.createWorld();
  const field = fc.constantFrom(
    'x',
    'y',
    'width',
    'height',
    'id',
    'tick',
    'text',
    'name',
    'person',
    'role',
    'speed',
    'afterTick',
  );
  const value = fc.oneof(
    fc.integer({ min: -3, max: 20 }),
    fc.double(),
    fc.string({ maxLength: 8 }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const number = fc.integer({ min: -20, max: 20 });
  const shape = fc.oneof(
    fc.tuple(number, number, number, number).map((rect) => box(...rect)),
    fc.array(fc.tuple(number, number)).map((points) => stroke(points)),
  );
  const type = fc.constantFrom(
    'paint',
    'erase',
    'toggle',
    'air',
    'pump',
    'ants',
    'trail',
    'wipe',
    'probe',
    'revive',
  );
  const edit = fc.record({
    type,
    shape,
    rect: shape,
    x: number,
    y: number,
    atm: number,
    count: number,
    tile: fc.constantFrom('door', 'space', 'nest'),
    trail: fc.constant('food'),
    name: fc.constantFrom('__proto__', 'a'),
  });
  const request = fc.oneof(
    fc.tuple(fc.constantFrom(...Object.keys(REQUESTS)), fc.dictionary(field, value)),
    fc.tuple(fc.constant('edit'), fc.record({ edit })),
  );
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const host = await world.join('host');
    const replies = await Promise.all(
      fc.sample(request, { numRuns: 150, seed }).map(([type, fields]) => host.room.request(type, fields)),
    );
    expect(replies.filter((reply) => !('result' in reply || 'refused' in reply))).toEqual([]);
  }
  expect((await server.fetch(`api/worlds/${world.id}`)).status).toBe(200);
  expect(server.logged.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
});

test('any bytes on a socket harm nobody but their sender', async () => {
  const { world, host } = await pausedWorld();
  const hash = world.session.world.hash();
  const hugeLengths = [
    [0xdb, 255, 255, 255, 255],
    [0xa1, 0x78, 0xdd, 0x7f, 255, 255, 255],
    [0xa1, 0x78, 0xdf, 0x7f, 255, 255, 255],
  ];
  const bodies = [...hugeLengths, ...fc.sample(fc.array(fc.nat(255), { maxLength: 30 }), 20)];
  const frames = [10, 13, 17, 18, 19, 20, 21, 22, 255].flatMap((code) =>
    bodies.map((body) => Uint8Array.of(code, ...body)),
  );
  let vandal = await world.join('builder');
  for (const frame of [new Uint8Array(0), new Uint8Array(LIMITS.messageBytes + 1), ...frames]) {
    vandal.room.connection.send(frame);
    await vandal.room.request('links', {}).catch(async () => (vandal = await world.join('builder')));
  }
  await expect(host.ask('links', {})).resolves.toHaveProperty('host');
  expect(world.session.world.hash()).toBe(hash);
});

test('a world that throws goes back a little and keeps what was built; if it throws again it is paused; others play on', async () => {
  const [world, neighbour] = [await server.createWorld(), await server.createWorld()];
  const [host, bystander] = [await world.join('host'), await neighbour.join('host')];
  await host.ask('edit', { edit: { type: 'paint', tile: 'wall', shape: box(7, 2) } });
  const breakIt = () => Object.assign(world.session.world, { gas: undefined });

  breakIt();
  await expect.poll(() => host.state.clock.rewinds).toBe(1);
  expect(host.state.clock.paused).toBe(false);
  breakIt();
  await expect.poll(() => host.state.warning).toMatch(/paused/);
  expect([host.state.clock.paused, host.mirror.tileAt(7, 2)]).toEqual([true, Tile.wall]);

  const { tick } = bystander.state.clock;
  await expect.poll(() => bystander.state.clock.tick).toBeGreaterThan(tick);
  expect([bystander.state.warning, bystander.state.clock.rewinds]).toEqual(['', 0]);
});
