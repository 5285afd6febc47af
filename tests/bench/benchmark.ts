/** One contestant: does the work once and returns what it cost, in the benchmark's unit. */
export type Measure = () => number | Promise<number>;

export interface Contest {
  ours: Measure;
  baseline: Measure;
  /** Further figures that have no baseline, measured after the contest. */
  extras?: () => Record<string, number> | Promise<Record<string, number>>;
  close?: () => void | Promise<void>;
}

export interface Benchmark {
  unit: string;
  /** The least `baseline / ours` that we aim for. */
  goal: number;
  rounds: number;
  prepare: () => Contest | Promise<Contest>;
}

/** The mean milliseconds that `work` takes. */
export function millisecondsOf(work: () => void, repeats = 1) {
  const start = performance.now();
  for (let i = 0; i < repeats; i++) work();
  return (performance.now() - start) / repeats;
}
