import { AntLook } from '../../shared/colony.ts';
import { clamp } from '../../shared/geometry.ts';
import type { AntReport, AntState } from '../../shared/inspection.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import { MOST_FED_TICKS } from './ants/population.ts';
import { isScout, perceive, Steering } from './ants/steering.ts';
import { feelWind, Push } from './ants/wind.ts';
import { OFF_MAP } from './terrain/neighbours.ts';
import type { World } from './world.ts';

/** Nothing if no living ant has that id. */
export function inspectAnt(world: World, id: number): AntReport | undefined {
  const { ants, tick } = world;
  const ant = ants.ids.subarray(0, ants.count).indexOf(id);
  if (ant < 0) return undefined;
  const state = stateOf(world, ant);
  const steering = new Steering();
  const push = new Push();
  if (state !== 'resting') {
    perceive(world, ant, steering);
    feelWind(world.gas, ants.tileOf(ant), push);
  }
  const heading = { x: ants.headingX[ant], y: ants.headingY[ant] };
  const leftward = steering.crowding * steering.crowdingLeftward;
  return {
    id,
    x: ants.x[ant],
    y: ants.y[ant],
    state,
    scout: isScout(world, ant),
    breath: ants.breath[ant],
    hunger: world.settings.lifecycle ? clamp(1 - (ants.starvesTick[ant] - tick) / MOST_FED_TICKS, 0, 1) : 0,
    ageSeconds: (tick - ants.bornTick[ant]) / TICKS_PER_SECOND,
    heading,
    ...(steering.target !== OFF_MAP && { target: { x: steering.targetX, y: steering.targetY } }),
    steering: {
      trail: { x: steering.trailX, y: steering.trailY },
      pull: { x: steering.pullX, y: steering.pullY },
      crowding: { x: leftward * heading.y, y: -leftward * heading.x },
      thinAir: { x: steering.thinAirX, y: steering.thinAirY },
      wind: { x: push.x * TICKS_PER_SECOND, y: push.y * TICKS_PER_SECOND },
    },
  };
}

function stateOf({ ants }: World, ant: number): AntState {
  if (ants.looks[ant] & AntLook.inNest) return 'resting';
  if (ants.looks[ant] & AntLook.carrying) return 'carrying';
  return ants.homing[ant] ? 'goingHome' : 'foraging';
}
