import { Refusal } from '../../../shared/refusal.ts';
import { tilesOf } from '../../../shared/shapes.ts';
import { STOPS_AIR, Tile } from '../../../shared/tiles.ts';
import { atm } from '../air.ts';
import { noDeaths } from '../ants/colony.ts';
import { foundColony, naturalPopulation } from '../ants/population.ts';
import { indicesWhere, isOnEdge, neighbourOf, OFF_MAP, SIDES, spread } from '../terrain/neighbours.ts';
import { FAMILY } from '../terrain/terrain.ts';
import type { World } from '../world.ts';
import { setTiles, type TileChange } from './set-tiles.ts';

/** What the station started with and has used up or lost comes back, where the floor is bare. */
const PROVISIONS = new Set([Tile.food, Tile.poorFood, Tile.water]);
const NEW_ROOM_SIDE = 11;
const FULL = atm(1);

/** The tiles as they will be. Every stage reads what the stages before it have decided. */
interface Plan {
  width: number;
  height: number;
  tiles: Uint8Array;
  original: Uint8Array;
}

/** Tiles that share their air. */
interface Room {
  tiles: number[];
  leaks: boolean;
  hasNest: boolean;
}

/** Mends no more than leaks, so that whatever else players built or removed stays as they left it. */
export function revive(world: World): TileChange[] {
  if (world.ants.count > 0) throw new Refusal('The colony is still alive.');
  const { width, height, setup } = world;
  const plan: Plan = { width, height, tiles: world.tiles.slice(), original: setup.tiles };
  restoreGround(plan);
  mendHull(plan);
  if (!plan.tiles.includes(Tile.nest)) placeNest(plan);
  for (const room of roomsOf(plan)) if (room.leaks && room.hasNest) wallIn(plan, room);
  if (!plan.tiles.includes(Tile.nest)) buildNestRoom(plan);
  const indices = indicesWhere(plan, (index) => plan.tiles[index] !== world.tiles[index]);
  const changes = setTiles(world, indices, (i) => plan.tiles[indices[i]]);
  refillAir(world, plan);
  Object.assign(world.colony, { recentDeaths: noDeaths(), larderCrumbs: 0, brood: 0 });
  foundColony(world, naturalPopulation(world));
  return changes;
}

function restoreGround({ tiles, original }: Plan): void {
  const nestIsGone = !tiles.includes(Tile.nest);
  original.forEach((was, index) => {
    const isMissed = PROVISIONS.has(was) || (was === Tile.nest && nestIsGone);
    if (tiles[index] === Tile.space || (tiles[index] === Tile.floor && isMissed)) tiles[index] = was;
  });
}

/** Lets the vacuum in from outside, and stops it at each tile that used to be airtight. */
function mendHull(plan: Plan): void {
  const { tiles, original } = plan;
  const outside = new Uint8Array(tiles.length);
  const enter = (index: number): boolean => {
    if (outside[index] || STOPS_AIR[tiles[index]]) return false;
    if (!STOPS_AIR[original[index]]) return Boolean((outside[index] = 1));
    // A door that players put in the hull stays, shut.
    tiles[index] = FAMILY[tiles[index]] === Tile.door ? Tile.door : original[index];
    return false;
  };
  const doorsteps = indicesWhere(plan, (index) => tiles[index] === Tile.space || isOnEdge(plan, index));
  spread(plan, doorsteps.filter(enter), enter);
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

/** Away from the nest, a room that was made to hold vacuum or high pressure keeps it. */
function refillAir({ gas, setup }: World, plan: Plan): void {
  for (const { tiles, leaks, hasNest } of roomsOf(plan)) {
    if (!hasNest && (leaks || tiles.every((index) => setup.vacuum[index]))) continue;
    for (const index of tiles) if (hasNest || gas.air[index] < FULL) gas.setAir(index, FULL);
  }
}

function roomsOf(plan: Plan): Room[] {
  const seen = new Uint8Array(plan.tiles.length);
  const rooms: Room[] = [];
  let leaks = false;
  const enter = (index: number): boolean => {
    const tile = plan.tiles[index];
    if (seen[index] || STOPS_AIR[tile]) return false;
    leaks ||= tile === Tile.space || isOnEdge(plan, index);
    return tile !== Tile.space && Boolean((seen[index] = 1));
  };
  for (let start = 0; start < seen.length; start++) {
    leaks = false;
    if (!enter(start)) continue;
    const tiles = spread(plan, [start], enter);
    rooms.push({ tiles, leaks, hasNest: tiles.some((index) => plan.tiles[index] === Tile.nest) });
  }
  return rooms;
}
