export const TICKS_PER_SECOND = 20;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

export function secondsToTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

/** The speeds that a host can choose. 1 is real time. */
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8] as const;
