import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import {
  arriveAfter,
  cameraOf,
  download,
  drag,
  expectText,
  expectTile,
  playground,
  press,
  selfOf,
} from '../support/playground.ts';

const { server, gather } = playground();

test('an open page reconnects by itself after a restart or a crash, and finds its world intact', async () => {
  const [page] = (await gather(['host'])).pages;
  const before = [await selfOf(page), await cameraOf(page)];
  const isLive = () => page.evaluate(() => window.antmosphere!.connection.status.value.kind === 'live');
  for (const [signal, x, waitMs] of [
    ['SIGTERM', 18, 0],
    ['SIGKILL', 22, 1000],
  ] as const) {
    await drag(page, [x, 8]);
    await expectTile(page, [x, 8], 'wall');
    await sleep(waitMs);
    await server.stop(signal);
    await expectText(page, 'Connection lost');
    await server.start();
    await expect.poll(isLive).toBe(true);
    expect([await selfOf(page), await cameraOf(page)]).toEqual(before);
  }
  // Only the server can take a wall back, so it has both, and whose they are.
  await page.keyboard.press('Control+z');
  await expectTile(page, [22, 8], 'floor');
  await expectTile(page, [18, 8], 'wall');
  await page.keyboard.press('Control+z');
  await expectTile(page, [18, 8], 'floor');
});

test('a whole world is downloaded, and opened again as a world of its own', async () => {
  const { world, pages } = await gather(['host']);
  const [page] = pages;
  await drag(page, [20, 8]);
  await expectTile(page, [20, 8], 'wall');
  const { tick } = await server.reportOf(world.id);
  await press(page, 'Worlds');
  const file = await download(page, 'Download');
  expect(file.name).toBe('Test-station.antworld');

  await arriveAfter(page, () => page.locator('input[type=file]').setInputFiles(file.path));
  await expectText(page, /Until somebody edits this world/);
  await expectTile(page, [20, 8], 'wall');
  const copy = await page.evaluate(() => window.antmosphere!.connection.worldId);
  expect(copy).not.toBe(world.id);
  expect((await server.reportOf(copy)).tick).toBeGreaterThanOrEqual(tick);
  expect([(await selfOf(page)).role, page.errors]).toEqual(['host', []]);
});
