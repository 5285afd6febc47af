import { holdsScent } from '../air.ts';
import type { World } from '../world.ts';
import { type Erosion, LIFETIME_TICKS } from './pheromone-quadtree.ts';

/** Extra seconds of wear for each second of it. A flow of 0.05 atm a substep is about to move ants. */
const WEAR_IN_HEAVY_RAIN = 2;
const WEAR_PER_FLOW = 100;

/** More seconds than any mark lasts. */
const WIPED = Math.max(...LIFETIME_TICKS);

/** Rain and wind wear trails away, and vacuum holds none. */
export function erosionIn(world: World): Erosion {
  const { gas, sky, width } = world;
  return (x, y) => {
    const index = y * width + x;
    if (!holdsScent(world, index)) return WIPED;
    const rain = sky.weather === 'rain' ? (WEAR_IN_HEAVY_RAIN * sky.intensity + 0.5) | 0 : 0;
    if (!gas.mayBeWindyAt(x, y)) return rain;
    const windX = gas.windX(index);
    const windY = gas.windY(index);
    return rain + ((WEAR_PER_FLOW * Math.sqrt(windX * windX + windY * windY)) | 0);
  };
}
