import type { Sample } from '../../shared/sample.ts';
import { secondsToTicks, TICKS_PER_SECOND } from '../../shared/time.ts';
import { sampleWorld } from '../sim/sample.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { World } from '../sim/world.ts';

export interface RunPlan {
  seed: number;
  seconds: number;
  everySeconds: number;
}

/** Samples a world at 0 s, at each multiple of `everySeconds` and at the end, never twice in one tick. */
export function* runScenario(setup: WorldSetup, plan: RunPlan, afterTick?: () => void): Generator<Sample> {
  const world = new World(setup, plan.seed);
  const lastTick = secondsToTicks(plan.seconds);
  const everySeconds = Math.max(plan.everySeconds, 1 / TICKS_PER_SECOND);
  yield sampleWorld(world);
  for (let multiple = 1; world.tick < lastTick; multiple++) {
    const due = Math.min(lastTick, secondsToTicks(multiple * everySeconds));
    if (due === world.tick) continue;
    while (world.tick < due) {
      world.step();
      afterTick?.();
    }
    yield sampleWorld(world);
  }
}
