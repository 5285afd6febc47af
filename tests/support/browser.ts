import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import {
  chromium,
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type Page,
} from 'playwright-core';

/** Chromium maps this name to loopback. Unlike `localhost`, it is no secure context, and so is like a LAN. */
export const INSECURE_HOST = 'station.test';
/** WebGL runs in software here, so every pixel costs time. */
export const SMALL_WINDOW = { width: 760, height: 480 };

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found =
    process.env.CHROMIUM ??
    folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return found;
}

export function launchChromium(...flags: string[]): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--enable-unsafe-swiftshader', `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`, ...flags],
  });
}

/** A browser profile of its own, and so a person of its own. */
export function newVisitor(browser: Browser, options: BrowserContextOptions = {}): Promise<BrowserContext> {
  return browser.newContext({ viewport: SMALL_WINDOW, ...options });
}

/** `errors` gathers whatever the page logs as an error, or throws. */
export async function openPage(visitor: BrowserContext, url: string): Promise<Page & { errors: string[] }> {
  const page = Object.assign(await visitor.newPage(), { errors: [] as string[] });
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  page.on('pageerror', (error) => page.errors.push(String(error.stack)));
  await page.goto(url);
  return page;
}

/** Resolves once the page has joined its world and has the map. */
export async function untilPlaying(page: Page) {
  // Polled from outside, since the page's security policy forbids the eval that `waitForFunction` needs.
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await page.waitForTimeout(100)) {
    const ready = page.evaluate(() => window.antmosphere?.world.mirror.terrain.revisions.every(Boolean));
    if (await ready.catch(() => false)) return;
  }
  throw new Error(`The page never joined its world: ${await page.innerText('body')}`);
}

export async function openGame(visitor: BrowserContext, url: string) {
  const page = await openPage(visitor, url);
  await untilPlaying(page);
  return page;
}
