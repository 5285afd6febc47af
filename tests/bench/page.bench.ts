// From navigation to the first picture of the whole map, in Chromium with an empty cache, against the built server.
// Ours is `megacolony`. The baseline is the same page on `commons`, which has a seventeenth of the tiles, so the
// ratio says how well opening scales. The extras are the main thread's time in a frame, far off and close up.
import type { Page } from 'playwright-core';
import { median } from 'simple-statistics';
import type { CreatedWorld } from '../../shared/api.ts';
import { launchChromium, newVisitor } from '../support/browser.ts';
import { ServerProcess } from '../support/server-process.ts';
import { box, roomMap } from '../support/worlds.ts';
import type { Benchmark } from './benchmark.ts';

const NEAR_PIXELS_PER_TILE = 24;
/** For the server to send a new view. */
const SETTLING_MS = 500;
const FRAMES = 9;
const POLL_MS = 100;

/** Unlike the built-in worlds, it is one vast room, with no space round it. */
const HALL = {
  ants: 20_000,
  map: roomMap(
    512,
    512,
    ['N', box(248, 248, 16, 16)],
    ['F', box(280, 240, 12, 32)],
    ['P', box(200, 200, 40, 4)],
  ),
};

/** Resolves at the start of the frame after the first that had the whole map. */
async function firstPictureMs(page: Page, link: string) {
  await page.addInitScript(() => {
    let drawn = false;
    requestAnimationFrame(function look() {
      if (drawn) return void performance.mark('picture');
      const game = window.antmosphere;
      drawn = !!game?.stage.stats.drawCalls && game.world.mirror.terrain.revisions.every(Boolean);
      requestAnimationFrame(look);
    });
  });
  await page.goto(link);
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await page.waitForTimeout(POLL_MS)) {
    const ms = await page.evaluate(() => performance.getEntriesByName('picture')[0]?.startTime);
    if (ms) return ms;
  }
  throw new Error(`The page drew nothing: ${await page.innerText('body')}`);
}

async function frameMs(page: Page) {
  await page.waitForTimeout(SETTLING_MS);
  const frames = await page.evaluate(async (count) => {
    const times = [];
    while (times.length < count) {
      await new Promise(requestAnimationFrame);
      times.push(window.antmosphere!.stage.stats.frameMs);
    }
    return times;
  }, FRAMES);
  return median(frames);
}

export default {
  unit: 'ms',
  goal: 0.5,
  rounds: 3,
  async prepare() {
    const [server, browser] = await Promise.all([new ServerProcess().start(), launchChromium()]);
    const megacolony: CreatedWorld = await (
      await server.fetch('api/worlds?scenario=megacolony&seed=1', { method: 'POST' })
    ).json();
    const hall = await server.createWorld(HALL);
    // A report waits for the world to warm up.
    await Promise.all([megacolony, hall].map(({ id }) => server.reportOf(id)));
    const links = { commons: server.url, megacolony: megacolony.links.build, hall: hall.links.build };

    async function visit<T>(measure: (page: Page) => Promise<T>) {
      const visitor = await newVisitor(browser);
      // The compiler that runs this file wraps named functions in a helper, which the page lacks.
      await visitor.addInitScript('globalThis.__name = (named) => named');
      return measure(await visitor.newPage()).finally(() => visitor.close());
    }

    return {
      ours: () => visit((page) => firstPictureMs(page, links.megacolony)),
      baseline: () => visit((page) => firstPictureMs(page, links.commons)),
      async extras() {
        const figures: Record<string, number> = {};
        for (const [name, link] of Object.entries(links)) {
          await visit(async (page) => {
            figures[`${name} first picture ms`] = await firstPictureMs(page, link);
            figures[`${name} far frame ms`] = await frameMs(page);
            await page.evaluate(
              (zoom) => window.antmosphere!.world.camera.zoomTo(zoom),
              NEAR_PIXELS_PER_TILE,
            );
            figures[`${name} near frame ms`] = await frameMs(page);
          });
        }
        return figures;
      },
      async close() {
        await Promise.all([browser.close(), server.remove()]);
      },
    };
  },
} satisfies Benchmark;
