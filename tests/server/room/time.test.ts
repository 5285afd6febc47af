import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { FeedEntry } from '../../../shared/replies.ts';
import { Tile } from '../../../shared/tiles.ts';
import { expectInStep } from '../../support/mirror.ts';
import { TestServer } from '../../support/server.ts';
import { box } from '../../support/worlds.ts';

const server = TestServer.forThisFile();

const BREACH = { edit: { type: 'erase', shape: box(6, 1, 3, 1) } } as const;

test('an empty world stands still, and the commons does not', async () => {
  const world = await server.createWorld();
  const commons = await server.running.worlds.open('commons');
  const { tick } = commons.world;
  await expect.poll(() => commons.world.tick).toBeGreaterThan(tick + 3);
  expect(world.session.world.tick).toBe(0);
});

test('while paused, people can build, and the host can take one tick', async () => {
  const world = await server.createWorld();
  const host = await world.join('host');
  await host.ask('pause', { paused: true });
  const { tick } = world.session.world;
  await host.ask('edit', BREACH);
  expect([host.mirror.tileAt(7, 1), host.state.clock.tick]).toEqual([Tile.floor, tick]);
  await host.ask('step', {});
  await expect.poll(() => host.state.clock.tick).toBe(tick + 1);
  await sleep(150);
  expect(world.session.world.tick).toBe(tick + 1);
});

test("the feed says when what a player built makes the world skip one of its scenario's events", async () => {
  const world = await server.createWorld(
    '{ map: ["###", "#D#", "###"], events: [{ at: 5, toggle: [1, 1] }] }',
  );
  const host = await world.join('host');
  await host.ask('edit', { edit: { type: 'paint', tile: 'wall', shape: box(1, 1) } });
  await host.ask('speed', { speed: 8 });
  await expect
    .poll(() => world.session.feed.recent)
    .toMatchObject([{ kind: 'note', text: 'The event at 5 s was skipped. There is no door at 1, 1.' }]);
});

test('the feed says who breached and at what cost; a rewind to its mark brings everything back but the feed', async () => {
  const world = await server.createWorld();
  const [host, ann] = [await world.join('host'), await world.join('builder', { name: 'Ann' })];
  const feed = new Map<number, FeedEntry>();
  host.room.onMessage('feed', (entries: FeedEntry[]) =>
    entries.forEach((entry) => feed.set(entry.id, entry)),
  );
  await host.ask('pause', { paused: true });
  const before = await server.json(`api/worlds/${world.id}`);
  await ann.ask('edit', BREACH);
  expect(await ann.ask('inspectTile', { x: 7, y: 1 })).toMatchObject({ tile: Tile.floor, changedBy: 'Ann' });
  await host.ask('speed', { speed: 8 });
  await host.ask('pause', { paused: false });
  await expect.poll(() => host.state.figures.colonyDeath).not.toBe('');
  await expect
    .poll(() => feed.get(1))
    .toMatchObject({ kind: 'breach', by: [{ name: 'Ann' }], airLost: 48, antsLost: 30 });
  expect((await host.ask('figures', { afterTick: -1 })).at(-1)!.tick).toBeGreaterThan(before.tick);

  await host.ask('pause', { paused: true });
  expect([...host.state.clock.breachTicks]).toEqual([before.tick]);
  await host.ask('rewind', { tick: before.tick });
  expect(await server.json(`api/worlds/${world.id}`)).toEqual(before);
  await expectInStep(ann.mirror, world.session.world);
  await expect.poll(() => [ann.me().canUndo, ann.state.clock.breachTicks.length]).toEqual([false, 0]);
  expect(await ann.ask('figures', { afterTick: before.tick })).toEqual([]);
  expect(await ann.ask('inspectTile', { x: 7, y: 1 })).toMatchObject({
    tile: Tile.wall,
    changedBy: undefined,
  });
  expect(world.session.feed.recent.map(({ kind }) => kind)).toEqual(['breach', 'note']);
});

test("a fork starts at its source's hash for that tick, and its maker is its host", async () => {
  const world = await server.createWorld();
  const host = await world.join('host');
  await host.ask('edit', BREACH);
  await expect.poll(() => host.state.clock.tick).toBeGreaterThan(5);
  await host.ask('pause', { paused: true });
  const { tick, hash } = await server.json(`api/worlds/${world.id}`);
  await host.ask('pause', { paused: false });
  await expect.poll(() => host.state.clock.tick).toBeGreaterThan(tick + 3);

  const fork = await server.createWorld('', `?fork=${world.id}&tick=${tick}`);
  expect(await server.json(`api/worlds/${fork.id}`)).toMatchObject({ tick, hash });
  expect((await fork.join('host')).me().role).toBe('host');
  await expect(host.ask('rewind', { tick: 10 ** 6 })).rejects.toThrow('not reached');
});
