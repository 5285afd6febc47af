// Main-thread time to draw 20,000 moving ants in Chromium. The contestants are in `ants-draw.page.ts`.
import type { Benchmark } from './benchmark.ts';
import { loadInChromium } from './in-chromium.ts';

export default {
  unit: 'ms a frame',
  goal: 3,
  rounds: 5,
  async prepare() {
    const { call, close } = await loadInChromium(new URL('ants-draw.page.ts', import.meta.url));
    return { ours: () => call('ours'), baseline: () => call('baseline'), close };
  },
} satisfies Benchmark;
