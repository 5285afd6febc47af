// What happens when an ant reaches food or a nest.
import { AntLook } from '../../../shared/colony.ts';
import { Tile } from '../../../shared/tiles.ts';
import { FOOD_TRAIL } from '../pheromones/pheromone-quadtree.ts';
import { Scent } from '../pheromones/scent.ts';
import { WORN_OUT } from '../terrain/terrain.ts';
import type { World } from '../world.ts';
import { decideToRest, eatAtNest, eatOnTheSpot, storeLoad } from './lifecycle.ts';
import { leaveNest } from './nest-exits.ts';
import { tellOf } from './tell.ts';

export const LOADS_PER_FOOD_TILE = 64;
const WEAR_PER_LOAD = (WORN_OUT + 1) / LOADS_PER_FOOD_TILE;
const POOR_FOOD_SCENT = 0.1;

const { carrying: CARRYING, poorLoad: POOR_LOAD } = AntLook;
const { nest: NEST, food: FOOD, poorFood: POOR_FOOD } = Tile;
const trailHere = new Scent();

export function touchTile(world: World, ant: number, index: number): void {
  const { looks, homing, scent } = world.ants;
  const tile = world.tiles[index];
  if (tile === NEST) {
    if (looks[ant] & CARRYING || homing[ant]) comeHome(world, ant, index);
    else scent[ant] = 1;
  } else if (tile === FOOD || tile === POOR_FOOD) {
    if (!(looks[ant] & CARRYING)) pickUp(world, ant, index);
    scent[ant] = looks[ant] & POOR_LOAD ? POOR_FOOD_SCENT : 1;
  }
}

function pickUp(world: World, ant: number, index: number): void {
  const { ants, terrain } = world;
  if (!hasTrailToIt(world, ants.x[ant] | 0, ants.y[ant] | 0)) tellOf(world, ant, 'discovered');
  ants.looks[ant] |= terrain.tiles[index] === POOR_FOOD ? CARRYING | POOR_LOAD : CARRYING;
  ants.headingX[ant] *= -1;
  ants.headingY[ant] *= -1;
  ants.homing[ant] = ants.watchSteers[ant] = 0;
  world.probes.countFoodTaken(index);
  if (world.settings.lifecycle) eatOnTheSpot(world, ant);
  if (world.settings.endlessFood) return;
  // Floor is to air and ants what food is, so nothing else needs to know.
  if (terrain.wear[index] + WEAR_PER_LOAD > WORN_OUT) terrain.set(index, Tile.floor);
  else terrain.wear[index] += WEAR_PER_LOAD;
}

function hasTrailToIt({ pheromones, terrain }: World, x: number, y: number): boolean {
  if (pheromones.hasMark(FOOD_TRAIL, x, y)) return true;
  pheromones.sense(FOOD_TRAIL, x, y, terrain.sightAt(x, y), trailHere);
  return trailHere.found;
}

function comeHome(world: World, ant: number, index: number): void {
  const { ants, settings } = world;
  if (ants.looks[ant] & CARRYING) {
    world.colony.delivered++;
    tellOf(world, ant, 'delivered');
    if (settings.lifecycle) storeLoad(world, ant, index);
    ants.looks[ant] &= ~(CARRYING | POOR_LOAD);
  }
  if (settings.lifecycle) {
    eatAtNest(world, ant);
    if (decideToRest(world, ant)) return;
  }
  leaveNest(world, ant);
}
