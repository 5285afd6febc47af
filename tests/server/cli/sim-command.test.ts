import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import type { Sample } from '../../../shared/sample.ts';

const BIN = fileURLToPath(new URL('../../../dist/server/antmosphere.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'antmosphere-sim-'));
const MAP = 'map: |\n  ########\n  #N....F#\n  ########\n';
writeFileSync(
  join(folder, 'tiny.yaml'),
  `ants: 9\nprobes:\n  "=1+1": [1, 1, 6, 1]\n  "a,b": [6, 1, 1, 1]\n${MAP}`,
);
writeFileSync(join(folder, 'ragged.yaml'), MAP.replace('....', '..'));
writeFileSync(
  join(folder, 'doomed.yaml'),
  `ants: 9
events:
  - { at: 1, paint: glass, rect: [6, 1, 1, 1] }
  - { at: 1.5, ants: 5, rect: [6, 1, 1, 1] }
  - { at: 2, ants: 5, rect: [6, 1, 1, 1] }
  - { at: 2, air: 0, rect: [1, 1, 5, 1] }
${MAP}`,
);
afterAll(() => rmSync(folder, { recursive: true }));

const start = (call: string) => spawn(process.execPath, [BIN, 'sim', ...call.split(' ')], { cwd: folder });

async function sim(call: string) {
  const child = start(call);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { stdout, stderr, status, lines: stdout.trimEnd().split('\n') };
}

async function samples(call: string) {
  return (await sim(`${call} --format json`)).lines.map((line): Sample => JSON.parse(line));
}

test('a built-in scenario is sampled at 0, at each multiple and at the end, before the events of that time', async () => {
  const taken = await samples('hull-breach --seconds 1.2 --every 0.5');
  expect(taken.map(({ seconds, walls }) => [seconds, walls])).toEqual([
    [0, 132],
    [0.5, 132],
    [1, 132],
    [1.2, 129],
  ]);
  expect(new Set(taken.map(({ air, airLost, airAdded }) => air + airLost - airAdded)).size).toBe(1);
});

test('each run has the next seed, and a seed always gives the same run', async () => {
  const both = await samples('tiny.yaml --seconds 0.1 --every 0.001 --runs 2 --seed 7');
  expect(both.map(({ seed, tick }) => `${seed}:${tick}`)).toEqual(['7:0', '7:1', '7:2', '8:0', '8:1', '8:2']);
  expect(await samples('tiny.yaml --seconds 0.1 --seed 8')).toEqual([both[3], both[5]]);
  expect(both[2].hash).not.toBe(both[5].hash);
});

test('CSV has one heading row, and probe names stay text in a spreadsheet', async () => {
  const { lines } = await sim('tiny.yaml --seconds 1 --runs 2 --format csv');
  expect(lines).toHaveLength(5);
  expect(lines[0]).toMatch(/^seed,seconds,tick,ants,.*,'=1\+1\.pressure,.*,"a,b\.pressure",/);
  expect(lines[4]).toMatch(/^2,1,20,9,/);
});

test('the table ends with the mean and spread over runs', async () => {
  const { stdout } = await sim('tiny.yaml --seconds 10 --runs 3');
  expect(stdout).toMatch(/seed +seconds +ants +delivered/);
  expect(stdout).toMatch(/Over 3 runs, at 10 s\s+mean +std dev +min +max/);
  expect(stdout).toMatch(/\nwalls +18\.0 +0\.0 +18 +18\n/);
});

test('the table names what ants died of, and events that were skipped are told on stderr', async () => {
  const { stdout, stderr, status } = await sim('doomed.yaml --seconds 30');
  expect(stdout).toMatch(/delivered +deaths\.suffocation +walls/);
  expect([status, stderr]).toEqual([
    0,
    'warning: seed 1: The event at 1.5 s was skipped. Ants need open ground to stand on. In all, 2 events were skipped.\n',
  ]);
});

test.each([
  ['mase --seconds 1', 'did you mean "maze"?'],
  ['gone.yaml --seconds 1', 'Cannot read "gone.yaml": no such file'],
  ['ragged.yaml --seconds 1', 'line 3: map row 2 has 6 tiles, the others have 8'],
  ['maze --seconds soon', '--seconds'],
  ['maze --seconds 1 --every 0', '--every'],
  ['maze --seconds 1 --runs 1.5', '--runs'],
])('sim %s is refused in one line', async (call, cause) => {
  const { status, stdout, stderr } = await sim(call);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test('a closed pipe ends the run quietly', async () => {
  const child = start('two-rooms --seconds 1000000 --every 0.05 --format json');
  await once(child.stdout, 'readable');
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr]).toEqual([0, '']);
});
