import type { Benchmark } from './benchmark.ts';
import { syncContest } from './sync-contest.ts';

export default {
  unit: 'ms/s',
  goal: 50,
  rounds: 9,
  prepare: () => syncContest('milliseconds'),
} satisfies Benchmark;
