import { TRAILS } from '../../../shared/colony.ts';
import { SCENTLESS } from '../../../shared/tiles.ts';
import { GAS_KINDS } from '../air.ts';
import { WALKABLE } from '../terrain/sight.ts';
import type { World } from '../world.ts';
import { announce } from './announce.ts';
import { evictAnts } from './evict.ts';

/** Tile ids, before and after. */
export interface TileChange {
  index: number;
  before: number;
  after: number;
}

export type Author = 'player' | 'device';

/** Sets the `i`th of `indices`, which must all differ, to `tileAt(i)`, as one edit with all its consequences. */
export function setTiles(
  world: World,
  indices: readonly number[],
  tileAt: (i: number) => number,
  author: Author = 'player',
): TileChange[] {
  const { terrain, pheromones, width } = world;
  const changes = indices
    .map((index, i) => ({ index, before: terrain.tiles[index], after: tileAt(i) }))
    .filter(({ before, after }) => before !== after);
  for (const change of changes) {
    const { index, after } = change;
    terrain.set(index, after);
    world.devices.notice(change, author);
    if (WALKABLE[after] && !SCENTLESS[after]) continue;
    for (let trail = 0; trail < TRAILS.length; trail++)
      pheromones.remove(trail, index % width, (index / width) | 0);
  }
  announce(world, changes, author);
  world.gas.reshape(changes.map(({ index, after }) => ({ index, kind: GAS_KINDS[after] })));
  evictAnts(world, changes);
  return changes;
}
