import { Refusal } from '../../../shared/refusal.ts';
import { Tile } from '../../../shared/tiles.ts';
import { setTiles, type TileChange } from '../edits/set-tiles.ts';
import { indexAt } from '../terrain/neighbours.ts';
import type { World } from '../world.ts';

const OTHER_STATE = new Map([
  [Tile.door, Tile.openDoor],
  [Tile.openDoor, Tile.door],
  [Tile.firelock, Tile.shutFirelock],
  [Tile.shutFirelock, Tile.firelock],
]);

/** A firelock can be moved by hand too, but goes back if the air says so. */
export function toggleDoor(world: World, x: number, y: number): TileChange[] {
  const index = indexAt(world, x, y);
  const moved = OTHER_STATE.get(world.tiles[index]);
  if (moved === undefined) throw new Refusal(`There is no door at ${x}, ${y}.`);
  return setTiles(world, world.terrain.clusterAt(index).tiles, () => moved);
}
