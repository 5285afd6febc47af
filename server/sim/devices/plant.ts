import { Tile } from '../../../shared/tiles.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { VACUUM_AIR } from '../air.ts';
import { SEES_FOOD, TARGET_BIT, WINDOW_TILES, WINDOW_X, WINDOW_Y } from '../terrain/sight.ts';
import { WORN_OUT } from '../terrain/terrain.ts';
import type { World } from '../world.ts';
import type { Device } from './device.ts';

const WITHERED_PER_SECOND = 12;
const REGROWN_PER_SECOND = 6;
const MEAN_SECONDS_PER_DROP = 10;
const MOST_FOOD_LYING = 6;

/** A withered plant bears nothing, but grows back when the air returns. */
export const plant: Device = {
  tiles: [Tile.plant],
  everyTicks: TICKS_PER_SECOND,
  act(world, index) {
    const { wear } = world;
    if (world.gas.air[index] < VACUUM_AIR) {
      wear[index] = Math.min(WORN_OUT, wear[index] + WITHERED_PER_SECOND);
      return wear[index] < WORN_OUT;
    }
    if (wear[index] > 0) wear[index] = Math.max(0, wear[index] - REGROWN_PER_SECOND);
    else if (world.random.plants.below(MEAN_SECONDS_PER_DROP) === 0) dropFood(world, index);
    return true;
  },
};

/** On any bare floor in its sight, so never beyond a wall. */
function dropFood({ terrain, tiles, width, random }: World, index: number): void {
  const sight = terrain.sightAt(index % width, (index / width) | 0);
  let lying = 0;
  let bare = 0;
  let chosen = 0;
  for (let bit = 0; bit < WINDOW_TILES; bit++) {
    if (((sight >> bit) & 1) === 0) continue;
    const near = index + WINDOW_Y[bit] * width + WINDOW_X[bit];
    if (TARGET_BIT[tiles[near]] === SEES_FOOD) lying++;
    else if (tiles[near] === Tile.floor && random.plants.below(++bare) === 0) chosen = near;
  }
  // Food is to air and ants what floor is, so nothing else needs to know.
  if (bare > 0 && lying < MOST_FOOD_LYING) terrain.set(chosen, Tile.food);
}
