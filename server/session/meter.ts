import type { StepPhase } from '../sim/world.ts';

export type TickPhase = StepPhase | 'edits' | 'timeline' | 'sync';

/** Where the server reports what it does. There is one only while metrics are on. */
export interface Meter {
  turnBegan(): void;
  /** The time since the turn began, or since the last phase ended, went on this one. */
  phaseEnded: (phase: TickPhase) => void;
  turnEnded(ticks: number): void;
  refused(via: 'http' | 'socket', status: number): void;
  saved(kind: 'log' | 'snapshot', ms: number): void;
  saveFailed(): void;
}
