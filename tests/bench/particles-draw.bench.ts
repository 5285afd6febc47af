// Main-thread time to draw 5,000 particles in Chromium. The contestants are in `particles-draw.page.ts`.
import type { Benchmark } from './benchmark.ts';
import { loadInChromium } from './in-chromium.ts';

export default {
  unit: 'ms a frame',
  goal: 1,
  rounds: 7,
  async prepare() {
    const { call, close } = await loadInChromium(new URL('particles-draw.page.ts', import.meta.url));
    return { ours: () => call('ours'), baseline: () => call('baseline'), close };
  },
} satisfies Benchmark;
