// Main-thread time to draw 20,000 moving ants in Chromium. The contestants are in `ants-draw.page.ts`.
import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import { launchChromium } from '../support/browser.ts';
import type { Benchmark } from './benchmark.ts';

async function bundlePage() {
  const entry = fileURLToPath(new URL('ants-draw.page.ts', import.meta.url));
  const lib = { entry, formats: ['iife' as const], name: 'page' };
  const built = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  return (built as Rolldown.RolldownOutput[])[0].output[0].code;
}

export default {
  unit: 'ms a frame',
  goal: 3,
  rounds: 5,
  async prepare() {
    const content = await bundlePage();
    const browser = await launchChromium();
    const page = await browser.newPage();
    await page.addScriptTag({ content });
    const contest = await page.evaluateHandle('page.prepare()');
    const measure = (name: string) => () => contest.evaluate((all, key) => (all as never)[key](), name);
    return { ours: measure('ours'), baseline: measure('baseline'), close: () => browser.close() };
  },
} satisfies Benchmark;
