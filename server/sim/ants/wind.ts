import type { GasGrid } from '../gas/gas-grid.ts';

/**
 * Ants keep their grip below this flow, in atm a substep. Without it, no strength of push felt right.
 * It must stay above the wind that `mayBeGustyAt` rules out.
 */
const GRIP = 0.05;
const PUSH_PER_FLOW = 6;
const MOST_TILES_PER_TICK = 1;

/** What the wind does to an ant, in tiles a tick. */
export class Push {
  x = 0;
  y = 0;
  speed = 0;
}

/** Whether the wind on this tile moves an ant at all. */
export function feelWind(gas: GasGrid, index: number, push: Push): boolean {
  const x = gas.windX(index);
  const y = gas.windY(index);
  if (x * x + y * y <= GRIP * GRIP) return false;
  const flow = Math.sqrt(x * x + y * y);
  push.speed = Math.min(MOST_TILES_PER_TICK, PUSH_PER_FLOW * (flow - GRIP));
  push.x = (push.speed * x) / flow;
  push.y = (push.speed * y) / flow;
  return true;
}
