import { CHUNK_SIDE } from '../../../shared/chunks.ts';
import { STOPS_AIR, Tile } from '../../../shared/tiles.ts';
import { secondsToTicks } from '../../../shared/time.ts';
import { atm } from '../air.ts';
import type { Cluster } from '../terrain/terrain.ts';
import type { World } from '../world.ts';
import type { Device } from './device.ts';
import type { Gauge } from './devices.ts';

/** It shuts when the air beside it falls this far below the best that it has known, up to `NORMAL`. */
const ALARMING_FALL = atm(0.1);
const NORMAL = atm(1);

/** It opens once the sides have agreed for a while and neither is still falling, so it cannot chatter. */
const AGREEMENT = atm(0.15);
const STILL_FALLING = atm(0.0005);
const CALM_TICKS = secondsToTicks(3);

const MORE_THAN_ANY_AIR = atm(1000);
const beside = { least: 0, most: 0 };

/** Touching firelocks are one lock, and its first tile acts for it. */
export const firelock: Device = {
  tiles: [Tile.firelock, Tile.shutFirelock],
  everyTicks: 1,
  act(world, index) {
    const { tiles, devices } = world;
    const lock = world.terrain.clusterAt(index);
    if (lock.tiles[0] !== index) return false;
    readAirBeside(world, lock);
    const gauge = devices.gaugeAt(index, Math.min(NORMAL, beside.most));
    const shut = tiles[index] === Tile.shutFirelock;
    const moves = shut ? hasCalmed(gauge) : hasFallen(gauge);
    if (moves) {
      gauge.air = Math.min(NORMAL, beside.least);
      gauge.ticks = 0;
    }
    const wanted = shut === moves ? Tile.firelock : Tile.shutFirelock;
    for (const member of lock.tiles) if (tiles[member] !== wanted) devices.replace(member, wanted);
    // The far end of a very long lock is too far off to wake its first tile.
    return (shut && sidesAgree()) || lock.tiles.length >= CHUNK_SIDE;
  },
};

function readAirBeside({ tiles, gas }: World, { rim, touchesEdge }: Cluster): void {
  beside.least = touchesEdge ? 0 : MORE_THAN_ANY_AIR;
  beside.most = 0;
  for (const index of rim) {
    if (STOPS_AIR[tiles[index]]) continue;
    beside.least = Math.min(beside.least, gas.air[index]);
    beside.most = Math.max(beside.most, gas.air[index]);
  }
}

function sidesAgree(): boolean {
  return beside.most - beside.least <= AGREEMENT;
}

function hasFallen(gauge: Gauge): boolean {
  gauge.air = Math.max(gauge.air, Math.min(NORMAL, beside.least));
  return beside.least < gauge.air - ALARMING_FALL;
}

function hasCalmed(gauge: Gauge): boolean {
  if (sidesAgree() && beside.least >= gauge.air - STILL_FALLING) return ++gauge.ticks >= CALM_TICKS;
  gauge.air = beside.least;
  gauge.ticks = 0;
  return false;
}
