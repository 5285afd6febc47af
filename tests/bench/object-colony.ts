// The baseline of ants-tick: the same foraging, with one object for each deposit in a d3-quadtree.
import { quadtree, type QuadtreeLeaf } from 'd3-quadtree';
import { STEER_EVERY_TICKS } from '../../server/sim/ants/ants.ts';
import { FOOD_TRAIL, HOME_TRAIL, LIFETIME_TICKS } from '../../server/sim/pheromones/pheromone-quadtree.ts';
import type { World } from '../../server/sim/world.ts';
import { AntLook } from '../../shared/colony.ts';
import { STOPS_ANTS, Tile } from '../../shared/tiles.ts';

interface Deposit {
  x: number;
  y: number;
  headingX: number;
  headingY: number;
  strength: number;
  tick: number;
}

interface Ant {
  x: number;
  y: number;
  headingX: number;
  headingY: number;
  scent: number;
  carrying: boolean;
  scout: boolean;
}

const REACH = 2.5;
const PACE = 0.2;
const FADE_BY_AGE = Float64Array.from({ length: Math.max(...LIFETIME_TICKS) + 1 }, (_, ticks) =>
  Math.exp(-ticks / 400),
);

function antOf({ ants }: World, ant: number): Ant {
  return {
    x: ants.x[ant],
    y: ants.y[ant],
    headingX: ants.headingX[ant],
    headingY: ants.headingY[ant],
    scent: ants.scent[ant],
    carrying: (ants.looks[ant] & AntLook.carrying) !== 0,
    scout: ants.ids[ant] % 10 === 9,
  };
}

/** It skips line of sight, crowding, dead ends and air, all of which ours pays for. */
export class ObjectColony {
  private ants: Ant[] = [];
  private tick = 0;
  /** By trail. Deposits expire in the order that they were made, so decay looks only at the oldest. */
  private readonly trails = LIFETIME_TICKS.map(() => ({
    tree: quadtree<Deposit>(
      [],
      (mark) => mark.x,
      (mark) => mark.y,
    ),
    queue: [] as Deposit[],
    oldest: 0,
  }));

  constructor(private readonly world: World) {}

  /** Steps the real world for as long as a deposit can last, and copies its deposits and then its ants. */
  fillFromWorld() {
    const { world } = this;
    const end = world.tick + Math.max(...LIFETIME_TICKS);
    for (; world.tick < end; world.step()) {
      this.tick = world.tick;
      const last = world.ants.turnEnd(world.tick, STEER_EVERY_TICKS);
      for (let index = world.ants.turnStart(world.tick, STEER_EVERY_TICKS); index < last; index++) {
        const ant = antOf(world, index);
        if (end - world.tick <= LIFETIME_TICKS[ant.carrying ? FOOD_TRAIL : HOME_TRAIL]) this.deposit(ant);
      }
    }
    this.tick = end;
    this.ants = Array.from({ length: world.ants.count }, (_, index) => antOf(world, index));
  }

  step() {
    const { ants } = this;
    const first = this.tick % STEER_EVERY_TICKS;
    for (let index = first; index < ants.length; index += STEER_EVERY_TICKS) this.deposit(ants[index]);
    this.decay();
    for (let index = first; index < ants.length; index += STEER_EVERY_TICKS) this.follow(ants[index]);
    for (const ant of ants) this.move(ant);
    this.tick++;
  }

  private deposit(ant: Ant) {
    const { tree, queue } = this.trails[ant.carrying ? FOOD_TRAIL : HOME_TRAIL];
    const outward = ant.carrying ? -1 : 1;
    const { x, y, headingX, headingY, scent } = ant;
    const mark = {
      x,
      y,
      headingX: outward * headingX,
      headingY: outward * headingY,
      strength: scent,
      tick: this.tick,
    };
    tree.add(mark);
    queue.push(mark);
    ant.scent *= Math.exp(-0.1);
  }

  private decay() {
    this.trails.forEach((trail, kind) => {
      while (trail.queue[trail.oldest]?.tick <= this.tick - LIFETIME_TICKS[kind]) {
        trail.tree.remove(trail.queue[trail.oldest++]);
      }
    });
  }

  private follow(ant: Ant) {
    const sum = { strength: 0, headingX: 0, headingY: 0, x: 0, y: 0 };
    if (ant.carrying || !ant.scout) this.sense(ant, sum);
    let x = ant.headingX + 0.7 * (Math.random() - 0.5);
    let y = ant.headingY + 0.7 * (Math.random() - 0.5);
    if (sum.strength > 0) {
      const toUnit = (ant.carrying ? -1 : 1) / (Math.hypot(sum.headingX, sum.headingY) || 1);
      x += 2 * (sum.headingX * toUnit + sum.x / sum.strength - ant.x);
      y += 2 * (sum.headingY * toUnit + sum.y / sum.strength - ant.y);
    }
    const length = Math.hypot(x, y);
    ant.headingX = x / length;
    ant.headingY = y / length;
  }

  private sense(ant: Ant, sum: Omit<Deposit, 'tick'>) {
    const [left, top, right, bottom] = [ant.x - REACH, ant.y - REACH, ant.x + REACH, ant.y + REACH];
    this.trails[ant.carrying ? HOME_TRAIL : FOOD_TRAIL].tree.visit((node, x0, y0, x1, y1) => {
      if (x0 > right || y0 > bottom || x1 < left || y1 < top) return true;
      if (node.length) return false;
      for (let leaf: QuadtreeLeaf<Deposit> | undefined = node; leaf; leaf = leaf.next) {
        const mark = leaf.data;
        if (mark.x < left || mark.x > right || mark.y < top || mark.y > bottom) continue;
        const strength = mark.strength * FADE_BY_AGE[this.tick - mark.tick];
        sum.strength += strength;
        sum.headingX += strength * mark.headingX;
        sum.headingY += strength * mark.headingY;
        sum.x += strength * mark.x;
        sum.y += strength * mark.y;
      }
      return true;
    });
  }

  private move(ant: Ant) {
    const { tiles, width } = this.world;
    const tileAt = (x: number, y: number) => tiles[(y | 0) * width + (x | 0)];
    if (STOPS_ANTS[tileAt(ant.x + ant.headingX * PACE, ant.y)]) ant.headingX *= -1;
    else ant.x += ant.headingX * PACE;
    if (STOPS_ANTS[tileAt(ant.x, ant.y + ant.headingY * PACE)]) ant.headingY *= -1;
    else ant.y += ant.headingY * PACE;
    if (tileAt(ant.x, ant.y) !== (ant.carrying ? Tile.nest : Tile.food)) return;
    ant.carrying = !ant.carrying;
    ant.headingX *= -1;
    ant.headingY *= -1;
    ant.scent = 1;
  }
}
