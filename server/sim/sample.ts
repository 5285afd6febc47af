import type { Rect } from '../../shared/geometry.ts';
import type { ProbeSample, Sample } from '../../shared/sample.ts';
import { Tile } from '../../shared/tiles.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import { GasKind, UNITS_PER_ATM } from './gas/gas-grid.ts';
import type { World } from './world.ts';

export function sampleWorld(world: World): Sample {
  const { probes, ...tally } = tallyWorld(world);
  return { ...tally, hash: world.hash(), probes };
}

/** A sample without the hash, which is most of its cost. */
export function tallyWorld(world: World): Omit<Sample, 'hash'> {
  const { seed, tick, gas, colony } = world;
  const probes = world.probes.list.map(({ name, rect, entries, foodTaken }): [string, ProbeSample] => [
    name,
    { ...survey(world, rect), entries, foodTaken },
  ]);
  return {
    seed,
    seconds: tick / TICKS_PER_SECOND,
    tick,
    ants: world.ants.count,
    delivered: colony.delivered,
    born: colony.born,
    deaths: { ...colony.deaths },
    walls: countOf(world.tiles, Tile.wall),
    air: gas.totalAir(),
    airAdded: gas.airAdded,
    airLost: gas.airLost,
    probes: Object.fromEntries(probes),
  };
}

function countOf(tiles: Uint8Array, tile: number): number {
  let count = 0;
  for (let index = 0; index < tiles.length; index++) if (tiles[index] === tile) count++;
  return count;
}

/** Glass and flaps hold no air, and count as walls. */
function survey({ gas, ants, width }: World, rect: Rect): Omit<ProbeSample, 'entries' | 'foodTaken'> {
  const { solid } = GasKind;
  let antCount = 0;
  let tiles = 0;
  let total = 0;
  let least = Infinity;
  let most = 0;
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let index = y * width + rect.x; index < y * width + rect.x + rect.width; index++) {
      antCount += ants.crowd[index];
      if (gas.kindOf(index) === solid) continue;
      tiles++;
      total += gas.air[index];
      least = Math.min(least, gas.air[index]);
      most = Math.max(most, gas.air[index]);
    }
  }
  return {
    pressure: tiles > 0 ? total / tiles / UNITS_PER_ATM : 0,
    minPressure: tiles > 0 ? least / UNITS_PER_ATM : 0,
    maxPressure: most / UNITS_PER_ATM,
    ants: antCount,
  };
}
