import type { Browser } from 'playwright-core';
import type { Size } from '../../shared/geometry.ts';
import type { Fields, RequestType } from '../../shared/requests.ts';
import { secondsToTicks, TICK_MS } from '../../shared/time.ts';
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

  /** Steps the world by these ticks, and draws one frame. */
  async function advance(ticks = 1) {
    for (let tick = 0; tick < ticks; tick++) await ask('step', {});
    await page.waitForTimeout(PATCH_WAIT_MS);
    // Frames this far apart would otherwise lower the quality.
    await page.evaluate(() => (window.antmosphere!.preferences.activeQuality.value = 'high'));
    await visitor.clock.fastForward(Math.max(1, ticks) * TICK_MS);
  }

  const setPanels = (display: string) =>
    page.evaluate((value) => (document.getElementById('panels')!.style.display = value), display);

  await ask('pause', { paused: true });
  await setPanels('none');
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
    advance,
    /** For time that is not filmed, in longer frames. */
    async run(seconds: number) {
      for (let ticks = secondsToTicks(seconds); ticks > 0; ticks -= 2) await advance(2);
    },
    /** Brings back the panels, as a player sees them. The picture stays still until the next frame. */
    async showAsPlayed() {
      await setPanels('');
      await ask('pause', { paused: false });
      await advance(0);
    },
    close: () => visitor.close(),
  };
}
