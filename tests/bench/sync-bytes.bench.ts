import type { Benchmark } from './benchmark.ts';
import { syncContest } from './sync-contest.ts';

export default { unit: 'B/s', goal: 35, rounds: 9, prepare: () => syncContest('bytes') } satisfies Benchmark;
