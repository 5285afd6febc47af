import { decode } from 'fast-png';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { EFFECTS } from '../../client/particles/effects.ts';
import type { WeatherSetting } from '../../shared/sky.ts';
import type { TileName } from '../../shared/tiles.ts';
import { openGame, openPage } from '../support/browser.ts';
import { playground } from '../support/playground.ts';
import { box, roomMap } from '../support/worlds.ts';

const WINDOW = { width: 480, height: 300 };
/** Its vents keep a leak going for as long as a test needs. Space is to its right. */
const STATION = roomMap(20, 25, ['V', box(2, 2, 3, 21)]).replace(/$/gm, '~'.repeat(20));
const HULL = box(19, 11, 1, 3);

const { server, eagerVisitor } = playground();

async function openStation(weather: string, beforeLoad?: () => void) {
  const { links } = await server.createWorld({ map: STATION, settings: { weather } });
  const visitor = await eagerVisitor({ viewport: WINDOW });
  if (beforeLoad) await visitor.addInitScript(beforeLoad);
  const page = await openGame(visitor, links.host);
  await page.evaluate(() => (document.getElementById('panels')!.style.display = 'none'));
  return page;
}

async function paint(page: Page, tile: TileName, shape: ReturnType<typeof box>) {
  const edit = { type: 'paint', tile, shape } as const;
  await page.evaluate((edit) => window.antmosphere!.connection.request('edit', { edit }), edit);
}

/** The effects that have live particles. */
function playing(page: Page) {
  return page.evaluate(() => {
    const { groups } = window.antmosphere!.effects.engine.pool;
    return [...new Set(groups.filter(({ count }) => count > 0).map(({ part }) => part.effect))];
  });
}

/** From 0 to 255, in the space just outside the hull. */
async function brightnessOutside(page: Page) {
  const corner = await page.evaluate(() => window.antmosphere!.world.camera.toScreen(21, 11.5));
  const { data, channels } = decode(await page.screenshot({ clip: { ...corner, width: 60, height: 20 } }));
  const reds = [...data].filter((_, at) => at % channels === 0);
  return reds.reduce((sum, red) => sum + red) / reds.length;
}

/** Headless Chromium never hides a page by itself. */
function setHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

function setContextLost(page: Page, lost: boolean) {
  return page.evaluate(async (lost) => {
    const { gl } = window.antmosphere!.stage.gpu.renderer;
    const kept = window as { loser?: WEBGL_lose_context };
    kept.loser ??= gl.getExtension('WEBGL_lose_context')!;
    await new Promise((resolve) => {
      gl.canvas.addEventListener(lost ? 'webglcontextlost' : 'webglcontextrestored', resolve);
      kept.loser![lost ? 'loseContext' : 'restoreContext']();
    });
  }, lost);
}

test.each([
  ['a hidden tab', setHidden],
  ['a page that lost its WebGL context', setContextLost],
])('%s keeps nothing, comes back current, and draws a breach', async (_, setAway) => {
  const page = await openStation('rain');
  await expect.poll(() => playing(page)).toContain('rain');
  const dark = await brightnessOutside(page);

  await setAway(page, true);
  await paint(page, 'floor', box(19, 0));
  await setWeather(page, 'snow');
  await expect.poll(() => page.evaluate(() => window.antmosphere!.world.state.sky.weather)).toBe('snow');
  expect(await playing(page)).toEqual([]);
  await page.evaluate(() => {
    const { stage, effects } = window.antmosphere!;
    const impacts = effects.engine.pool.groups.filter(({ part }) => part.effect === 'impact');
    stage.onFrame(() => impacts.some(({ count }) => count > 0) && (document.title = 'stale'));
  });
  await setAway(page, false);
  await expect.poll(() => playing(page)).toEqual(['snow']);
  expect(await page.title()).not.toBe('stale');

  const drawCalls = () => page.evaluate(() => window.antmosphere!.stage.stats.drawCalls);
  const callsForSnow = await drawCalls();
  await paint(page, 'floor', HULL);
  await expect.poll(() => brightnessOutside(page)).toBeGreaterThan(dark + 25);
  // Snow already had the call for plain particles. By day there is only the additive one to come.
  expect(await drawCalls()).toBeLessThanOrEqual(callsForSnow + 1);
  expect(page.errors).toEqual([]);
});

