import { expect, test } from 'vitest';
import { FEATURES } from '../../shared/features.ts';
import {
  arriveAfter,
  download,
  drag,
  expectNoText,
  expectText,
  expectTile,
  playground,
  press,
} from '../support/playground.ts';

const { server, gather, join } = playground();

async function restartWith(...flags: string[]) {
  await server.stop('SIGTERM');
  server.flags = flags;
  await server.start();
}

test('an open page drops what the operator has turned off, and says why', async () => {
  const [host] = (await gather(['host'])).pages;
  await press(host, 'Host');
  await expectText(host, 'List publicly');
  await restartWith('--chat', 'off', '--listing', 'off', '--creation', 'off');
  await expectNoText(host, 'List publicly');

  await press(host, 'Chat');
  await expectText(host, FEATURES.chat);
  expect(await host.getByRole('textbox').count()).toBe(0);
  await press(host, 'Time');
  await expectText(host, 'Pick a moment');
  await expectNoText(host, 'Fork');
  await press(host, 'Worlds');
  await expectText(host, FEATURES.creation);
  await expectNoText(host, /Run again|Open a file/);
});

test('a far reset is told once and then under Worlds, and a new world is told how long it is kept', async () => {
  const inHalfAYear = ((new Date().getMonth() + 6) % 12) + 1;
  await restartWith('--reset-commons', `0 4 1 ${inHalfAYear} *`, '--retention-days', '3');
  const page = await join(server.url);
  const notice = /The commons will be reset on \w+ 1\b.*4:00/;
  await expectText(page, notice);
  await expectText(page, 'Right-drag across the hull');
  await expectNoText(page, notice);

  await press(page, 'Worlds');
  await expectText(page, notice);
  await arriveAfter(page, () => page.getByRole('button', { name: /^Two rooms/ }).click());
  await expectText(page, 'This world is deleted after 3 days without a visit.');
});

test('a near reset counts down, offers a copy, and clears what was built', async () => {
  await restartWith('--reset-commons', '*/15 * * * * *');
  const page = await join(server.url);
  await expectText(page, /The commons will be reset in 0:(0[5-9]|1\d)/);
  await drag(page, [30, 20]);
  await expectTile(page, [30, 20], 'wall');
  expect((await download(page, 'Keep a copy')).name).toBe('The-Commons.antworld');
  await expectTile(page, [30, 20], 'space');
  await press(page, 'Chat');
  await expectText(page, 'The commons has been reset');
});
