import { Refusal } from '../../../shared/refusal.ts';
import { atm } from '../air.ts';
import { noDeaths } from '../ants/colony.ts';
import { foundColony, naturalPopulation } from '../ants/population.ts';
import { indicesWhere } from '../terrain/neighbours.ts';
import { roomsOf } from '../terrain/rooms.ts';
import type { World } from '../world.ts';
import { planRepairs } from './repairs.ts';
import { setTiles, type TileChange } from './set-tiles.ts';

const FULL = atm(1);

export function revive(world: World): TileChange[] {
  if (world.ants.count > 0) throw new Refusal('The colony is still alive.');
  const repaired = planRepairs(world);
  const indices = indicesWhere(world, (index) => repaired[index] !== world.tiles[index]);
  const changes = setTiles(world, indices, (i) => repaired[indices[i]]);
  refillAir(world);
  Object.assign(world.colony, { recentDeaths: noDeaths(), larderCrumbs: 0, brood: 0 });
  foundColony(world, naturalPopulation(world));
  return changes;
}

/** Away from the nest, a room that was made to hold vacuum or high pressure keeps it. */
function refillAir({ gas, setup, terrain }: World): void {
  for (const { tiles, leaks, hasNest } of roomsOf(terrain)) {
    if (!hasNest && (leaks || tiles.every((index) => setup.vacuum[index]))) continue;
    for (const index of tiles) if (hasNest || gas.air[index] < FULL) gas.setAir(index, FULL);
  }
}
