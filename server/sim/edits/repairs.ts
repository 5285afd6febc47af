// Which tiles a station needs put back before a new colony can live in it.
import { tilesOf } from '../../../shared/shapes.ts';
import { FAMILY, STOPS_AIR, Tile } from '../../../shared/tiles.ts';
import { indicesWhere, isOnEdge, neighbourOf, OFF_MAP, SIDES, spread } from '../terrain/neighbours.ts';
import { type Room, roomsOf } from '../terrain/rooms.ts';
import type { World } from '../world.ts';

/** What the station started with and has used up or lost comes back, where the floor is bare. */
const PROVISIONS = new Set([Tile.food, Tile.poorFood, Tile.water]);
const NEW_ROOM_SIDE = 11;

/** The tiles as they will be. Every stage reads what the stages before it have decided. */
interface Plan {
  width: number;
  height: number;
  tiles: Uint8Array;
  original: Uint8Array;
  ruins: Uint8Array;
}

/** Mends no more than leaks, so that whatever else players built or removed stays as they left it. */
export function planRepairs({ width, height, tiles, setup, terrain }: World): Uint8Array {
  const plan: Plan = { width, height, tiles: tiles.slice(), original: setup.tiles, ruins: terrain.ruins };
  restoreGround(plan);
  mendHull(plan);
  if (!plan.tiles.includes(Tile.nest)) placeNest(plan);
  for (const room of roomsOf(plan)) if (room.leaks && room.hasNest) wallIn(plan, room);
  if (!plan.tiles.includes(Tile.nest)) buildNestRoom(plan);
  return plan.tiles;
}

function restoreGround({ tiles, original }: Plan): void {
  const nestIsGone = !tiles.includes(Tile.nest);
  original.forEach((was, index) => {
    const isMissed = PROVISIONS.has(was) || (was === Tile.nest && nestIsGone);
    if (tiles[index] === Tile.space || (tiles[index] === Tile.floor && isMissed)) tiles[index] = was;
  });
}

/** Where an airtight tile has been taken away: the one that the map began with, or else the last. */
function missingAt({ tiles, original, ruins }: Plan, index: number): number | undefined {
  if (STOPS_AIR[tiles[index]]) return undefined;
  if (STOPS_AIR[original[index]]) return original[index];
  return STOPS_AIR[ruins[index]] ? ruins[index] : undefined;
}

/** Puts back the outermost missing tiles. Of those that players built, only the ones that held a room's air. */
function mendHull(plan: Plan): void {
  const { tiles, original } = plan;
  const outside = new Uint8Array(tiles.length);
  const gaps = new Set<number>();
  const letVacuumIn = (index: number): boolean => {
    if (outside[index] || STOPS_AIR[tiles[index]]) return false;
    if (missingAt(plan, index) === undefined) return Boolean((outside[index] = 1));
    gaps.add(index);
    return false;
  };
  const doorsteps = indicesWhere(plan, (index) => tiles[index] === Tile.space || isOnEdge(plan, index));
  spread(plan, doorsteps.filter(letVacuumIn), letVacuumIn);

  const inside = new Uint8Array(tiles.length);
  const letAirOut = (index: number): boolean => {
    if (inside[index] || outside[index] || STOPS_AIR[tiles[index]]) return false;
    inside[index] = 1;
    return !gaps.has(index);
  };
  const floors = indicesWhere(plan, (index) => missingAt(plan, index) === undefined);
  spread(plan, floors.filter(letAirOut), letAirOut);

  for (const index of gaps) {
    if (!inside[index] && !STOPS_AIR[original[index]]) continue;
    // A door that players put in the hull stays, shut.
    tiles[index] = FAMILY[tiles[index]] === Tile.door ? Tile.door : missingAt(plan, index)!;
  }
}

/** In the midst of the most floor that there is, with a sealed room preferred to any that leaks. */
function placeNest(plan: Plan): void {
  const isFree = (index: number): boolean => plan.tiles[index] === Tile.floor && !isOnEdge(plan, index);
  const [best] = roomsOf(plan)
    .map(({ tiles, leaks }) => ({ leaks, floor: tiles.filter(isFree) }))
    .filter(({ floor }) => floor.length >= NEW_ROOM_SIDE)
    .sort((a, b) => Number(a.leaks) - Number(b.leaks) || b.floor.length - a.floor.length);
  if (best) plan.tiles[best.floor[best.floor.length >> 1]] = Tile.nest;
}

/** For a nest that had no hull round it at the start. */
function wallIn(plan: Plan, room: Room): void {
  for (const index of room.tiles) {
    if (isOnEdge(plan, index)) plan.tiles[index] = Tile.wall;
    for (let side = 0; side < SIDES; side++) {
      const beside = neighbourOf(plan, index, side);
      if (beside !== OFF_MAP && plan.tiles[beside] === Tile.space) plan.tiles[beside] = Tile.wall;
    }
  }
}

/** For a map with nowhere to live at all. */
function buildNestRoom(plan: Plan): void {
  const width = Math.min(NEW_ROOM_SIDE, plan.width);
  const height = Math.min(NEW_ROOM_SIDE, plan.height);
  const rect = { x: (plan.width - width) >> 1, y: (plan.height - height) >> 1, width, height };
  for (const index of tilesOf({ kind: 'rect', ...rect }, plan)) plan.tiles[index] = Tile.floor;
  for (const index of tilesOf({ kind: 'rect', outline: true, ...rect }, plan)) plan.tiles[index] = Tile.wall;
  plan.tiles[(plan.height >> 1) * plan.width + (plan.width >> 1)] = Tile.nest;
}
