import { AntLook } from '../../../shared/colony.ts';
import { holdsScent } from '../air.ts';
import { FOOD_TRAIL, HOME_TRAIL, type Mark } from '../pheromones/pheromone-quadtree.ts';
import type { World } from '../world.ts';
import { STEER_EVERY_TICKS } from './ants.ts';

/** exp(-0.2 s / 2 s): each deposit against the one before. So a shorter route is a much stronger one. */
const SCENT_KEPT_PER_DEPOSIT = 0.9048374180359595;

/** A quarter of an hour from its source, scent nears the end of what a double can hold. It then falls more slowly. */
const FAINT_SCENT = 1e-200;
const FAINT_SCENT_KEPT_PER_DEPOSIT = 0.98;
const FAINTEST_SCENT = 1e-250;

const { carrying: CARRYING, inNest: IN_NEST } = AntLook;
const mark: Mark = { strength: 0.5, headingX: 0.5, headingY: 0.5 };

/** Foragers lay HomeTrail and carriers FoodTrail. Both trails point away from the nest. */
export function depositPheromones(world: World): void {
  const { ants, pheromones, width, tick } = world;
  const { x, y, headingX, headingY, looks, homing, scent } = ants;
  const end = ants.turnEnd(tick, STEER_EVERY_TICKS);
  for (let ant = ants.turnStart(tick, STEER_EVERY_TICKS); ant < end; ant++) {
    if (looks[ant] & IN_NEST || homing[ant]) continue;
    const strength = scent[ant];
    if (strength > FAINT_SCENT) scent[ant] = strength * SCENT_KEPT_PER_DEPOSIT;
    else if (strength > FAINTEST_SCENT) scent[ant] = strength * FAINT_SCENT_KEPT_PER_DEPOSIT;
    const column = x[ant] | 0;
    const row = y[ant] | 0;
    if (!holdsScent(world, row * width + column)) continue;
    const carrying = looks[ant] & CARRYING;
    const outward = carrying ? -1 : 1;
    mark.strength = strength;
    mark.headingX = outward * headingX[ant];
    mark.headingY = outward * headingY[ant];
    pheromones.insert(carrying ? FOOD_TRAIL : HOME_TRAIL, column, row, mark, tick);
  }
}
