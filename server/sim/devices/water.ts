import { Tile } from '../../../shared/tiles.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { HARD_VACUUM_AIR } from '../air.ts';
import { WORN_OUT } from '../terrain/terrain.ts';
import type { Device } from './device.ts';

/** It is gone in about ten seconds. */
const BOILED_PER_SECOND = 25;

export const water: Device = {
  tiles: [Tile.water],
  everyTicks: TICKS_PER_SECOND,
  act({ gas, wear, devices }, index) {
    if (gas.air[index] >= HARD_VACUUM_AIR) return false;
    if (wear[index] + BOILED_PER_SECOND > WORN_OUT) devices.replace(index, Tile.floor);
    else wear[index] += BOILED_PER_SECOND;
    return true;
  },
};
