// The events of an edit. They are read from the new tiles and the air as it was before.
import { FAMILY, isBreakable, STOPS_AIR, Tile } from '../../../shared/tiles.ts';
import { atm, GAS_KINDS } from '../air.ts';
import { GasKind, UNITS_PER_ATM } from '../gas/gas-grid.ts';
import { connectedGroups, neighbourOf, OFF_MAP, SIDE_X, SIDE_Y, SIDES } from '../terrain/neighbours.ts';
import type { World } from '../world.ts';
import type { Author, TileChange } from './set-tiles.ts';

const LEAST_BREACH = atm(0.2);

export function announce(world: World, changes: TileChange[], author: Author): void {
  const { events } = world;
  const opened: number[] = [];
  for (const { index, before, after } of changes) {
    if (after === Tile.space || STOPS_AIR[before] > STOPS_AIR[after]) opened.push(index);
    const isDoor = GAS_KINDS[before] === GasKind.sealed || GAS_KINDS[after] === GasKind.sealed;
    if (isDoor && FAMILY[before] === FAMILY[after]) events.atTile('doorMoved', index, after);
    else if (author === 'device') continue;
    else if (isBreakable(before) && !isBreakable(after)) events.atTile('broken', index, before);
    else events.atTile('built', index, after);
  }
  for (const opening of connectedGroups(world, opened)) announceBreach(world, opening);
}

/** Air pours in wherever the opening's rim holds more than the emptiest place that it leads to. */
function announceBreach(world: World, opening: number[]): void {
  const { tiles, gas, events } = world;
  const members = new Set(opening);
  const rim: { index: number; side: number; air: number }[] = [];
  let least = Infinity;
  for (const index of opening) {
    if (tiles[index] === Tile.space) least = 0;
    for (let side = 0; side < SIDES; side++) {
      const neighbour = neighbourOf(world, index, side);
      if (neighbour === OFF_MAP) least = 0;
      else if (!members.has(neighbour) && !STOPS_AIR[tiles[neighbour]]) {
        rim.push({ index, side, air: gas.air[neighbour] });
        least = Math.min(least, gas.air[neighbour]);
      }
    }
  }
  for (const { index, side, air } of rim) {
    const event =
      air - least >= LEAST_BREACH && events.atTile('breach', index, (air - least) / UNITS_PER_ATM);
    if (!event) continue;
    event.dx -= SIDE_X[side];
    event.dy -= SIDE_Y[side];
  }
}
