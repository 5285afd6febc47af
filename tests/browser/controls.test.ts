import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Tile } from '../../shared/tiles.ts';
import {
  cameraOf,
  drag,
  expectText,
  expectTile,
  hover,
  PHONE,
  playground,
  press,
  screenAt,
  STATION,
  tileAt,
} from '../support/playground.ts';
import { roomMap } from '../support/worlds.ts';

const ground = playground();

async function holding(page: Page, keys: string[], act: () => Promise<void>) {
  for (const key of keys) await page.keyboard.down(key);
  await act();
  for (const key of keys) await page.keyboard.up(key);
}

test('the mouse builds with every shape, turns fans, works doors and picks tiles', async () => {
  const [page] = (await ground.gather(['build'])).pages;
  await page.keyboard.press('[');

  await drag(page, [14, 5], [27, 5]);
  for (let x = 27; x >= 14; x--) await expectTile(page, [x, 5], 'wall');
  await expectTile(page, [14, 6], 'floor');

  await page.keyboard.press('4');
  await holding(page, ['Shift'], async () => {
    await hover(page, [14, 7]);
    await page.mouse.down();
    await hover(page, [16, 12]);
    await hover(page, [18, 7]);
    await page.mouse.up();
  });
  await expectTile(page, [16, 7], 'glass');
  await expectTile(page, [16, 12], 'floor');

  await holding(page, ['Alt'], () => drag(page, [14, 9], [16, 11]));
  await holding(page, ['Alt', 'Shift'], () => drag(page, [18, 9], [20, 11]));
  await expectTile(page, [20, 11], 'glass');
  expect([await tileAt(page, [15, 10]), await tileAt(page, [19, 10])]).toEqual(['glass', 'floor']);

  await page.keyboard.press('5');
  await page.keyboard.press('r');
  await press(page, 'Turn the fan');
  await drag(page, [22, 8]);
  await expectTile(page, [22, 8], 'fanLeft');

  await drag(page, [12, 8]);
  await expectTile(page, [12, 8], 'openDoor');
  await drag(page, [9, 11], [9, 11], 'middle');
  await drag(page, [22, 10]);
  await expectTile(page, [22, 10], 'food');
  expect(page.errors).toEqual([]);
});

test('a vast rectangle is applied whole and undone whole, and one too vast to undo is refused', async () => {
  const [page] = (await ground.gather(['build'], { map: roomMap(700, 600) })).pages;
  const panes = () =>
    page.evaluate(
      (glass) =>
        window.antmosphere!.world.mirror.terrain.planes.tiles.filter((tile) => tile === glass).length,
      Tile.glass,
    );
  await page.keyboard.press('4');
  await holding(page, ['Alt'], () => drag(page, [2, 2], [697, 597]));
  await expectText(page, 'One drag is limited to 400,000 tiles');

  await holding(page, ['Alt'], () => drag(page, [100, 100], [499, 399]));
  await expect.poll(panes).toBe(400 * 300);
  await press(page, 'Undo');
  await expect.poll(panes).toBe(0);
});

test('tools add ants, move air, and lay and wipe trails', async () => {
  const [page] = (await ground.gather(['build'], { ...STATION, ants: 0 })).pages;
  const choose = async (name: string) => {
    await press(page, 'All tools');
    await page
      .getByRole('region', { name: 'All tools' })
      .getByRole('button', { name: new RegExp(`^${name}`) })
      .click();
  };
  const air = () => page.evaluate(() => window.antmosphere!.world.state.figures.air);
  const before = await air();
  await choose('Add air');
  await drag(page, [16, 8], [22, 8]);
  await expect.poll(air).toBeGreaterThan(before + 3);
  const pumped = await air();
  await drag(page, [16, 11], [22, 11], 'right');
  await expect.poll(air).toBeLessThan(pumped - 3);

  await choose('Home trail');
  await drag(page, [16, 8], [22, 8]);
  await expectText(page, /Home trail\s+\d/);
  await drag(page, [16, 8], [22, 8], 'right');
  await expectText(page, /Home trail\s+None/);

  await choose('Ants');
  await drag(page, [20, 8]);
  await expect
    .poll(() => page.evaluate(() => window.antmosphere!.world.state.figures.ants))
    .toBeGreaterThan(0);
});

test('a wheel zooms about the pointer, a trackpad scrolls and pinches, and the middle button drags', async () => {
  const [page] = (await ground.gather(['watch'])).pages;
  const scroll = async (x: number, y: number) => {
    const before = await cameraOf(page);
    await page.waitForTimeout(300);
    await page.mouse.wheel(x, y);
    await expect.poll(() => cameraOf(page)).not.toEqual(before);
    const after = await cameraOf(page);
    return {
      zoom: after.pixelsPerTile / before.pixelsPerTile,
      moved: [after.x - before.x, after.y - before.y],
    };
  };
  const pointer = await screenAt(page, [20, 8]);
  await hover(page, [20, 8]);
  expect((await scroll(0, -100)).zoom).toBeGreaterThan(1);
  expect(await screenAt(page, [20, 8])).toEqual({
    x: expect.closeTo(pointer.x, 0),
    y: expect.closeTo(pointer.y, 0),
  });

  const { pixelsPerTile } = await cameraOf(page);
  expect(await scroll(6, -9)).toEqual({
    zoom: 1,
    moved: [expect.closeTo(6 / pixelsPerTile), expect.closeTo(-9 / pixelsPerTile)],
  });
  await holding(page, ['Control'], async () => expect((await scroll(0, 8)).zoom).toBeLessThan(1));

  const target = await screenAt(page, [16, 10]);
  await drag(page, [20, 8], [16, 10], 'middle');
  expect(await screenAt(page, [20, 8])).toEqual({
    x: expect.closeTo(target.x, 0),
    y: expect.closeTo(target.y, 0),
  });
});