/** Puts a meter on whatever reaches the loudspeaker. It holds most of a second, so a slow frame misses no knock. */
function tapLoudspeaker() {
  const connect = Object.getOwnPropertyDescriptor(AudioNode.prototype, 'connect')!;
  Object.defineProperty(AudioNode.prototype, 'connect', {
    value(this: AudioNode, target: AudioNode) {
      if (target instanceof AudioDestinationNode) {
        const meter = new AnalyserNode(this.context, { fftSize: 32_768 });
        Object.assign(window, { meter });
        connect.value.call(this, meter);
      }
      return connect.value.call(this, target);
    },
  });
}

/** The highest level at the loudspeaker over the next `seconds`. */
function peakOver(page: Page, seconds: number) {
  return page.evaluate(async (seconds) => {
    const { meter } = window as unknown as { meter: AnalyserNode };
    const samples = new Float32Array(meter.fftSize);
    const end = meter.context.currentTime + seconds;
    let peak = 0;
    do {
      await new Promise((resolve) => setTimeout(resolve, 20));
      meter.getFloatTimeDomainData(samples);
      peak = Math.max(peak, ...samples.map(Math.abs));
    } while (meter.context.currentTime < end);
    return peak;
  }, seconds);
}

const audioState = (page: Page) => page.evaluate(() => window.antmosphere!.speaker.context?.state);

function setWeather(page: Page, weather: WeatherSetting) {
  const adjustment = { type: 'weather', weather } as const;
  return page.evaluate(
    (adjustment) => window.antmosphere!.connection.request('adjust', { adjustment }),
    adjustment,
  );
}

test('rain patters while it falls, and building or breaking a wall knocks once', async () => {
  const page = await openStation('rain', tapLoudspeaker);
  const peak = () => peakOver(page, 0);
  await page.keyboard.press('x');
  await expect.poll(() => audioState(page)).toBe('running');
  await expect.poll(peak).toSatisfy((level) => level > 0.003 && level < 0.1);
  await setWeather(page, 'clear');
  await expect.poll(peak).toBeLessThan(0.001);

  for (const tile of ['wall', 'floor'] as const) {
    await paint(page, tile, box(3, 12));
    expect(await peakOver(page, 1), tile).toBeGreaterThan(0.01);
    await expect.poll(peak).toBeLessThan(0.001);
  }
  expect(page.errors).toEqual([]);
});

test('a leak is heard after the first gesture, until it is patched, muted or hidden', async () => {
  const page = await openStation('clear', tapLoudspeaker);
  const state = () => audioState(page);
  const peak = () => peakOver(page, 0);
  await page.keyboard.press('x');
  await expect.poll(state).toBe('running');
  expect(await peak()).toBe(0);

  await paint(page, 'floor', HULL);
  // Past the bang, only the hiss is left.
  await page.waitForTimeout(2300);
  await expect.poll(peak).toSatisfy((level) => level > 0.01 && level < 0.4);
  await paint(page, 'wall', HULL);
  await expect.poll(peak).toBeLessThan(0.001);

  await setHidden(page, true);
  await expect.poll(state).toBe('suspended');
  await setHidden(page, false);
  await expect.poll(state).toBe('running');
  await page.evaluate(() => (window.antmosphere!.preferences.muted.value = true));
  await expect.poll(state).toBe('suspended');
  expect(page.errors).toEqual([]);
});

test('the gallery plays every effect beside its name and meaning, and tunes it', async () => {
  const visitor = await eagerVisitor({ viewport: { width: 360, height: 400 } });
  const page = await openPage(visitor, `${server.url}gallery.html`);
  const pictureOf = (name: string) =>
    page.locator(`#${name} canvas`).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL('image/jpeg'));
  for (const [name, { meaning }] of Object.entries(EFFECTS)) {
    const card = page.locator(`#${name}`);
    expect(await card.textContent()).toContain(name + meaning);
    await card.evaluate((element) => element.scrollIntoView());
    const first = await pictureOf(name);
    await expect.poll(async () => (await pictureOf(name)) !== first, { message: name }).toBe(true);
  }

  await page.getByRole('button', { name: 'Pause' }).click();
  await page.locator('#pollen summary').click();
  const density = page.locator('#pollen').getByRole('slider', { name: 'density' });
  const before = await pictureOf('pollen');
  await density.fill('0');
  await expect.poll(async () => (await pictureOf('pollen')) !== before).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(page.errors).toEqual([]);
});
