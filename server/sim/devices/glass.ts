import { CHUNK_SIDE } from '../../../shared/chunks.ts';
import { Tile } from '../../../shared/tiles.ts';
import { airBeside, atm, mostAirBeside } from '../air.ts';
import { neighbourOf, oppositeOf, SIDE_X, SIDE_Y, SIDES } from '../terrain/neighbours.ts';
import type { World } from '../world.ts';
import type { Device } from './device.ts';

const BURSTING_DIFFERENCE = atm(1.5);
/** A change in the air beyond a thicker block would not wake the tile on its near side. */
const THICKEST_PANE_TILES = CHUNK_SIDE;

export const glass: Device = {
  tiles: [Tile.glass],
  everyTicks: 1,
  act(world, index) {
    const most = mostAirBeside(world, index);
    if (most < BURSTING_DIFFERENCE) return false;
    for (let side = 0; side < SIDES; side++) {
      // Air bears straight through a thick pane, and not along it.
      const isPressed = airBeside(world, index, oppositeOf(side), 0) === most;
      const far = isPressed ? farFaceOf(world, index, side) : index;
      if (most - airBeside(world, far, side, most) < BURSTING_DIFFERENCE) continue;
      burst(world, index, far, side);
      break;
    }
    return false;
  },
};

function farFaceOf(world: World, near: number, side: number): number {
  let far = near;
  for (let thickness = 1; thickness < THICKEST_PANE_TILES; thickness++) {
    const next = neighbourOf(world, far, side);
    if (world.tiles[next] !== Tile.glass) break;
    far = next;
  }
  return far;
}

function burst(world: World, near: number, far: number, side: number): void {
  for (let index = near; ; index = neighbourOf(world, index, side)) {
    world.devices.replace(index, Tile.floor);
    const event = world.events.atTile('glassBurst', index, Tile.glass);
    if (event) {
      event.dx = SIDE_X[side];
      event.dy = SIDE_Y[side];
    }
    if (index === far) return;
  }
}
