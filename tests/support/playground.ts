import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { Links } from '../../shared/api.ts';
import { TILE_NAMES } from '../../shared/tiles.ts';
import { launchChromium, newVisitor, openGame, untilPlaying } from './browser.ts';
import { ServerProcess } from './server-process.ts';

export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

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
function drawSparingly() {
  const nextFrame = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => Number(setTimeout(() => nextFrame(draw), 150));
  window.cancelAnimationFrame = (timer) => clearTimeout(timer);
}

/** Gives a test file a browser. Every visitor leaves when its test ends. */
export function visitors() {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterEach(() => Promise.all(browser.contexts().map((visitor) => visitor.close())));
  afterAll(() => browser.close());
  /** One whose pages draw every frame that they can. */
  const eagerVisitor = (options?: BrowserContextOptions) => newVisitor(browser, options);
  const visitor = async (options?: BrowserContextOptions) => {
    const person = await eagerVisitor(options);
    await person.addInitScript(drawSparingly);
    return person;
  };
  /** A new person, who opens the link. */
  const join = async (link: string, options?: BrowserContextOptions) =>
    openGame(await visitor(options), link);
  return { eagerVisitor, visitor, join };
}

/** Gives a test file a browser and the built server. */
export function playground(...serverFlags: string[]) {
  const server = Object.assign(new ServerProcess(), { flags: serverFlags });
  beforeAll(() => server.start());
  afterAll(() => server.remove());
  const people = visitors();
  /** A new world, with a new person for each of the links named. */
  const gather = async (
    links: (keyof Links)[],
    scenario: object = STATION,
    options?: BrowserContextOptions,
  ) => {
    const world = await server.createWorld(scenario);
    return { world, pages: await Promise.all(links.map((link) => people.join(world.links[link], options))) };
  };
  return { ...people, server, gather };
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

export function expectNoText(page: Page, text: string | RegExp) {
  return expect.poll(() => page.locator('body').innerText()).not.toMatch(text);
}

/** For what leads to another world. */
export async function arriveAfter(page: Page, act: () => Promise<unknown>) {
  await Promise.all([page.waitForEvent('load'), act()]);
  await untilPlaying(page);
}

export async function download(page: Page, link: string) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: link, exact: true }).click(),
  ]);
  return { name: file.suggestedFilename(), path: await file.path() };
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
