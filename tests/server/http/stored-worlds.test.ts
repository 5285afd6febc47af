import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { UNLOAD_AFTER_MS } from '../../../server/session/worlds.ts';
import { unpack } from '../../../server/store/save-format.ts';
import type { CreatedWorld, WorldListing } from '../../../shared/api.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { withSaveVersion } from '../../support/saves.ts';
import { SMALL_STATION, TestServer } from '../../support/server.ts';
import { box } from '../../support/worlds.ts';

const server = TestServer.forThisFile();

const upload = (body: Uint8Array, type = 'application/octet-stream') =>
  server.fetch('api/worlds', { method: 'POST', headers: { 'content-type': type }, body: Buffer.from(body) });
const download = async (id: string) =>
  new Uint8Array(await (await server.fetch(`api/worlds/${id}/file`)).arrayBuffer());
const isLoaded = (id: string) => server.running.worlds.sessions.some((session) => session.id === id);

test('a world file is not compressed a second time', async () => {
  const { headers } = await server.fetch('api/worlds/commons/file');
  expect([Number(headers.get('content-length')) > 1024, headers.get('content-encoding')]).toEqual([
    true,
    null,
  ]);
});

test('a downloaded world uploads as the same world, with nothing of its people or its links', async () => {
  const world = await server.createWorld();
  const host = await world.join('host', { name: 'Ms Okafor' });
  await host.ask('pause', { paused: true });
  await host.ask('edit', { edit: { type: 'paint', tile: 'wall', shape: box(7, 2) } });
  const file = await download(world.id);
  const content = JSON.stringify(unpack(file).value);
  for (const secret of [world.id, world.tokens.host, world.tokens.build, 'Okafor', host.me().person])
    expect(content).not.toContain(secret);

  const copy: CreatedWorld = await (await upload(file)).json();
  expect(copy.expiry).toContain(`${LIMITS.uneditedWorldDays} days`);
  expect(await server.json(`api/worlds/${copy.id}`)).toMatchObject({
    hash: world.session.world.hash(),
    edits: 0,
  });
});

test('what is wrong with an upload is named, and a scenario may be sent the same way', async () => {
  const file = await download('commons');
  const answerTo = async (response: Response) => `${response.status} ${(await response.json()).error}`;
  expect(await answerTo(await upload(file.subarray(0, 100)))).toMatch(/^400 .*damaged/);
  expect(await answerTo(await upload(withSaveVersion(file, 3)))).toMatch(/^422 .*save version 3/);
  expect(await answerTo(await upload(file, 'text/plain'))).toMatch(/^415 .*octet-stream/);
  expect(await answerTo(await upload(new Uint8Array(LIMITS.worldFileBytes + 1)))).toMatch(/^413 .*limit/);
  expect((await upload(Buffer.from(`\uFEFF${SMALL_STATION}`))).status).toBe(201);
});

test('large files that are still arriving share a budget of memory, which small ones do not wait for', async () => {
  const headers = { 'content-type': 'application/octet-stream', 'content-length': LIMITS.worldFileBytes };
  const slow = Array.from({ length: LIMITS.uploadingBytes / LIMITS.worldFileBytes + 1 }, () =>
    request(`${server.url}api/worlds`, { method: 'POST', headers }).on('error', () => {}),
  );
  for (const sender of slow) sender.write('.');
  const [refusal] = await Promise.any(slow.map((sender) => once(sender, 'response')));
  expect(await text(refusal)).toMatch('256 MB of files at a time');
  expect((await upload(await download('commons'))).status).toBe(201);
  for (const sender of slow) sender.destroy();
  await expect.poll(async () => (await upload(new Uint8Array(LIMITS.scenarioBytes + 1))).status).toBe(413);
});

test('an unloaded world is listed and deleted without waking, and wakes when somebody joins', async () => {
  const [listed, unlisted] = [await server.createWorld(), await server.createWorld()];
  const host = await listed.join('host');
  await host.ask('list', { listed: true });
  host.close();
  const asked = `api/worlds?ids=${listed.id},${unlisted.id},nothing`;
  await expect.poll(() => listed.session.players).toBe(0);
  const byId = (listings: WorldListing[]) => new Map(listings.map((listing) => [listing.id, listing]));
  const before = byId(await server.json(asked));
  server.running.worlds.tend(performance.now() + UNLOAD_AFTER_MS);
  await expect.poll(() => isLoaded(listed.id) || isLoaded(unlisted.id)).toBe(false);

  expect(byId(await server.json(asked))).toEqual(before);
  expect([...byId(await server.json('api/worlds')).keys()]).toEqual(['commons', listed.id]);
  const deletion = (token: string) =>
    server.fetch(`api/worlds/${unlisted.id}`, {
      method: 'DELETE',
      headers: { authorization: `Bearer ${token}` },
    });
  expect((await deletion(unlisted.tokens.build)).status).toBe(403);
  expect(isLoaded(listed.id) || isLoaded(unlisted.id)).toBe(false);
  expect((await deletion(unlisted.tokens.host)).status).toBe(204);
  expect((await server.fetch(`api/worlds/${unlisted.id}`)).status).toBe(404);
  expect((await listed.join('builder')).me().role).toBe('builder');
});