test('a keyboard alone builds, removes, undoes and chats, and typing triggers no tool', async () => {
  const [page] = (await ground.gather(['host'])).pages;
  const keys = async (...presses: string[]) => {
    for (const key of presses) await page.keyboard.press(key);
  };
  const crosshair = async (): Promise<[number, number]> => {
    const { x, y } = await cameraOf(page);
    return [Math.floor(x), Math.floor(y)];
  };
  await keys('Tab', '[', 'ArrowRight', 'w', 'Enter');
  const [x, y] = await crosshair();
  await expectTile(page, [x, y], 'wall');
  await keys('Delete');
  await expectTile(page, [x, y], 'floor');
  await holding(page, ['Enter'], () => keys('d', 'd'));
  await expectTile(page, [x + 2, y], 'wall');
  await keys('Control+z');
  await expectTile(page, [x + 1, y], 'floor');
  await keys('Control+Shift+z');
  await expectTile(page, [x + 1, y], 'wall');

  const before = await cameraOf(page);
  await keys('c');
  await page.keyboard.type('was 2 p. ');
  await keys('Enter', 'Escape');
  await expect
    .poll(() => page.evaluate(() => window.antmosphere!.connection.inbox.feed.value.at(-1)))
    .toMatchObject({ text: 'was 2 p.' });
  expect(await cameraOf(page)).toEqual(before);
  expect(await page.locator('body').innerText()).not.toMatch(/Paused|Vacuum|Clears whatever/);

  await keys('Space');
  await expectText(page, 'Paused');
  await keys('?');
  await expectText(page, 'Pressure overlay');
});

test('a panel that hands the keys back to the world shows no crosshair', async () => {
  const [page] = (await ground.gather(['build'])).pages;
  await drag(page, [16, 8]);
  await page.keyboard.press('c');
  await page.getByRole('textbox', { name: 'Message' }).hover();
  await page.keyboard.press('Escape');
  await expect.poll(() => page.evaluate(() => document.activeElement!.id)).toBe('stage');
  expect(await page.evaluate(() => window.antmosphere!.attention.aim.value)).toBeUndefined();
});

test('a finger that lands beside a thin wall puts its charge on the wall, and takes it back', async () => {
  const [page] = (await ground.gather(['build'], { map: roomMap(160, 96) }, PHONE)).pages;
  const charges = () =>
    page.evaluate(() => [...window.antmosphere!.world.state.charges.values()].map(({ x, y }) => [x, y]));
  const tap = async (tile: [number, number]) => {
    const { x, y } = await screenAt(page, tile);
    await page.touchscreen.tap(x, y);
  };
  await page.getByRole('button', { name: 'Charge' }).tap();
  await tap([40, 4]);
  await expect.poll(charges).toEqual([[40, 0]]);
  await tap([41, 1]);
  await expect.poll(charges).toEqual([]);
});

test('on a phone one finger builds, a second cancels and pinches, and a long press inspects', async () => {
  const [page] = (await ground.gather(['host'], STATION, PHONE)).pages;
  const screen = await page.context().newCDPSession(page);
  const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ...tiles: [number, number][]) => {
    const places = await Promise.all(tiles.map((tile) => screenAt(page, tile)));
    await screen.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: places.map((place, id) => ({ ...place, id })),
    });
  };

  await touch('touchStart', [12, 8]);
  await expectText(page, /Door 12, 8.*open or shut/s);
  await touch('touchEnd');

  const before = await cameraOf(page);
  await Promise.all([touch('touchStart', [15, 6]), touch('touchMove', [18, 6])]);
  await touch('touchStart', [18, 6], [22, 6]);
  await touch('touchMove', [17, 6], [23, 6]);
  await touch('touchEnd');
  await expect
    .poll(async () => (await cameraOf(page)).pixelsPerTile)
    .toBeCloseTo(before.pixelsPerTile * 1.5, 0);

  await Promise.all([touch('touchStart', [15, 10]), touch('touchMove', [22, 10])]);
  await touch('touchEnd');
  await expectTile(page, [19, 10], 'wall');
  expect([await tileAt(page, [16, 6]), await tileAt(page, [12, 8])]).toEqual(['floor', 'door']);
  await page.getByRole('button', { name: 'Undo' }).tap();
  await expectTile(page, [19, 10], 'floor');

  const outOfReach = await page
    .locator('.hud button:visible:not(.quick-tools *)')
    .evaluateAll((buttons) =>
      buttons
        .filter((button) => button.getBoundingClientRect().right > innerWidth)
        .map((button) => button.ariaLabel),
    );
  expect(outOfReach).toEqual([]);
  const covered = await page
    .locator('.hud :is(.top, .dock, .navigator)')
    .evaluateAll((panels) =>
      panels.reduce(
        (area, panel) => area + (panel.clientWidth * panel.clientHeight) / innerWidth / innerHeight,
        0,
      ),
    );
  expect(covered).toBeLessThan(1 / 3);
  expect(page.errors).toEqual([]);
});
