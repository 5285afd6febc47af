import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { TILE_NAMES } from '../../shared/tiles.ts';
import { launchChromium, newVisitor, openGame, startServer, type GameServer } from './browser.ts';

/** Two rooms with a door between them. The hull's top row is y = 3, and its bottom row y = 14. */
export const STATION = {
  name: 'Test station',
  ants: 20,
  settings: { weather: 'clear', lifecycle: false, endlessFood: true },
  map: `
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~############################~~
~~#.........#................#~~
~~#.NN......#................#~~
~~#.NN......#................#~~
~~#.........#................#~~
~~#.........D................#~~
~~#.........#................#~~
~~#.........#................#~~
~~#......FF.#................#~~
~~#......FF.#................#~~
~~#.........#................#~~
~~############################~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~`,
};

/** Drawing in software takes all the processor that it is given, and these tests need few frames. */
export function drawSparingly() {
  const nextFrame = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => Number(setTimeout(() => nextFrame(draw), 150));
  window.cancelAnimationFrame = (timer) => clearTimeout(timer);
}

/** Gives a test file a server and a browser. Every visitor leaves when its test ends. */
export function playground(...serverFlags: string[]) {
  const ground = {
    server: undefined as unknown as GameServer,
    browser: undefined as unknown as Browser,
    async visitor(options?: BrowserContextOptions) {
      const visitor = await newVisitor(ground.browser, options);
      await visitor.addInitScript(drawSparingly);
      return visitor;
    },
    /** A new person, who opens the link. */
    async join(link: string, options?: BrowserContextOptions) {
      return openGame(await ground.visitor(options), link);
    },
    /** A new world, with a new person for each of the links named. */
    async gather(links: ('host' | 'build' | 'watch')[], scenario: object = STATION) {
      const world = await ground.server.createWorld(scenario);
      return { world, pages: await Promise.all(links.map((link) => ground.join(world.links[link]))) };
    },
  };
  beforeAll(async () => {
    [ground.server, ground.browser] = await Promise.all([startServer(...serverFlags), launchChromium()]);
  });
  afterEach(() => Promise.all(ground.browser.contexts().map((visitor) => visitor.close())));
  afterAll(() => Promise.all([ground.browser.close(), ground.server.stop()]));
  return ground;
}

type TilePlace = [x: number, y: number];

/** The middle of a tile, in the window. */
export function screenAt(page: Page, [x, y]: TilePlace) {
  return page.evaluate(([x, y]) => window.antmosphere!.world.camera.toScreen(x + 0.5, y + 0.5), [x, y]);
}

export async function hover(page: Page, tile: TilePlace) {
  const { x, y } = await screenAt(page, tile);
  await page.mouse.move(x, y);
}

/** In one leap, as the fastest hand would. */
export async function drag(
  page: Page,
  from: TilePlace,
  to = from,
  button: 'left' | 'right' | 'middle' = 'left',
) {
  await hover(page, from);
  await page.mouse.down({ button });
  await hover(page, to);
  await page.mouse.up({ button });
}

/** As the server has told this page, without previews. */
export async function tileAt(page: Page, [x, y]: TilePlace) {
  return TILE_NAMES[await page.evaluate(([x, y]) => window.antmosphere!.world.mirror.tileAt(x, y), [x, y])];
}

export function expectTile(page: Page, tile: TilePlace, name: string) {
  return expect.poll(() => tileAt(page, tile), { message: `the tile at ${tile.join()}` }).toBe(name);
}

export function expectText(page: Page, text: string | RegExp) {
  return expect.poll(() => page.locator('body').innerText()).toMatch(text);
}

export function press(page: Page, name: string) {
  return page.getByRole('button', { name, exact: true }).first().click();
}

export function cameraOf(page: Page) {
  return page.evaluate(() => {
    const { x, y, pixelsPerTile } = window.antmosphere!.world.camera;
    return { x, y, pixelsPerTile };
  });
}

export function selfOf(page: Page) {
  return page.evaluate(() => {
    const { name, colour, role, person } = window.antmosphere!.world.me!;
    return { name, colour, role, person };
  });
}

export async function rename(page: Page, name: string) {
  await press(page, 'People');
  await page.getByLabel('Your name').fill(name);
  await press(page, 'Close');
  await expect.poll(async () => (await selfOf(page)).name).toBe(name);
}

/** What the player sees in the middle of a tile. */
export async function colourAt(page: Page, tile: TilePlace) {
  const png = await page.screenshot({ clip: { ...(await screenAt(page, tile)), width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
      pen.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
      return { red, green, blue };
    },
    [...png],
  );
}
