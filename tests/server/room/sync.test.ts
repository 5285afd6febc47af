import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { WebSocket } from 'ws';
import type { Link } from '../../../loadtest/link.ts';
import { BACKLOG_BYTES } from '../../../server/room/connection.ts';
import { Tile } from '../../../shared/tiles.ts';
import { WorldState } from '../../../shared/wire/state.ts';
import { expectInStep } from '../../support/mirror.ts';
import { TestServer } from '../../support/server.ts';
import { box, roomMap } from '../../support/worlds.ts';

const server = TestServer.forThisFile();

const socketOf = (link: Link) => (link.room.connection.transport as unknown as { ws: WebSocket }).ws;

test('three clients breach one wall in the same tick, and they, a late joiner and one that stalled for 10 s all end up with the state of the server', async () => {
  const map = roomMap(70, 40, ['N', box(30, 18, 4, 4)], ['F', box(55, 30, 4, 4)], ['V', box(34, 20, 6, 6)]);
  const world = await server.createWorld(JSON.stringify({ ants: 400, map }));
  const [host, stalled, ...builders] = await Promise.all(
    (['host', 'watcher', 'builder', 'builder', 'builder'] as const).map((role) => world.join(role)),
  );
  socketOf(stalled).pause();

  // No turn is taken until all three edits have come.
  const { scheduler } = world.session.services;
  scheduler.stop();
  const replies = [];
  for (const [i, builder] of builders.entries()) {
    const arrival = world.room().waitForNextMessage();
    replies.push(builder.ask('edit', { edit: { type: 'erase', shape: box(10 + i, 0, 2, 1) } }));
    await arrival;
  }
  const { tick } = world.session.world;
  scheduler.start();
  expect([world.session.game.edits, world.session.world.tick - tick]).toEqual([3, 1]);
  await Promise.all(replies);
  for (const { mirror } of builders) {
    expect([9, 10, 13, 14].map((x) => mirror.tileAt(x, 0))).toEqual([
      Tile.wall,
      Tile.floor,
      Tile.floor,
      Tile.wall,
    ]);
  }

  await sleep(10_000);
  const late = await world.join('watcher');
  socketOf(stalled).resume();
  await host.ask('pause', { paused: true });
  expect(world.session.world.gas.airLost).toBeGreaterThan(0);
  for (const { mirror } of [...builders, late, stalled]) await expectInStep(mirror, world.session.world);
});

test('a client with a backlog has its view emptied, and gets fresh keys once it has drained', async () => {
  const world = await server.createWorld();
  const host = await world.join('host');
  const { client, viewer } = world.room().connections.get(host.room.sessionId)!;
  const socket = client.ref as WebSocket;
  const fillBacklogPast = async (bytes: number) => {
    socketOf(host).pause();
    // The kernel takes some megabytes before the server holds any itself.
    while (socket.readyState === socket.OPEN && socket.bufferedAmount <= bytes) {
      client.sendBytes('padding', new Uint8Array(200_000));
      await sleep(5);
    }
  };

  await fillBacklogPast(4 * BACKLOG_BYTES.stalled);
  await expect.poll(() => viewer.stalled).toBe(true);
  const streamCounts = new Set<number>();
  host.onPatch = () => streamCounts.add(host.state.streams.size);
  socketOf(host).resume();
  await host.ask('pause', { paused: true });
  await expectInStep(host.mirror, world.session.world);
  expect(streamCounts).toContain(0);

  await fillBacklogPast(2 * BACKLOG_BYTES.hopeless);
  await expect.poll(() => world.session.players).toBe(0);
});

test('keys far larger than the default buffer arrive whole', async () => {
  const world = await server.createWorld(
    JSON.stringify({ ants: 9000, map: roomMap(30, 30, ['N', box(10, 10, 8, 8)]) }),
  );
  const host = await world.join('host');
  await host.ask('pause', { paused: true });
  await expectInStep(host.mirror, world.session.world);
  expect(host.state.streams.get('ants:0')!.key.length).toBeGreaterThan(32 * 1024);
});

test('at eight times the speed, no delta is lost', async () => {
  const world = await server.createWorld();
  const host = await world.join('host');
  await host.ask('speed', { speed: 8 });
  await expect.poll(() => host.state.clock.tick).toBeGreaterThan(160);
  await host.ask('pause', { paused: true });
  await expectInStep(host.mirror, world.session.world);
});

test('joining by the name of the room leads to the commons, and a client cannot create a room', async () => {
  const room = await server.colyseus.sdk.joinOrCreate('world', {}, WorldState);
  room.onMessage('*', () => {});
  expect(room.roomId).toBe('commons');
  await room.leave();
  await expect(server.colyseus.sdk.create('world')).rejects.toThrow('POST /api/worlds');
});

test("players see each other's pointers, and a player who leaves is gone", async () => {
  const world = await server.createWorld();
  const [ann, bob] = [await world.join('builder', { name: 'Ann' }), await world.join('watcher')];
  ann.tell('point', { x: 3.5, y: 4.25, brush: 2 });
  const annAsSeen = () => bob.state.players.get(ann.room.sessionId)?.toJSON();
  await expect.poll(annAsSeen).toMatchObject({ name: 'Ann', role: 'builder', x: 3.5, y: 4.25, brush: 2 });
  ann.close();
  await expect.poll(annAsSeen).toBeUndefined();
});
