import type { Benchmark } from './benchmark.ts';
import { loadInChromium } from './in-chromium.ts';

export default {
  unit: 'ms a frame',
  goal: 2,
  rounds: 15,
  async prepare() {
    const { call, close } = await loadInChromium(new URL('particles-update.page.ts', import.meta.url));
    return {
      ours: () => call('ours'),
      baseline: () => call('baseline'),
      extras: () => call('extras'),
      close,
    };
  },
} satisfies Benchmark;
