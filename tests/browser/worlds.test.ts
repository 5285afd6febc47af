import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { INSECURE_HOST, openGame } from '../support/browser.ts';
import {
  arriveAfter,
  cameraOf,
  download,
  drag,
  expectNoText,
  expectText,
  expectTile,
  playground,
  press,
  rename,
  selfOf,
  STATION,
} from '../support/playground.ts';

const ground = playground('--allow-host', INSECURE_HOST);

const seedOf = (page: Page) => page.evaluate(() => window.antmosphere!.world.state.seed);

test('a world is made from a built-in with its seed, listed, found by another, run again and deleted', async () => {
  const { pages } = await ground.gather(['watch', 'watch']);
  const [maker, other] = pages;
  await press(maker, 'Worlds');
  await maker.getByLabel('Seed', { exact: true }).fill('4242');
  await arriveAfter(maker, () => maker.getByRole('button', { name: /^Hull breach/ }).click());
  expect([await seedOf(maker), (await selfOf(maker)).role]).toEqual([4242, 'host']);

  await press(other, 'Worlds');
  const publicWorlds = other.getByRole('region', { name: 'Public worlds' }).getByRole('link');
  await expect.poll(() => publicWorlds.count()).toBe(1);
  await press(other, 'Close');
  await press(maker, 'Host');
  await maker.getByRole('switch', { name: 'List publicly' }).click();
  await maker.getByRole('switch', { name: 'List publicly', checked: true }).waitFor();
  await press(other, 'Worlds');
  await arriveAfter(other, () => publicWorlds.filter({ hasText: /Hull breach1 player/ }).click());
  await expectText(other, 'You are watching');

  await press(other, 'Worlds');
  await expectText(other, /My worlds.*Hull breach.*Test station/is);
  await arriveAfter(other, () => press(other, 'Run again'));
  expect([await seedOf(other), (await selfOf(other)).role]).toEqual([4242, 'host']);
  expect(await other.title()).toBe('Hull breach (copy) · Antmosphere');
  expect(other.url()).not.toBe(maker.url());

  const deleted = await maker.evaluate(() => window.antmosphere!.connection.worldId);
  await press(maker, 'Delete this world');
  await Promise.all([maker.waitForURL(ground.server.url), press(maker, 'Yes, do it')]);
  expect((await fetch(`${ground.server.url}api/worlds/${deleted}`)).status).toBe(404);
});

test('a world downloads as a scenario, which becomes a world when dropped; a bad file names its line', async () => {
  const [page] = (await ground.gather(['build'])).pages;
  const drop = (text: string) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'mine.yaml'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, text);
  await drag(page, [20, 8]);
  await expectTile(page, [20, 8], 'wall');

  await drop('map: |\n  ###\n  #\n  ###\n');
  await expectText(page, /Line 3/);
  const scenario = readFileSync((await download(page, 'As a scenario')).path, 'utf8');
  await arriveAfter(page, () => drop(scenario));
  await expectTile(page, [20, 8], 'wall');
  expect((await selfOf(page)).role).toBe('host');
});

test('on plain HTTP a host copies a link, shows a code that a pupil types, and replaces the link', async () => {
  const { links } = await ground.server.createWorld(STATION);
  const onLan = (link: string) => link.replace('127.0.0.1', INSECURE_HOST);
  const [host, pupil] = await Promise.all([ground.join(onLan(links.host)), ground.join(onLan(links.watch))]);
  expect(await host.evaluate(() => isSecureContext)).toBe(false);

  await press(host, 'Invite');
  await press(host, 'Copy');
  expect(await host.getByRole('img', { name: 'QR code' }).count()).toBe(1);
  await host.getByLabel('Code', { exact: true }).press('Control+v');
  expect(await host.getByLabel('Code', { exact: true }).inputValue()).toBe(onLan(links.build));

  await press(host, 'Code to build');
  await press(pupil, 'Worlds');
  await pupil
    .getByLabel('Code', { exact: true })
    .fill((await host.getByLabel('Class code').innerText()).toLowerCase());
  await arriveAfter(pupil, () => press(pupil, 'Join'));
  await expectText(host, /Join to build.*station\.test:\d+.*Here now: 2/s);
  await host.keyboard.press('Escape');
  await drag(pupil, [16, 8]);
  await expectTile(host, [16, 8], 'wall');

  await press(host, 'Replace this link');
  await press(host, 'Yes, do it');
  await expect.poll(() => host.getByLabel('Link', { exact: true }).inputValue()).not.toBe(onLan(links.build));
  expect([...host.errors, ...pupil.errors]).toEqual([]);
  await Promise.all([host.close(), pupil.close()]);

  // On a line so slow that the notice comes long before the page can show it.
  const latecomer = await ground.visitor();
  await latecomer.route('**/stage-*.js', (route) => sleep(7000).then(() => route.continue()));
  const page = await openGame(latecomer, onLan(links.build));
  await expectText(page, /has been replaced.*You are watching/s);
  await expectNoText(page, 'has been replaced');
});

test('the only player reloads and loses nothing; an invitation from localhost says what to run, or uses the LAN address', async () => {
  const { world, pages } = await ground.gather(['host']);
  const [page] = pages;
  await drag(page, [20, 8]);
  await rename(page, 'Ада');
  await page.keyboard.press('+');
  await page.keyboard.press('ArrowLeft');
  const [self, camera] = [await selfOf(page), await cameraOf(page)];
  expect(page.url()).toBe(world.links.watch);

  await arriveAfter(page, () => page.reload());
  expect([await selfOf(page), await cameraOf(page)]).toEqual([self, camera]);
  expect(await page.evaluate(() => window.antmosphere!.world.state.players.size)).toBe(1);
  await expectTile(page, [20, 8], 'wall');
  await press(page, 'Undo');
  await expectTile(page, [20, 8], 'floor');

  await press(page, 'Invite');
  await expectText(page, /Nobody else can join.*--host 0\.0\.0\.0/s);
  await press(page, 'Close');

  const onTheLan = 'http://192.0.2.7:2567/';
  await page.route('**/api/server', (route) => route.fulfill({ json: { addresses: [onTheLan] } }));
  await press(page, 'Invite');
  expect(await page.getByLabel('Link', { exact: true }).inputValue()).toBe(
    world.links.build.replace(ground.server.url, onTheLan),
  );
});
