import { AntLook } from '../../../shared/colony.ts';
import { STOPS_ANTS, Tile } from '../../../shared/tiles.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { indexAt, OFF_MAP } from '../terrain/neighbours.ts';
import { TARGET_BIT, WALKABLE } from '../terrain/sight.ts';
import type { World } from '../world.ts';
import { touchTile } from './errands.ts';
import { leaveNest } from './nest-exits.ts';
import { kill } from './population.ts';
import { tellOf } from './tell.ts';
import { feelWind, Push } from './wind.ts';

/** No step is longer than half a tile on either axis, so none can jump a wall. */
const WIND_STEPS_PER_TICK = 2;

const BARRED_X = 1;
const BARRED_Y = 2;

const { inNest: IN_NEST, blown: BLOWN } = AntLook;
const { space: SPACE, water: WATER, nest: NEST, floor: FLOOR } = Tile;
const push = new Push();
/** Where the step in hand would end, rounded as it will be stored. */
const goal = new Float32Array(2);

export function moveAnts(world: World): void {
  const { ants, gas, width, height, tick, tiles } = world;
  const { x, y, headingX, headingY, pace, looks, wakesTick, crowd } = ants;
  const { cover } = world.probes;
  const hasProbes = world.probes.list.length > 0;
  // Backward, so that the ant which takes a dead one's place has already moved.
  for (let ant = ants.count - 1; ant >= 0; ant--) {
    const column = x[ant] | 0;
    const row = y[ant] | 0;
    const from = row * width + column;
    if (looks[ant] & IN_NEST) {
      if (tick >= wakesTick[ant] || tiles[from] !== NEST) leaveNest(world, ant);
      continue;
    }
    if (gas.mayBeGustyAt(column, row) && feelWind(gas, from, push)) {
      walkInWind(world, ant);
      continue;
    }
    looks[ant] &= ~BLOWN;
    const toX = Math.fround(x[ant] + headingX[ant] * pace[ant]);
    const toY = Math.fround(y[ant] + headingY[ant] * pace[ant]);
    if (toX >= 0 && toY >= 0 && toX < width && toY < height) {
      const across = (toX | 0) - column;
      const to = (toY | 0) * width + (toX | 0);
      // On bare floor nothing can happen. Not asking first whether it has left its tile saves a wrong guess.
      const notBare = (tiles[to] ^ FLOOR) | (tiles[from + across] ^ FLOOR) | (tiles[to - across] ^ FLOOR);
      if ((notBare === 0 && !(hasProbes && cover[to])) || to === from) {
        x[ant] = toX;
        y[ant] = toY;
        crowd[from]--;
        crowd[to]++;
        continue;
      }
    }
    walk(world, ant);
  }
}

function walk(world: World, ant: number): void {
  const { x, y, headingX, headingY, pace } = world.ants;
  goal[0] = x[ant] + headingX[ant] * pace[ant];
  goal[1] = y[ant] + headingY[ant] * pace[ant];
  const barred = barredAxes(world, ant, false);
  if (barred & BARRED_X) headingX[ant] *= -1;
  if (barred & BARRED_Y) headingY[ant] *= -1;
  const entered = stepToGoal(world, ant, barred);
  if (entered !== OFF_MAP && TARGET_BIT[world.tiles[entered]] !== 0) touchTile(world, ant, entered);
}

function walkInWind(world: World, ant: number): void {
  const { x, y, watchX, watchY } = world.ants;
  noteGust(world, ant);
  for (let step = 0; step < WIND_STEPS_PER_TICK; step++) {
    const fromX = x[ant];
    const fromY = y[ant];
    goal[0] = fromX + push.x / WIND_STEPS_PER_TICK;
    goal[1] = fromY + push.y / WIND_STEPS_PER_TICK;
    const barred = barredAxes(world, ant, true);
    const column = Math.floor(barred & BARRED_X ? fromX : goal[0]) | 0;
    const row = Math.floor(barred & BARRED_Y ? fromY : goal[1]) | 0;
    const index = indexAt(world, column, row);
    if (index === OFF_MAP || world.tiles[index] === SPACE) return loseToSpace(world, ant);
    stepToGoal(world, ant, barred);
    // The dead-end rule counts only an ant's own walking.
    watchX[ant] += x[ant] - fromX;
    watchY[ant] += y[ant] - fromY;
  }
  walk(world, ant);
}

/** The wind has taken an ant once it can no longer walk against it. */
function noteGust(world: World, ant: number): void {
  const { looks } = world.ants;
  if (push.speed * TICKS_PER_SECOND <= world.tuning.walkSpeed) looks[ant] &= ~BLOWN;
  else if (!(looks[ant] & BLOWN)) {
    looks[ant] |= BLOWN;
    const event = tellOf(world, ant, 'gusted');
    if (event) {
      event.dx = push.x / push.speed;
      event.dy = push.y / push.speed;
    }
  }
}

function loseToSpace(world: World, ant: number): void {
  const event = kill(world, ant, 'space');
  if (event) {
    event.dx = push.x * TICKS_PER_SECOND;
    event.dy = push.y * TICKS_PER_SECOND;
  }
}

/** Each axis is tried alone, so that no ant slips between two walls that touch at a corner. */
function barredAxes(world: World, ant: number, blown: boolean): number {
  const { x, y } = world.ants;
  const column = x[ant] | 0;
  const row = y[ant] | 0;
  const toColumn = Math.floor(goal[0]) | 0;
  const toRow = Math.floor(goal[1]) | 0;
  if (!bars(world, toColumn, toRow, blown) && (toColumn === column || toRow === row)) return 0;
  const barred =
    (bars(world, toColumn, row, blown) ? BARRED_X : 0) | (bars(world, column, toRow, blown) ? BARRED_Y : 0);
  if (barred !== 0 || !bars(world, toColumn, toRow, blown)) return barred;
  // It has met a corner head on, and glances off along the axis on which it was going faster.
  return Math.abs(goal[0] - x[ant]) < Math.abs(goal[1] - y[ant]) ? BARRED_X : BARRED_Y;
}

/** Only the wind takes an ant into space. */
function bars(world: World, x: number, y: number, blown: boolean): boolean {
  const index = indexAt(world, x, y);
  const tile = index === OFF_MAP ? SPACE : world.tiles[index];
  return blown ? STOPS_ANTS[tile] === 1 : WALKABLE[tile] === 0;
}

/** Returns the tile that it entered, or `OFF_MAP` if it stayed on its own. */
function stepToGoal(world: World, ant: number, barred: number): number {
  const { ants, tiles } = world;
  const from = ants.tileOf(ant);
  if (!(barred & BARRED_X)) ants.x[ant] = goal[0];
  if (!(barred & BARRED_Y)) ants.y[ant] = goal[1];
  const to = ants.tileOf(ant);
  if (to === from) return OFF_MAP;
  ants.crowd[from]--;
  ants.crowd[to]++;
  world.probes.countEntry(from, to);
  if (tiles[to] === WATER && tiles[from] !== WATER) tellOf(world, ant, 'enteredWater');
  return to;
}
