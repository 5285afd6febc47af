import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchChromium, newVisitor, openGame, untilPlaying } from '../support/browser.ts';
import {
  cameraOf,
  drag,
  drawSparingly,
  expectText,
  expectTile,
  press,
  selfOf,
  STATION,
} from '../support/playground.ts';
import { ServerProcess } from '../support/server-process.ts';

const server = new ServerProcess();
let browser: Browser;
beforeAll(async () => void ([browser] = await Promise.all([launchChromium(), server.start()])));
afterEach(() => Promise.all(browser.contexts().map((visitor) => visitor.close())));
afterAll(() => Promise.all([browser.close(), server.remove()]));

async function hostOfNewWorld() {
  const visitor = await newVisitor(browser);
  await visitor.addInitScript(drawSparingly);
  const world = await server.createWorld(STATION);
  return { world, page: await openGame(visitor, world.links.host) };
}

test('an open page reconnects by itself after a restart or a crash, and finds its world intact', async () => {
  const { page } = await hostOfNewWorld();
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
  const { page, world } = await hostOfNewWorld();
  await drag(page, [20, 8]);
  await expectTile(page, [20, 8], 'wall');
  const { tick } = await server.reportOf(world.id);
  await press(page, 'Worlds');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Download the whole world').click(),
  ]);
  expect(download.suggestedFilename()).toBe('Test-station.antworld');
  const file = await download.path();

  await Promise.all([page.waitForEvent('load'), page.locator('input[type=file]').setInputFiles(file)]);
  await expectText(page, /Until somebody edits this world/);
  await untilPlaying(page);
  await expectTile(page, [20, 8], 'wall');
  const copy = await page.evaluate(() => window.antmosphere!.connection.worldId);
  expect(copy).not.toBe(world.id);
  expect((await server.reportOf(copy)).tick).toBeGreaterThanOrEqual(tick);
  expect([(await selfOf(page)).role, page.errors]).toEqual(['host', []]);
});
