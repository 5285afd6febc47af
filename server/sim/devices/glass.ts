import { Tile } from '../../../shared/tiles.ts';
import { airBeside, atm, mostAirBeside } from '../air.ts';
import { SIDE_X, SIDE_Y, SIDES } from '../terrain/neighbours.ts';
import type { Device } from './device.ts';

const BURSTING_DIFFERENCE = atm(1.5);

export const glass: Device = {
  tiles: [Tile.glass],
  everyTicks: 1,
  act(world, index) {
    const most = mostAirBeside(world, index);
    if (most < BURSTING_DIFFERENCE) return false;
    for (let side = 0; side < SIDES; side++) {
      if (most - airBeside(world, index, side, most) < BURSTING_DIFFERENCE) continue;
      world.devices.replace(index, Tile.floor);
      const event = world.events.atTile('glassBurst', index, Tile.glass);
      if (event) {
        event.dx = SIDE_X[side];
        event.dy = SIDE_Y[side];
      }
      break;
    }
    return false;
  },
};
