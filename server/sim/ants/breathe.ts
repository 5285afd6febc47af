import { AntLook } from '../../../shared/colony.ts';
import { secondsToTicks } from '../../../shared/time.ts';
import { airAround, THIN_AIR, VACUUM_AIR } from '../air.ts';
import type { World } from '../world.ts';
import { STEER_EVERY_TICKS } from './ants.ts';
import { kill } from './population.ts';
import { tellOf } from './tell.ts';

const BREATH_REGAINED_PER_STEER = STEER_EVERY_TICKS / secondsToTicks(10);
const GASP_EVERY_STEERS = secondsToTicks(3) / STEER_EVERY_TICKS;

const { weak: WEAK } = AntLook;

/** A nest gives no shelter. */
export function breathe(world: World): void {
  const { ants, tick } = world;
  const { breath, looks } = ants;
  const steer = (tick / STEER_EVERY_TICKS) | 0;
  const first = ants.turnStart(tick, STEER_EVERY_TICKS);
  for (let ant = ants.turnEnd(tick, STEER_EVERY_TICKS) - 1; ant >= first; ant--) {
    const air = airAround(world, ants.tileOf(ant));
    if (air < THIN_AIR && (steer + ants.ids[ant]) % GASP_EVERY_STEERS === 0) tellOf(world, ant, 'gasping');
    if (air < VACUUM_AIR) {
      looks[ant] |= WEAK;
      breath[ant] -= 1 / ants.staminaSteers[ant];
      if (breath[ant] <= 0) kill(world, ant, 'suffocation');
    } else if (breath[ant] < 1) {
      looks[ant] &= ~WEAK;
      breath[ant] = Math.min(1, breath[ant] + BREATH_REGAINED_PER_STEER);
    }
  }
}
