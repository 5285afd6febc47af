import type { Sample } from '../../shared/sample.ts';
import { secondsToTicks, TICKS_PER_SECOND } from '../../shared/time.ts';
import { sampleWorld } from '../sim/sample.ts';
import type { World } from '../sim/world.ts';

export interface RunPlan {
  seconds: number;
  everySeconds: number;
}

/** Samples a world as it is, after each multiple of `everySeconds` and at the end, never twice in one tick. */
export function* runScenario(world: World, plan: RunPlan, afterTick?: () => void): Generator<Sample> {
  const firstTick = world.tick;
  const lastTick = firstTick + secondsToTicks(plan.seconds);
  const everySeconds = Math.max(plan.everySeconds, 1 / TICKS_PER_SECOND);
  yield sampleWorld(world);
  for (let multiple = 1; world.tick < lastTick; multiple++) {
    const due = Math.min(lastTick, firstTick + secondsToTicks(multiple * everySeconds));
    if (due === world.tick) continue;
    while (world.tick < due) {
      world.step();
      afterTick?.();
    }
    yield sampleWorld(world);
  }
}
