import { TRAILS } from '../../../shared/colony.ts';
import type { Command, SetTiles } from '../../../shared/commands.ts';
import { contains, type Rect } from '../../../shared/geometry.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { type Shape, tilesOf } from '../../../shared/shapes.ts';
import { STOPS_AIR, Tile, TILES } from '../../../shared/tiles.ts';
import { TUNABLES, type TunableName } from '../../../shared/tuning.ts';
import { atm } from '../air.ts';
import { addAnt } from '../ants/population.ts';
import { toggleDoor } from '../devices/door.ts';
import { WALKABLE } from '../terrain/sight.ts';
import type { World } from '../world.ts';
import { revive } from './revive.ts';
import { setTiles, type TileChange } from './set-tiles.ts';
import { layTrail, wipeTrail } from './trails.ts';

export function applyCommand(world: World, command: Command): TileChange[] {
  switch (command.type) {
    case 'paint':
      return paint(world, Tile[command.tile], command.shape);
    case 'erase':
      return erase(world, command.shape);
    case 'setTiles':
      return setListedTiles(world, command);
    case 'toggle':
      return toggleDoor(world, command.x, command.y);
    case 'revive':
      return revive(world);
    case 'air':
      for (const index of openTilesOf(world, command.shape)) world.gas.setAir(index, atm(command.atm));
      break;
    case 'pump':
      pump(world, atm(command.atm), command.shape);
      break;
    case 'ants':
      dropAnts(world, command.count, command.shape);
      break;
    case 'trail':
      layTrail(world, TRAILS.indexOf(command.trail), command.shape);
      break;
    case 'wipe':
      wipeTrail(world, TRAILS.indexOf(command.trail), command.shape);
      break;
    case 'probe':
      drawProbe(world, command.name, command.rect);
      break;
    case 'weather':
      world.settings.weather = command.weather;
      world.weather.choose(command.weather, world.tick);
      break;
    case 'tune':
      tune(world, command.name, command.value);
      break;
  }
  return [];
}

/** Painting a tile over itself makes it fresh again. */
function paint(world: World, tile: number, shape: Shape): TileChange[] {
  const { wear, tiles, terrain } = world;
  const indices = tilesOf(shape, world);
  for (const index of indices) if (wear[index] > 0 && tiles[index] === tile) terrain.set(index, tile);
  return setTiles(world, indices, () => tile);
}

function erase(world: World, shape: Shape): TileChange[] {
  const indices = tilesOf(shape, world).filter((index) => world.tiles[index] !== Tile.space);
  return setTiles(world, indices, () => Tile.floor);
}

function setListedTiles(world: World, { indices, tiles }: SetTiles): TileChange[] {
  if (indices.some((index, i) => world.tiles[index] === undefined || !TILES[tiles[i]])) {
    throw new Refusal('That edit names a place off the map, or an unknown tile.');
  }
  const wanted = new Map(indices.map((index, i) => [index, tiles[i]]));
  const lastWord = [...wanted.values()];
  return setTiles(world, [...wanted.keys()], (i) => lastWord[i]);
}

function openTilesOf(world: World, shape: Shape): number[] {
  return tilesOf(shape, world).filter((index) => !STOPS_AIR[world.tiles[index]]);
}

/** A pump goes no higher than air can be painted, and leaves alone what is already above that. */
function pump(world: World, units: number, shape: Shape): void {
  const { gas } = world;
  for (const index of openTilesOf(world, shape)) {
    gas.addAir(index, Math.min(units, Math.max(0, atm(LIMITS.paintedAtm) - gas.air[index])));
  }
}

function dropAnts(world: World, count: number, shape: Shape): void {
  const ground = tilesOf(shape, world).filter((index) => WALKABLE[world.tiles[index]]);
  if (ground.length === 0) throw new Refusal('Ants need open ground to stand on.');
  if (world.ants.count + count > LIMITS.ants) {
    throw new Refusal(`A world holds at most ${LIMITS.ants.toLocaleString('en')} ants.`);
  }
  for (let i = 0; i < count; i++) addAnt(world, world.random.life.pick(ground));
}

function drawProbe({ probes, width, height }: World, name: string, rect?: Rect): void {
  const exists = probes.list.some((probe) => probe.name === name);
  if (!rect && !exists) throw new Refusal(`There is no probe called "${name}".`);
  if (rect && !exists && probes.list.length >= LIMITS.scenarioProbes) {
    throw new Refusal(`A world holds at most ${LIMITS.scenarioProbes} probes.`);
  }
  if (rect && !encloses({ x: 0, y: 0, width, height }, rect)) {
    throw new Refusal(`A probe must lie on the map, which is ${width} tiles wide and ${height} high.`);
  }
  probes.remove(name);
  if (rect) probes.add({ name, rect, entries: 0, foodTaken: 0 });
}

function encloses(outer: Rect, { x, y, width, height }: Rect): boolean {
  return contains(outer, x, y) && contains(outer, x + width - 1, y + height - 1);
}

function tune({ tuning }: World, name: TunableName, value: number): void {
  const { label, min, max } = TUNABLES[name];
  if (!(value >= min && value <= max)) throw new Refusal(`${label} must be from ${min} to ${max}.`);
  tuning[name] = value;
}
