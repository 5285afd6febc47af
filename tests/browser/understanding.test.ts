import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  arriveAfter,
  cameraOf,
  download,
  drag,
  expectText,
  expectTile,
  hover,
  playground,
  press,
  rename,
  selfOf,
  STATION,
} from '../support/playground.ts';

const ground = playground();

const tickOf = (page: Page) => page.evaluate(() => window.antmosphere!.world.state.clock.tick);

test('a host pauses, steps, speeds up and rewinds to before a breach; a watcher forks', async () => {
  const [host, watcher] = (await ground.gather(['host', 'watch'])).pages;
  await press(host, 'Pause');
  await expectText(watcher, 'Paused');
  const paused = await tickOf(watcher);
  await host.keyboard.press('.');
  await expect.poll(() => tickOf(watcher)).toBe(paused + 1);
  await drag(host, [16, 12], [16, 15], 'right');
  await expectTile(watcher, [16, 14], 'floor');
  expect(await tickOf(watcher)).toBe(paused + 1);

  await press(host, 'Time');
  await press(host, '4×');
  await press(host, 'Resume');
  await expect.poll(() => tickOf(watcher)).toBeGreaterThan(paused + 60);
  await press(host, 'Pause');

  await press(watcher, 'Time');
  expect(await watcher.getByRole('button', { name: 'Rewind' }).count()).toBe(0);
  await host.getByRole('button', { name: /Just before the breach/ }).click();
  await press(host, 'Rewind everybody to here');
  await press(host, 'Yes, do it');
  await expectTile(watcher, [16, 14], 'wall');
  const rewound = await tickOf(watcher);
  expect(rewound).toBeLessThanOrEqual(paused);

  await arriveAfter(watcher, () => press(watcher, 'Fork into a world of my own'));
  expect((await selfOf(watcher)).role).toBe('host');
  expect(await tickOf(watcher)).toBeGreaterThanOrEqual(rewound);
  await drag(watcher, [20, 8]);
  await expectTile(watcher, [20, 8], 'wall');
  await expectTile(host, [20, 8], 'floor');
});

test('tiles and ants are inspected, and probes are drawn, charted and exported', async () => {
  const [host, watcher] = (
    await ground.gather(['host', 'watch'], { ...STATION, probes: { '=1+1': [3, 4, 9, 10] } })
  ).pages;
  await rename(host, '<img src=x>');
  await drag(host, [20, 8]);
  await hover(watcher, [20, 8]);
  await expectText(watcher, /Wall 20, 8.*Changed by\s+<img src=x>/s);
  expect(await watcher.getByRole('region', { name: 'Tile' }).innerText()).not.toContain('atm');
  await hover(watcher, [16, 6]);
  await expectText(watcher, /Pressure\s+1\.0\d atm/);

  await press(host, 'Charts');
  await press(host, 'Draw a probe');
  await drag(host, [5, 9], [10, 12]);
  await expect.poll(() => watcher.locator('.probe').allInnerTexts()).toEqual(['=1+1', 'Probe 1']);
  await expectText(host, /Population\s+Ants\s+20.*Deaths.*Pressure in probes.*Probe 1\s+1\b/is);
  const csv = readFileSync((await download(host, 'Download as CSV')).path, 'utf8');
  expect(csv).toContain('Probe 1.pressure');
  expect(csv).not.toMatch(/(^|,)"?=1\+1/m);

  await press(host, 'Pause');
  await expectText(watcher, 'Paused');
  const ant = await watcher.evaluate(() => {
    const { ants } = window.antmosphere!.stage;
    return ants.placeOf(ants.nearest(8, 8, 20)!)!;
  });
  await drag(watcher, [ant.x - 0.5, ant.y - 0.5]);
  await expectText(watcher, /(Ant|Scout) \d+.*Breath.*Heading\s+1\.00/s);
  await expect.poll(() => watcher.locator('.steering path').count()).toBeGreaterThan(0);
  await press(host, 'Resume');
  await expect.poll(async () => (await cameraOf(watcher)).x).toBeLessThan(12);
  expect([...host.errors, ...watcher.errors]).toEqual([]);
});

test('axe finds no fault in any panel', async () => {
  const [host] = (await ground.gather(['host', 'build'])).pages;
  await host.evaluate(axe.source);
  const faults = () =>
    host.evaluate(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    });
  await host.keyboard.press('p');
  await drag(host, [16, 12], [16, 15], 'right');
  await hover(host, [16, 8]);
  await expectText(host, 'Home trail');
  expect(await faults()).toEqual([]);
  const panels = {
    Worlds: 'Hull breach',
    People: 'Your name',
    Chat: 'breached',
    Charts: /Population/i,
    Time: 'Pick a moment',
    View: 'Colour-blind',
    Host: 'Lock building',
    Help: 'Gallery',
    Invite: 'Copy',
    'All tools': 'Firelock',
  };
  for (const [panel, content] of Object.entries(panels)) {
    await press(host, panel);
    await expectText(host, content);
    expect(await faults(), panel).toEqual([]);
    await host.keyboard.press('Escape');
  }
  await press(host, 'Invite');
  await press(host, 'Code to watch');
  await expectText(host, 'Join to watch');
  expect(await faults()).toEqual([]);
});
