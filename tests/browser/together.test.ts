import { expect, test } from 'vitest';
import {
  cameraOf,
  drag,
  expectNoText,
  expectText,
  expectTile,
  hover,
  playground,
  press,
  rename,
  selfOf,
} from '../support/playground.ts';

const ground = playground();

test('people find, follow and ping each other, and hostile names and chat stay text', async () => {
  const [ada, bob] = (await ground.gather(['build', 'build'])).pages;
  const hostile = '<img src=x>';
  await rename(ada, hostile);
  await rename(bob, 'نملة 蟻 🐜');

  await hover(ada, [24, 6]);
  await expect.poll(() => bob.locator('.cursor').allInnerTexts()).toEqual([hostile]);
  await press(bob, 'People');
  await press(bob, 'Go to');
  expect(await cameraOf(bob)).toMatchObject({ x: expect.closeTo(24.5, 0), y: expect.closeTo(6.5, 0) });
  await press(bob, 'Follow');
  await hover(ada, [8, 10]);
  await expect.poll(async () => (await cameraOf(bob)).x).toBeCloseTo(8.5, 0);
  await press(bob, 'Close');
  await bob.getByRole('img', { name: 'Minimap' }).click();
  expect((await cameraOf(bob)).x).toBeCloseTo(16, 0);
  await expectNoText(bob, 'Following');

  await Promise.all([
    bob.locator('.ping', { hasText: hostile }).waitFor({ state: 'attached' }),
    ada.keyboard.press('g'),
  ]);

  await press(ada, 'Chat');
  await press(bob, 'Chat');
  await bob.getByRole('textbox', { name: 'Message' }).fill('=1+1 <b>bold</b><img src=x>');
  await press(bob, 'Send');
  await expectText(ada, 'نملة 蟻 🐜: =1+1 <b>bold</b><img src=x>');
  for (const page of [ada, bob])
    expect([await page.locator('img[src=x]').count(), page.errors]).toEqual([0, []]);
});

test('charges in two colours go off in one tick, and the feed tells the cost', async () => {
  const { pages } = await ground.gather(['build', 'build']);
  const [ada, bob] = pages;
  for (const page of pages) await page.keyboard.press('9');
  await drag(ada, [20, 8]);
  await expectText(ada, 'A charge goes on a wall');
  await drag(ada, [18, 14]);
  await drag(bob, [29, 6]);
  const colours = () =>
    bob.locator('.charge').evaluateAll((marks) => marks.map((mark) => getComputedStyle(mark).color));
  await expect.poll(async () => new Set(await colours()).size).toBe(2);

  const firstSight = bob.evaluate(() => {
    const { world } = window.antmosphere!;
    const standing = () =>
      [world.mirror.tileAt(18, 14), world.mirror.tileAt(29, 6)].filter(
        (tile) => tile === world.mirror.tileAt(2, 3),
      );
    return new Promise((resolve) => world.onPatch(() => standing().length < 2 && resolve(standing())));
  });
  await Promise.all([bob.getByText('2 charges going off in').waitFor(), press(ada, 'Start the countdown')]);
  expect(await firstSight).toEqual([]);
  await press(bob, 'Chat');
  await expectText(
    bob,
    new RegExp(
      `${(await selfOf(ada)).name} and ${(await selfOf(bob)).name} breached .*: [1-9]\\d+ tiles of air`,
    ),
  );
});

test('undo takes back my stroke, and skips the tiles that another has changed', async () => {
  const [ada, bob] = (await ground.gather(['build', 'build'])).pages;
  await drag(ada, [15, 8], [23, 8]);
  await expectTile(bob, [23, 8], 'wall');
  await press(bob, 'Glass');
  await drag(bob, [19, 8]);
  await expectTile(ada, [19, 8], 'glass');

  await press(ada, 'Undo');
  await expectTile(bob, [15, 8], 'floor');
  await expectTile(bob, [23, 8], 'floor');
  await expectTile(bob, [19, 8], 'glass');
  await press(ada, 'Redo');
  await expectTile(bob, [23, 8], 'wall');
  await expectTile(bob, [19, 8], 'glass');
});

test('a host sets roles, locks, mutes, removes, reverts and tunes', async () => {
  const [host, guest] = (await ground.gather(['host', 'watch'])).pages;
  const flip = (name: string) => host.getByRole('switch', { name }).click();
  await expectText(guest, 'You are watching');
  expect(await guest.getByRole('button', { name: 'Host' }).count()).toBe(0);

  await press(host, 'People');
  await press(host, 'Manage');
  await press(host, 'Builder');
  await press(guest, 'Wall');
  await drag(guest, [16, 8]);
  await expectTile(host, [16, 8], 'wall');
  await flip('Muted');
  await press(guest, 'Chat');
  await guest.getByPlaceholder('The host has muted you').waitFor();

  await press(host, 'Host');
  await flip('Lock building');
  await expectText(guest, 'Building is locked');
  await press(host, 'Rain');
  await host.getByRole('slider', { name: 'Walking speed' }).press('End');
  const nature = () =>
    guest.evaluate(() => [
      window.antmosphere!.world.state.weatherSetting,
      window.antmosphere!.world.state.tuning.get('walkSpeed'),
    ]);
  await expect.poll(nature).toEqual(['rain', 8]);

  await press(host, 'People');
  await press(host, 'Manage');
  await host.getByRole('region', { name: 'People' }).getByRole('button', { name: 'Remove' }).click();
  await press(host, 'Yes, do it');
  await expectText(guest, 'The host has removed you');
  await press(guest, 'Reload');
  await expectText(guest, /for another \d+ min/);

  await host.getByRole('region', { name: 'Gone' }).getByRole('button', { name: 'Revert edits' }).click();
  await press(host, 'Yes, do it');
  await expectTile(host, [16, 8], 'floor');
});
