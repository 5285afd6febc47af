import { Tile } from '../../../shared/tiles.ts';
import { kill } from '../ants/population.ts';
import { neighbourOf, OFF_MAP, SIDES, spread } from '../terrain/neighbours.ts';
import { WALKABLE } from '../terrain/sight.ts';
import type { World } from '../world.ts';
import type { TileChange } from './set-tiles.ts';

/** Moves ants out from under what was built, and loses those whose floor became space. */
export function evictAnts(world: World, changes: TileChange[]): void {
  const { ants, tiles } = world;
  let waiting = 0;
  for (const { index, after } of changes) if (!WALKABLE[after]) waiting += ants.crowd[index];
  if (waiting === 0) return;
  const refuges = nearestOpenTiles(world, changes);
  let lastResort: number[] | undefined;
  for (let ant = ants.count - 1; waiting > 0; ant--) {
    const index = ants.tileOf(ant);
    if (WALKABLE[tiles[index]]) continue;
    waiting--;
    const refuge = refuges.get(index);
    if (tiles[index] === Tile.space) kill(world, ant, 'space');
    else if (refuge !== undefined) ants.moveTo(ant, refuge);
    else if ((lastResort ??= safestTiles(world)).length > 0)
      ants.moveTo(ant, world.random.life.pick(lastResort));
    else kill(world, ant, 'suffocation');
  }
}

/** For each tile that was just built on, the nearest open one that an ant could have walked to before. */
function nearestOpenTiles(world: World, changes: TileChange[]): Map<number, number> {
  const covered = new Set<number>();
  const uncovered = new Set<number>();
  for (const { index, before, after } of changes) {
    if (WALKABLE[before] !== WALKABLE[after]) (WALKABLE[before] ? covered : uncovered).add(index);
  }
  const refuges = new Map<number, number>();
  for (const index of covered) {
    // Each tile looks to a different side first, so that a thin wall sends ants both ways.
    const firstSide = world.random.life.below(SIDES);
    for (let turn = 0; turn < SIDES && !refuges.has(index); turn++) {
      const beside = neighbourOf(world, index, (firstSide + turn) % SIDES);
      if (beside !== OFF_MAP && WALKABLE[world.tiles[beside]] && !uncovered.has(beside))
        refuges.set(index, beside);
    }
  }
  spread(world, [...refuges.keys()], (index, from) => {
    if (!covered.has(index) || refuges.has(index)) return false;
    refuges.set(index, refuges.get(from)!);
    return true;
  });
  return refuges;
}

/** Where ants go when their whole room is filled in: a nest, or failing that the open tiles with most air. */
function safestTiles({ terrain, gas }: World): number[] {
  const nests = terrain.find((tile) => tile === Tile.nest);
  if (nests.length > 0) return nests;
  const open = terrain.find((tile) => WALKABLE[tile] === 1);
  const most = open.reduce((air, index) => Math.max(air, gas.air[index]), 0);
  return open.filter((index) => 2 * gas.air[index] >= most);
}
