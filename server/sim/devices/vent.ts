import { Tile } from '../../../shared/tiles.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { atm } from '../air.ts';
import type { Device } from './device.ts';

const FULL = atm(1);
/** Chasing the last few units would keep a room's air awake for twice as long. */
const NEAR_ENOUGH = atm(0.001);
const MOST_PER_TICK = atm(10 / TICKS_PER_SECOND);

export const vent: Device = {
  tiles: [Tile.vent],
  everyTicks: 1,
  act({ gas }, index) {
    const lacking = FULL - gas.air[index];
    if (lacking <= NEAR_ENOUGH) return false;
    gas.addAir(index, Math.min(lacking, MOST_PER_TICK));
    return true;
  },
};
