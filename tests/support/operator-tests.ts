// The operator's commands against a running server, the same on either database.
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Link } from '../../loadtest/link.ts';
import { World } from '../../server/sim/world.ts';
import { readWorldFile } from '../../server/store/world-file.ts';
import { FINAL_CLOSE_CODES } from '../../shared/replies.ts';
import { Tile } from '../../shared/tiles.ts';
import { antmosphere } from './command.ts';
import { ServerProcess } from './server-process.ts';
import type { TestServer } from './server.ts';
import { roomMap } from './worlds.ts';

const wallAt = (x: number, y: number) =>
  ({ edit: { type: 'paint', tile: 'wall', shape: { kind: 'rect', x, y, width: 1, height: 1 } } }) as const;

/** `place` gives the flags for the server's database, and each of `restorePlaces` those for an empty one. */
export function testOperatorCommands(
  server: TestServer,
  place: () => string[],
  restorePlaces: Record<string, (folder: string) => Promise<string[]> | string[]>,
) {
  const cwd = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const attempt = (...args: string[]) => antmosphere([...args, ...place()], { cwd });
  const run = async (...args: string[]) => {
    const { status, stdout, stderr } = await attempt(...args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const publicIds = async () => (await server.json('api/worlds')).map(({ id }: { id: string }) => id);

  test('the list has every world, and a name cannot command the terminal', async () => {
    const name = 'Red\x1b[31m\x9b2J\u202e\nline';
    const { id } = await server.createWorld(JSON.stringify({ name, map: '###' }));
    const [table, json] = await Promise.all([
      run('worlds', 'list'),
      run('worlds', 'list', '--format', 'json'),
    ]);
    expect(table).toMatch(new RegExp(`^${id} +private +no .* Red \\[31m 2J  line$`, 'm'));
    expect(JSON.parse(json)).toContainEqual(expect.objectContaining({ id, name, listing: 'private' }));
    expect(JSON.parse(json)).toContainEqual(expect.objectContaining({ id: 'commons', listing: 'public' }));
    expect(json.trim()).toMatch(/^[ -~]+$/);
  });

  test('an export is the world as it was saved, and overwrites no file', async () => {
    const world = await server.createWorld();
    const host = await world.join('host');
    await host.ask('pause', { paused: true });
    await host.ask('edit', wallAt(7, 2));
    await world.session.saver!.save();
    await run('worlds', 'export', world.links.watch);
    const file = readWorldFile(readFileSync(join(cwd, `${world.id}.antworld`)));
    expect(World.restore(file.world).hash()).toBe(world.session.world.hash());
    expect((await attempt('worlds', 'export', world.id)).stderr).toContain('already exists');
  });

  test('an unlisted world stays so through saves and reloads, whatever its host does, until that is undone', async () => {
    const world = await server.createWorld();
    const host = await world.join('host');
    await host.ask('list', { listed: true });
    expect(await publicIds()).toContain(world.id);
    await run('worlds', 'unlist', world.id);
    await expect.poll(publicIds).not.toContain(world.id);
    await expect(host.ask('list', { listed: true })).rejects.toThrow('operator has unlisted');
    await host.ask('edit', wallAt(7, 2));
    host.close();
    await server.unloadIdle();
    expect(await publicIds()).not.toContain(world.id);
    expect((await server.join(world.id)).state.listed).toBe(false);
    await run('worlds', 'unlist', world.id, '--undo');
    await expect.poll(publicIds).toContain(world.id);
  });

  test.each(['open', 'unloaded'])(
    'a new host link ends the old one and its hosts, in an %s world',
    async (state) => {
      const world = await server.createWorld();
      const identity = 'the former host of this world';
      const former = await world.join('host', { identity });
      if (state === 'unloaded') {
        former.close();
        await server.unloadIdle();
      }
      const issued = await run(
        'worlds',
        'host-link',
        world.id,
        '--public-url',
        'https://example.org/ants',
        '--format',
        'json',
      );
      const { link, token } = JSON.parse(issued);
      expect(link).toBe(`https://example.org/ants/?world=${world.id}#token=${token}`);
      await expect
        .poll(async () => (await server.running.worlds.accessTo(world.id)).roleOf(token))
        .toBe('host');
      const headers = { authorization: `Bearer ${world.tokens.host}` };
      expect((await server.fetch(`api/worlds/${world.id}`, { method: 'DELETE', headers })).status).toBe(403);
      expect((await world.join('host', { identity })).me().role).toBe('builder');
      expect((await world.join('builder')).me().role).toBe('builder');
      expect((await server.join(world.id, { token })).me().role).toBe('host');
    },
  );

  test('a deleted world tells its players, and no save brings it back', async () => {
    const world = await server.createWorld();
    const builder = await world.join('builder');
    const left = new Promise((resolve) => builder.room.onLeave((...why) => resolve(why)));
    const editing = setInterval(() => builder.connected && builder.tell('edit', wallAt(7, 2)), 30);
    await run('worlds', 'delete', world.id);
    expect(await left).toEqual([FINAL_CLOSE_CODES.deleted, expect.stringContaining('deleted this world')]);
    clearInterval(editing);
    expect((await server.fetch(`api/worlds/${world.id}`)).status).toBe(404);
    const again = await Promise.all(
      ['delete', 'unlist', 'export', 'host-link'].map((verb) => attempt('worlds', verb, world.id)),
    );
    for (const { status, stderr } of again)
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: There is no such world.*\n$/)]);
    expect((await attempt('worlds', 'delete', 'commons')).stderr).toContain('cannot be deleted');
  });

  test.each(Object.keys(restorePlaces))('a backup taken under load restores into %s', async (kind) => {
    const SIDE = 64;
    const map = JSON.stringify({ map: roomMap(SIDE, SIDE) });
    const worlds = await Promise.all([1, 2, 3, 4].map(() => server.createWorld(map)));
    const indexOf = (edit: number) => (2 + Math.floor(edit / 60)) * SIDE + 2 + (edit % 60);
    const confirmed = worlds.map(() => 0);
    let isLoaded = true;
    const load = worlds.map(async (world, number) => {
      const link = await world.join('builder');
      for (; isLoaded; confirmed[number]++) {
        const index = indexOf(confirmed[number]);
        await link.ask('edit', wallAt(index % SIDE, Math.floor(index / SIDE)));
      }
    });
    await expect.poll(() => Math.min(...confirmed)).toBeGreaterThan(5);
    const savedBefore = [...confirmed];
    await Promise.all(worlds.map(({ session }) => session.saver!.save()));
    await run('backup', kind).finally(() => (isLoaded = false));
    await Promise.all(load);
    for (const file of ['worlds.db', 'server.key'])
      expect(statSync(join(cwd, kind, file)).mode & 0o777).toBe(0o600);

    const restored = new ServerProcess();
    onTestFinished(() => restored.remove());
    const to = await restorePlaces[kind](restored.data);
    expect(await antmosphere(['restore', kind, ...to], { cwd })).toMatchObject({ status: 0, stderr: '' });
    expect((await antmosphere(['restore', kind, ...to], { cwd })).stderr).toMatch(
      /not empty|already has worlds/,
    );
    restored.place = to;
    await restored.start();
    for (const [number, { id, tokens }] of worlds.entries()) {
      const [{ edits }, { tiles }] = [await restored.reportOf(id), await restored.mapOf(id)];
      expect(edits).toBeGreaterThanOrEqual(savedBefore[number]);
      const walls = Array.from(
        { length: confirmed[number] },
        (_, edit) => tiles[indexOf(edit)] === Tile.wall,
      );
      expect(walls).toEqual(walls.map((_, edit) => edit < edits));
      const host = await Link.open({ url: restored.url, worldId: id, token: tokens.host });
      await host.ask('pause', { paused: true });
      host.close();
    }
  });
}
