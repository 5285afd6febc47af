// Quick versions of the outcomes table. `npm run experiments` has the full ones.
import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { FOOD_TRAIL } from '../../../../server/sim/pheromones/pheromone-quadtree.ts';
import {
  builtInWorld,
  crowdedField,
  newFoodShare,
  rateBetween,
  recoveryAfterWall,
  richShare,
  upperBranchShare,
} from '../../../experiments/measures.ts';
import { countOver, overSeeds } from '../../../experiments/outcomes.ts';
import { box, paint, roomMap, run, worldFrom } from '../../../support/worlds.ts';

test.each([
  ['open-field', 2],
  ['maze', 0.7],
])('%s delivers at least %f loads an ant a minute', (name, least) => {
  expect(mean(overSeeds(3, (seed) => rateBetween(builtInWorld(name, seed), 240, 480)))).toBeGreaterThan(
    least,
  );
});

test('3,000 ants spread into a wide trail, at little cost', () => {
  const { rateKept, width, widthWithout } = crowdedField(1, 90, 140);
  expect(rateKept).toBeGreaterThan(0.85);
  expect(width).toBeGreaterThan(3);
  expect(width).toBeLessThan(8);
  expect(widthWithout).toBeLessThan(2);
});

test('ants find a way round a wall across their trail', () => {
  expect(mean(overSeeds(3, recoveryAfterWall))).toBeGreaterThan(0.6);
});

test('nearer food that appears later takes over', () => {
  expect(mean(overSeeds(3, newFoodShare))).toBeGreaterThan(0.5);
});

test('the richer of two patches wins', () => {
  expect(countOver(0.5, overSeeds(5, richShare))).toBeGreaterThanOrEqual(4);
});

test('of two equal branches the colony picks one, and either can win', () => {
  const shares = overSeeds(6, (seed) => upperBranchShare('bridge-equal', seed));
  expect(shares.filter((share) => share > 0.8 || share < 0.2).length).toBeGreaterThanOrEqual(4);
  expect(new Set(shares.map((share) => share > 0.5)).size).toBe(2);
});

test('the short branch wins, unless it opens late', () => {
  expect(
    countOver(
      0.5,
      overSeeds(3, (seed) => upperBranchShare('bridge-double', seed)),
    ),
  ).toBe(3);
  expect(
    countOver(
      0.5,
      overSeeds(3, (seed) => upperBranchShare('bridge-late', seed)),
    ),
  ).toBeLessThanOrEqual(1);
});

function turned(map: string, quarters: number): string {
  if (quarters === 0) return map;
  const rows = map.split('\n').reverse();
  const columns = rows[0].split('').map((_, x) => rows.map((row) => row[x]).join(''));
  return turned(columns.join('\n'), quarters - 1);
}

/** What an ant would deliver in a minute by walking `tiles` each way without pause. */
const idealRate = (tiles: number) => (60 * 4) / (2 * tiles);

test('an open field is foraged as well in every direction', () => {
  const map = roomMap(56, 40, ['N', box(8, 8, 4, 4)], ['F', box(42, 26, 4, 4)]);
  const rates = [0, 1, 2, 3].map((quarters) =>
    rateBetween(worldFrom(turned(map, quarters), { ants: 150 }), 120, 240),
  );
  expect(Math.min(...rates)).toBeGreaterThan(0.8 * idealRate(Math.hypot(30, 14)));
  expect(Math.min(...rates) / Math.max(...rates)).toBeGreaterThan(0.93);
});

test.each([0, 1, 2, 3])('a maze of another size is solved when turned %i times', (quarters) => {
  const walls = [box(20, 0, 1, 30), box(40, 14, 1, 30)].map((wall): [string, typeof wall] => ['#', wall]);
  const map = roomMap(61, 44, ...walls, ['N', box(8, 8, 4, 4)], ['F', box(49, 32, 4, 4)]);
  const shortest = 2 * Math.hypot(8, 18) + Math.hypot(21, 16);
  const rate = rateBetween(worldFrom(turned(map, quarters), { ants: 150 }), 240, 360);
  expect(rate).toBeGreaterThan(0.6 * idealRate(shortest));
});

test('a trail forms along a route that takes four minutes to walk', () => {
  const world = worldFrom(roomMap(1000, 5, ['N', box(1, 1, 2, 3)], ['F', box(997, 1, 2, 3)]), { ants: 100 });
  expect(rateBetween(world, 1200, 2200)).toBeGreaterThan(0.3 * idealRate(994));
});

test.each([1, 2])('a trail survives the hairpin bends of a corridor %i wide', (width) => {
  const [lanes, length] = [6, 10];
  const walls = Array.from({ length: lanes - 1 }, (_, lane): [string, ReturnType<typeof box>] => [
    '#',
    box(lane % 2 ? 1 + width : 1, (lane + 1) * (width + 1), length - width, 1),
  ]);
  const height = lanes * (width + 1) + 1;
  const map = roomMap(length + 2, height, ...walls, ['N', box(1, 1)], ['F', box(1, height - 2)]);
  const shortest = lanes * (length - 2 * width + 1) + 2 * width;
  expect(rateBetween(worldFrom(map, { ants: 100 }), 180, 300)).toBeGreaterThan(0.75 * idealRate(shortest));
});

test('ants do not mill round pillars once their food is gone', () => {
  const pillars = [10, 13, 16, 19, 22, 25].flatMap((x) =>
    [3, 6, 9, 12, 15].map((y): [string, ReturnType<typeof box>] => ['#', box(x, y)]),
  );
  const world = worldFrom(roomMap(30, 19, ...pillars, ['N', box(2, 8, 2, 2)], ['F', box(20, 10)]), {
    ants: 200,
  });
  expect(run(world, { seconds: 90 }).pheromones.markCount(FOOD_TRAIL)).toBeGreaterThan(20);
  paint(world, 'floor', box(20, 10));
  expect(run(world, { seconds: 120 }).pheromones.markCount(FOOD_TRAIL)).toBe(0);
});
