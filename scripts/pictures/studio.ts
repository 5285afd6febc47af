import type { Browser } from 'playwright-core';
import type { Size } from '../../shared/geometry.ts';
import type { Fields, RequestType } from '../../shared/requests.ts';
import { TICK_MS } from '../../shared/time.ts';
import { newVisitor, openGame } from '../../tests/support/browser.ts';

/** Long enough for the server to send what a step or a new view has changed. */
const PATCH_WAIT_MS = 120;

/**
 * Opens a world as its host, and stops both its clock and the page's.
 * Time then moves only by `advance`, so the pictures are smooth however slowly WebGL runs.
 */
export async function openStudio(browser: Browser, hostLink: string, viewport: Size) {
  const visitor = await newVisitor(browser, { viewport });
  await visitor.clock.install();
  const page = await openGame(visitor, hostLink);

  async function ask<T extends RequestType>(type: T, fields: Fields<T>) {
    await page.evaluate(
      async ([type, fields]) => {
        const reply = await window.antmosphere!.connection.request(type, fields as never);
        if ('refused' in reply) throw new Error(reply.refused);
      },
      [type, fields] as [RequestType, unknown],
    );
  }

  await ask('pause', { paused: true });
  await page.evaluate(() => (document.getElementById('panels')!.style.display = 'none'));
  await visitor.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);

  return {
    page,
    ask,
    async aim(x: number, y: number, pixelsPerTile: number) {
      const view = await page.evaluate(
        (wanted) => Object.assign(window.antmosphere!.world.camera, wanted).visible,
        { x, y, pixelsPerTile },
      );
      await ask('look', view);
    },
    /** Steps the world by these ticks, and draws one frame. */
    async advance(ticks = 1) {
      for (let tick = 0; tick < ticks; tick++) await ask('step', {});
      await page.waitForTimeout(PATCH_WAIT_MS);
      // Frames this far apart would otherwise lower the quality.
      await page.evaluate(() => (window.antmosphere!.preferences.activeQuality.value = 'high'));
      await visitor.clock.fastForward(ticks * TICK_MS);
    },
    close: () => visitor.close(),
  };
}
