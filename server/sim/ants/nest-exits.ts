import { AntLook } from '../../../shared/colony.ts';
import { Tile } from '../../../shared/tiles.ts';
import { FOOD_TRAIL } from '../pheromones/pheromone-quadtree.ts';
import { indexAt, OFF_MAP, SIDE_X, SIDE_Y, SIDES } from '../terrain/neighbours.ts';
import { WALKABLE } from '../terrain/sight.ts';
import type { Cluster } from '../terrain/terrain.ts';
import type { World } from '../world.ts';
import { isScout } from './steering.ts';

/** The open tiles round a nest, as they were on one tick. Every ant that leaves on that tick shares them. */
interface Exits {
  tick: number;
  count: number;
  tiles: Int32Array;
  /** The FoodTrail strength of each exit and all those before it. */
  runningStrength: Float64Array;
}

const DRAW_STEPS = 1 << 30;

const exitsByNest = new WeakMap<Cluster, Exits>();

/** Ants set out by the strongest trail, not the way they came in. That is how the richer food wins. */
export function leaveNest(world: World, ant: number): void {
  const { ants } = world;
  const from = ants.tileOf(ant);
  ants.looks[ant] &= ~AntLook.inNest;
  ants.homing[ant] = ants.watchSteers[ant] = 0;
  if (world.tiles[from] !== Tile.nest) return;
  ants.scent[ant] = 1;
  const exits = exitsOf(world, world.terrain.clusterAt(from));
  if (exits.count === 0) return;
  const exit = exits.tiles[chooseExit(world, ant, exits)];
  ants.moveTo(ant, exit);
  faceOutward(world, ant);
  world.probes.countEntry(from, exit);
}

function exitsOf({ tick, tiles, pheromones }: World, nest: Cluster): Exits {
  const { rim } = nest;
  let exits = exitsByNest.get(nest);
  if (!exits) {
    exits = {
      tick: -1,
      count: 0,
      tiles: new Int32Array(rim.length),
      runningStrength: new Float64Array(rim.length),
    };
    exitsByNest.set(nest, exits);
  }
  if (exits.tick === tick) return exits;
  exits.tick = tick;
  exits.count = 0;
  for (let i = 0; i < rim.length; i++) if (WALKABLE[tiles[rim[i]]]) exits.tiles[exits.count++] = rim[i];
  pheromones.accumulate(FOOD_TRAIL, exits.tiles, exits.count, exits.runningStrength);
  return exits;
}

function chooseExit(world: World, ant: number, { count, runningStrength }: Exits): number {
  const random = world.random.steering;
  const total = runningStrength[count - 1];
  if (total === 0 || isScout(world, ant)) return random.below(count);
  const drawn = (total * random.below(DRAW_STEPS)) / DRAW_STEPS;
  let low = 0;
  for (let high = count - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (runningStrength[middle] > drawn) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Between two parts of a nest there is no outward, and the ant keeps its heading. */
function faceOutward(world: World, ant: number): void {
  const { ants } = world;
  let x = 0;
  let y = 0;
  for (let side = 0; side < SIDES; side++) {
    const behind = indexAt(world, (ants.x[ant] | 0) - SIDE_X[side], (ants.y[ant] | 0) - SIDE_Y[side]);
    if (behind === OFF_MAP || world.tiles[behind] !== Tile.nest) continue;
    x += SIDE_X[side];
    y += SIDE_Y[side];
  }
  const length = Math.sqrt(x * x + y * y);
  if (length === 0) return;
  ants.headingX[ant] = x / length;
  ants.headingY[ant] = y / length;
}
