import type { World } from '../world.ts';

/** The behaviour of a tile that does something by itself. */
export interface Device {
  tiles: number[];
  everyTicks: number;
  /**
   * Returns whether it has more to do even if nothing near it changes. If not, it sleeps until air or tiles
   * change in its chunk or the next. So acting again in the same surroundings must then change nothing and draw
   * no random number, or a restored world, in which everything is awake, would go its own way.
   */
  act(world: World, index: number): boolean;
}
