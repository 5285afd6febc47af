// The package as its users get it, in an empty folder outside the checkout. Both are of the last commit.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

const INSTALL_PATIENCE_MS = 400_000;

const node = (cwd: string, ...args: string[]) => promisify(execFile)(process.execPath, args, { cwd });
const npm = (cwd: string, ...args: string[]) => node(cwd, process.env.npm_execpath!, ...args);

const SOURCES = {
  async 'a tarball'(folder: string) {
    const clone = mkdtempSync(join(tmpdir(), 'antmosphere-clone-'));
    await promisify(execFile)('git', ['clone', '--quiet', process.cwd(), clone]);
    await npm(clone, 'pack', '--pack-destination', folder).finally(() => rmSync(clone, { recursive: true }));
    return join(folder, `antmosphere-${manifest.version}.tgz`);
  },
  'a git URL': () => `git+${pathToFileURL(process.cwd()).href}`,
};

describe.each(Object.entries(SOURCES))('installed from %s', (_, prepare) => {
  const folder = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  const installed = join(folder, 'node_modules', 'antmosphere');
  const antmosphere = async (...args: string[]) =>
    (await npm(folder, 'exec', '--no', '--', 'antmosphere', ...args)).stdout;

  beforeAll(async () => {
    writeFileSync(join(folder, 'package.json'), '{}');
    await npm(folder, 'install', await prepare(folder));
  }, INSTALL_PATIENCE_MS);
  afterAll(() => rmSync(folder, { recursive: true }));

  test('it serves the game, and all that the page links to', async () => {
    const args = [join(installed, manifest.bin.antmosphere), '--port', '0', '--data', 'worlds'];
    const server = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(async () => {
      if (server.kill()) await once(server, 'exit');
    });
    const [line] = await once(createInterface({ input: server.stdout }), 'line');
    const [url] = /http:\S+/.exec(line)!;

    const page = await (await fetch(url)).text();
    const parts = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => new URL(path, url));
    expect(parts.length).toBeGreaterThan(1);
    expect(parts.filter(({ href }) => !href.startsWith(url))).toEqual([]);
    for (const part of parts) expect((await fetch(part)).status).toBe(200);
    expect((await (await fetch(`${url}api/worlds/commons`)).json()).ants).toBeGreaterThan(1000);
    expect((await fetch(`${url}api/worlds`, { method: 'POST', body: 'map: "#.#"' })).status).toBe(201);
  });

  test('sim runs a built-in scenario', async () => {
    const samples = (await antmosphere('sim', 'hull-breach', '--seconds', '2', '--format', 'json'))
      .trim()
      .split('\n');
    expect(JSON.parse(samples[1]).airLost).toBeGreaterThan(0);
  });

  test('the load test passes', async () => {
    const report = await antmosphere(
      'loadtest',
      '--scenario',
      'maze',
      '--clients',
      '2',
      '--seconds',
      '1',
      '--format',
      'json',
    );
    expect(JSON.parse(report)).toMatchObject({ clients: 2, errors: 0, mismatches: 0 });
  });

  test('it has its licence, and the notices of what it bundles', async () => {
    const read = (path: string) => readFileSync(join(installed, path), 'utf8');
    expect(await antmosphere('--version')).toBe(`${manifest.version}\n`);
    expect(read('LICENSE')).toContain('MIT');
    expect(read('dist/server/NOTICES.md')).toContain('@colyseus/core');
    expect(read('dist/client/NOTICES.md')).toContain('phaser');
  });
});
