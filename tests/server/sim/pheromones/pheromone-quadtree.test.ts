import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  FOOD_TRAIL,
  HOME_TRAIL,
  LIFETIME_TICKS,
  PheromoneQuadtree,
} from '../../../../server/sim/pheromones/pheromone-quadtree.ts';
import { Scent } from '../../../../server/sim/pheromones/scent.ts';
import { contains } from '../../../../shared/geometry.ts';

const still = () => 0;
const eastward = (strength: number) => ({ strength, headingX: 1, headingY: 0 });
const upTo = (max: number) => fc.integer({ min: 0, max });

function age(tree: PheromoneQuadtree, fromTick: number, toTick: number, trailFadeSeconds = 20) {
  for (let tick = fromTick; tick < toTick; tick++) tree.decay(tick, { trailFadeSeconds }, still);
}

interface Deposit {
  trail: number;
  x: number;
  y: number;
  strength: number;
  tick: number;
}

const actions = fc.array(
  fc.record({
    does: fc.constantFrom('insert', 'insert', 'insert', 'remove', 'wait'),
    trail: upTo(1),
    x: upTo(99),
    y: upTo(99),
    strength: fc.integer({ min: 1, max: 100 }),
  }),
  { maxLength: 150, size: 'max' },
);
const side = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 100 }));
const rects = fc.record({
  x: fc.integer({ min: -5, max: 40 }),
  y: fc.integer({ min: -5, max: 40 }),
  width: upTo(110),
  height: upTo(110),
});

test('the quadtree agrees with a plain list of deposits', () => {
  const property = fc.property(side, side, actions, rects, (width, height, steps, rect) => {
    const tree = new PheromoneQuadtree({ width, height });
    let list: Deposit[] = [];
    let tick = 0;
    for (const { does, trail, strength, ...place } of steps) {
      const [x, y] = [place.x % width, place.y % height];
      const elsewhere = list.filter((mark) => mark.trail !== trail || mark.x !== x || mark.y !== y);
      if (does === 'insert') {
        tree.insert(trail, x, y, eastward(strength), tick);
        list.push({ trail, x, y, strength, tick });
      } else if (does === 'remove') {
        tree.remove(trail, x, y);
        list = elsewhere;
      } else age(tree, tick, (tick += 3));
    }
    for (const trail of [FOOD_TRAIL, HOME_TRAIL]) {
      const expected = new Map<string, number>();
      for (const mark of list.filter((each) => each.trail === trail && contains(rect, each.x, each.y))) {
        const key = `${mark.x},${mark.y}`;
        expected.set(key, (expected.get(key) ?? 0) + mark.strength * Math.exp((mark.tick - tick) / 400));
      }
      let visits = 0;
      tree.queryRange(trail, rect, (x, y, strength) => {
        visits++;
        expect(strength / expected.get(`${x},${y}`)!).toBeCloseTo(1, 5);
        expect(tree.strengthAt(trail, x, y)).toBeCloseTo(strength, 9);
      });
      expect(visits).toBe(expected.size);
    }
  });
  fc.assert(property);
});

test('sensing sums what is in sight, across leaves', () => {
  const tree = new PheromoneQuadtree({ width: 20, height: 20 });
  tree.insert(FOOD_TRAIL, 6, 7, eastward(3), 0);
  tree.insert(FOOD_TRAIL, 10, 9, { strength: 1, headingX: 0, headingY: -1 }, 0);
  tree.insert(FOOD_TRAIL, 11, 8, eastward(50), 0);
  tree.insert(HOME_TRAIL, 8, 8, eastward(50), 0);
  const scent = new Scent();
  tree.sense(FOOD_TRAIL, 8, 8, 2 ** 25 - 1, scent);
  expect(scent).toEqual({ found: true, headingX: 0.75, headingY: -0.25, centreX: -1, centreY: -0.5 });
  tree.sense(FOOD_TRAIL, 8, 8, 1 << 12, scent);
  expect(scent.found).toBe(false);
});

test.each([FOOD_TRAIL, HOME_TRAIL])('a mark of trail %i goes within a second of its lifetime', (trail) => {
  const tree = new PheromoneQuadtree({ width: 40, height: 40 });
  tree.insert(trail, 33, 17, eastward(1), 0);
  age(tree, 0, LIFETIME_TICKS[trail]);
  expect(tree.markCount(trail)).toBe(1);
  age(tree, LIFETIME_TICKS[trail], LIFETIME_TICKS[trail] + 20);
  expect(tree.markCount(trail)).toBe(0);
});

test('hours of decay neither overflow nor change a steady trail', () => {
  const tree = new PheromoneQuadtree({ width: 8, height: 8 });
  for (let tick = 0; tick < 150_000; tick++) {
    tree.insert(FOOD_TRAIL, 1, 1, eastward(1), tick);
    age(tree, tick, tick + 1, 2);
  }
  expect(tree.strengthAt(FOOD_TRAIL, 1, 1)).toBeCloseTo(1 / Math.expm1(1 / 40), 1);
});
