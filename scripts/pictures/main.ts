// Makes the README's pictures, from the real game in Chromium.
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import type { CreatedWorld } from '../../shared/api.ts';
import { TICK_MS, secondsToTicks } from '../../shared/time.ts';
import { launchChromium } from '../../tests/support/browser.ts';
import { ServerProcess } from '../../tests/support/server-process.ts';
import { encodeGif } from './gif.ts';
import { openStudio } from './studio.ts';

const FOLDER = 'docs/images';

/** The wall of a garden, beside a busy trail. */
const BREACH = { type: 'erase', shape: { kind: 'rect', x: 117, y: 22, width: 4, height: 3 } } as const;

async function stationPicture(browser: Browser, link: string) {
  const studio = await openStudio(browser, link, { width: 1600, height: 960 });
  await studio.aim(80, 52.5, 8.4);
  await studio.run(1);
  await studio.ask('edit', { edit: BREACH });
  await studio.run(1.6);
  await studio.showAsPlayed();
  const picture = await studio.page.screenshot({ type: 'jpeg', quality: 88 });
  await studio.close();
  return picture;
}

async function breachAnimation(browser: Browser, link: string) {
  const studio = await openStudio(browser, link, { width: 640, height: 320 });
  const frames: Uint8Array[] = [];
  const film = async (seconds: number) => {
    for (let tick = secondsToTicks(seconds); tick > 0; tick--) {
      await studio.advance();
      frames.push(await studio.page.screenshot());
    }
  };
  await studio.aim(121, 21, 16);
  await studio.run(0.6);
  await film(0.6);
  await studio.ask('edit', { edit: BREACH });
  await film(2.25);
  await studio.close();
  return encodeGif(frames, TICK_MS);
}

const [server, browser] = await Promise.all([new ServerProcess().start(), launchChromium()]);
try {
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, make] of Object.entries({
    'station.jpg': stationPicture,
    'breach.gif': breachAnimation,
  })) {
    const response = await fetch(`${server.url}api/worlds?scenario=commons&seed=1`, { method: 'POST' });
    const { links }: CreatedWorld = await response.json();
    const picture = await make(browser, links.host);
    writeFileSync(`${FOLDER}/${name}`, picture);
    console.log(`${FOLDER}/${name}: ${Math.round(picture.length / 1000)} kB`);
  }
} finally {
  await Promise.all([browser.close(), server.remove()]);
}
