import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { linkTo } from '../../shared/api.ts';
import { failingNetworkTo } from '../support/failing-network.ts';
import { openGame, openPage, untilPlaying } from '../support/browser.ts';
import {
  colourAt,
  drag,
  expectNoText,
  expectText,
  expectTile,
  hover,
  LAPTOP,
  PHONE,
  playground,
  press,
  screenAt,
  selfOf,
  STATION,
} from '../support/playground.ts';
import { roomMap } from '../support/worlds.ts';

const ground = playground();

const playersSeenBy = (page: Page) => page.evaluate(() => window.antmosphere!.world.state.players.size);

test('the bare address opens the commons on a canvas, and logs no error', async () => {
  const page = await ground.join(ground.server.url);
  await expect.poll(() => page.evaluate(() => window.antmosphere!.stage.ants.count)).toBeGreaterThan(500);
  await expectText(page, 'Right-drag across the hull');
  expect(await page.locator('#stage canvas').isVisible()).toBe(true);
  expect((await selfOf(page)).role).toBe('builder');

  await press(page, 'View');
  await page.getByRole('switch', { name: 'Performance figures' }).click();
  await expectText(page, /Draw calls\s+[1-9].*Bandwidth\s+[\d.]+ kB\/s.*Weather\s+[\d,]+ \/ 2,000/s);
  expect(page.errors).toEqual([]);
});

test('one page removes a hull wall, and another sees the hole and its overlay turn from green to blue', async () => {
  const { pages } = await ground.gather(['build', 'watch']);
  const [builder, watcher] = pages;
  const hueInRoom = async () => {
    const colour = await colourAt(watcher, [16, 11]);
    return Object.entries(colour).sort(([, a], [, b]) => b - a)[0][0];
  };
  await watcher.keyboard.press('F3');
  await expectText(watcher, 'Vacuum');
  await expect.poll(hueInRoom).toBe('green');

  await drag(builder, [20, 12], [20, 15], 'right');
  await expectTile(watcher, [20, 14], 'floor');
  await expectTile(watcher, [20, 15], 'space');
  await expect.poll(hueInRoom).toBe('blue');
  await expectNoText(builder, 'across the hull');
  expect([...builder.errors, ...watcher.errors]).toEqual([]);
});

test('two tabs of one browser play side by side', async () => {
  const { world, pages } = await ground.gather(['build']);
  const [first, second] = [pages[0], await openGame(pages[0].context(), world.links.build)];
  await drag(first, [16, 8]);
  await drag(second, [22, 8]);
  await expectTile(second, [16, 8], 'wall');
  await expectTile(first, [22, 8], 'wall');
  await hover(second, [20, 10]);
  await expect.poll(() => first.locator('.cursor').allInnerTexts()).toContain((await selfOf(second)).name);
  expect(await playersSeenBy(first)).toBe(2);
});

test('a lost connection is said plainly, and the page comes back as the same player with no ghost', async () => {
  const network = await failingNetworkTo(ground.server.url);
  const { id, tokens } = await ground.server.createWorld(STATION);
  const page = await ground.join(network.url + linkTo(id, tokens.build));
  const before = await selfOf(page);

  network.fail();
  await expectText(page, 'Connection lost');
  await drag(page, [16, 8]);
  await expectText(page, 'nothing was changed');

  network.recover();
  await expectNoText(page, 'Connection lost');
  await drag(page, [22, 8]);
  await expectTile(page, [22, 8], 'wall');
  await expectTile(page, [16, 8], 'floor');
  await expect.poll(() => page.evaluate(() => window.antmosphere!.world.previews.pending.size)).toBe(0);
  expect(await selfOf(page)).toEqual(before);
  expect(await playersSeenBy(page)).toBe(1);
});

test('missing WebGL, a missing world and another protocol are each said plainly', async () => {
  const withoutWebGl = await ground.visitor();
  await withoutWebGl.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = new Proxy(
      Reflect.get(HTMLCanvasElement.prototype, 'getContext'),
      {
        apply: (getContext, canvas, [kind, options]) =>
          kind === '2d' ? getContext.call(canvas, kind, options) : null,
      },
    );
  });
  await expectText(await openPage(withoutWebGl, ground.server.url), /WebGL/);

  const visitor = await ground.visitor();
  await expectText(
    await openPage(visitor, `${ground.server.url}?world=nowhere`),
    /no .*world.*Go to the commons/is,
  );

  await visitor.route('**/matchmake/**', (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), protocol: 0 } }),
  );
  const outdated = await openPage(visitor, (await ground.server.createWorld(STATION)).links.watch);
  await expectText(outdated, 'Reload the page');
  await visitor.unrouteAll();
  await press(outdated, 'Reload');
  await untilPlaying(outdated);
});

test('a dead colony is explained, and a builder starts a new one', async () => {
  const swallowed = { ...STATION, events: [{ at: 1, paint: 'space', rect: [3, 4, 9, 10] }] };
  const { pages } = await ground.gather(['build'], swallowed);
  const [page] = pages;
  await expectText(page, 'The colony has died. Its ants were blown into space.');
  await press(page, 'Start a new colony');
  await expect
    .poll(() => page.evaluate(() => window.antmosphere!.world.state.figures.ants))
    .toBeGreaterThan(0);
  await expectNoText(page, 'The colony has died');
});

test.each([
  ['laptop', LAPTOP],
  ['phone', PHONE],
])(
  'on a %s the whole station stays clear of the hint and the panels, until the player moves the view',
  async (_, device) => {
    const description = 'Open one door at a time. '.repeat(device === LAPTOP ? 8 : 1).trim();
    const [page] = (await ground.gather(['host'], { map: roomMap(32, 16), description }, device)).pages;
    const covering = async () => {
      const [from, to] = [await screenAt(page, [-0.5, -0.5]), await screenAt(page, [31.5, 15.5])];
      const panels = await page.locator('.top, .banner, .dock, .drawer').all();
      const boxes = await Promise.all(panels.map(async (panel) => (await panel.boundingBox())!));
      return boxes.filter(
        ({ x, y, width, height }) => x < to.x && from.x < x + width && y < to.y && from.y < y + height,
      );
    };
    await expectText(page, description);
    await expect.poll(covering).toEqual([]);
    await press(page, 'Host');
    await expectText(page, 'Lock building');
    await expect.poll(covering).toEqual([]);
    await press(page, 'Close');
    await page.setViewportSize({ width: device.viewport.height, height: device.viewport.width });
    await expect
      .poll(async () => (await screenAt(page, [15.5, 0])).x)
      .toBeCloseTo(device.viewport.height / 2);

    await page.keyboard.press('+');
    const chosen = await screenAt(page, [0, 0]);
    await press(page, 'Host');
    await expectText(page, 'Lock building');
    expect(await screenAt(page, [0, 0])).toEqual(chosen);
  },
);
