// What the whole server can afford.
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Scheduler } from './scheduler.ts';

const MEGABYTE = 2 ** 20;
const TIMELINES_SHARE_OF_MEMORY = 1 / 4;

/** Throws a `Refusal` that names the budget, if one more world should not be opened now. */
export function checkRoomForAWorld(openWorlds: number, { ceiling }: Scheduler): void {
  const refuse = (cause: string): never => {
    throw new Refusal(`This server ${cause}. Try again in a while.`, 429);
  };
  if (openWorlds >= LIMITS.worldsPerServer) refuse(`has its limit of ${LIMITS.worldsPerServer} worlds open`);
  if (process.memoryUsage.rss() > LIMITS.memoryMegabytes * MEGABYTE) {
    refuse(`is at its memory budget of ${LIMITS.memoryMegabytes} MB`);
  }
  if (ceiling * 100 < LIMITS.leastCpuPercentPerWorld) {
    refuse(`is at its CPU budget, with under ${LIMITS.leastCpuPercentPerWorld}% left for each world`);
  }
}

/** The more worlds are open, the less of its past each can keep. */
export function timelineBudgetBytes(openWorlds: number): number {
  const share = (LIMITS.memoryMegabytes * TIMELINES_SHARE_OF_MEMORY) / openWorlds;
  return Math.min(LIMITS.timelineMegabytes, share) * MEGABYTE;
}
