import type { DeathCause } from './colony.ts';

export interface ProbeSample {
  pressure: number;
  minPressure: number;
  maxPressure: number;
  ants: number;
  entries: number;
  foodTaken: number;
}

/** A world's figures at one tick. */
export interface Sample {
  seed: number;
  seconds: number;
  tick: number;
  ants: number;
  delivered: number;
  born: number;
  deaths: Record<DeathCause, number>;
  walls: number;
  air: number;
  airAdded: number;
  airLost: number;
  hash: string;
  probes: Record<string, ProbeSample>;
}
