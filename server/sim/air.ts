// The air as living things and trails meet it. Amounts are in the gas grid's whole units.
import { SCENTLESS, STOPS_AIR, Tile, TILES } from '../../shared/tiles.ts';
import { GasKind, UNITS_PER_ATM } from './gas/gas-grid.ts';
import { neighbourOf, OFF_MAP, SIDE_X, SIDE_Y, SIDES } from './terrain/neighbours.ts';
import type { World } from './world.ts';

export function atm(pressure: number): number {
  return Math.round(pressure * UNITS_PER_ATM) | 0;
}

/** Ants turn from air thinner than this. */
export const THIN_AIR = atm(0.35);
/** Below this ants suffocate, plants wither and there is no weather. */
export const VACUUM_AIR = atm(0.2);
/** Below this water boils and no scent lasts. */
export const HARD_VACUUM_AIR = atm(0.05);

const FANS_BY_SIDE = [GasKind.fanRight, GasKind.fanDown, GasKind.fanLeft, GasKind.fanUp];

/** By tile id. */
export const GAS_KINDS = TILES.map(({ stopsAir, family, blows }, tile): GasKind => {
  if (tile === Tile.space) return GasKind.space;
  if (blows) return FANS_BY_SIDE.find((_, side) => SIDE_X[side] === blows[0] && SIDE_Y[side] === blows[1])!;
  if (!stopsAir) return GasKind.open;
  // A family that stops air in only one of its states is a kind of door.
  return family ? GasKind.sealed : GasKind.solid;
});

/** What an ant on this tile breathes. A flap holds no air, so there it is the best of what lies beside it. */
export function airAround(world: World, index: number): number {
  return STOPS_AIR[world.tiles[index]] ? mostAirBeside(world, index) : world.gas.air[index];
}

/** The air on one side of a tile, or `behindWall` if that side is airtight. Beyond the edge is space. */
export function airBeside(world: World, index: number, side: number, behindWall: number): number {
  const neighbour = neighbourOf(world, index, side);
  if (neighbour === OFF_MAP) return 0;
  return STOPS_AIR[world.tiles[neighbour]] ? behindWall : world.gas.air[neighbour];
}

export function mostAirBeside(world: World, index: number): number {
  let most = 0;
  for (let side = 0; side < SIDES; side++) most = Math.max(most, airBeside(world, index, side, 0));
  return most;
}

export function holdsScent(world: World, index: number): boolean {
  return !SCENTLESS[world.tiles[index]] && airAround(world, index) >= HARD_VACUUM_AIR;
}
