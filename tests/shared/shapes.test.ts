import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaBound, tilesOf, traceLine, type Point, type Shape } from '../../shared/shapes.ts';

const MAP = { width: 7, height: 5 };
const point = fc.tuple(fc.integer({ min: -20, max: 60 }), fc.integer({ min: -20, max: 60 }));

function drawn(shape: Shape) {
  const cells = Array<string>(MAP.width * MAP.height).fill('.');
  for (const index of tilesOf(shape, MAP)) cells[index] = '#';
  return cells.join('').match(/.{7}/g);
}

test('a brush is round', () => {
  expect(drawn({ kind: 'stroke', points: [[3, 2]], size: 5 })).toEqual([
    '..###..',
    '.#####.',
    '.#####.',
    '.#####.',
    '..###..',
  ]);
});

test('an outline leaves its inside alone, and what is off the map is dropped', () => {
  const outline = drawn({ kind: 'rect', x: 3, y: 1, width: 9, height: 3, outline: true });
  expect(outline).toEqual(['.......', '...####', '...#...', '...####', '.......']);
});

test('a line runs from end to end through tiles that share a side', () => {
  fc.assert(
    fc.property(point, point, (from, to) => {
      const tiles: Point[] = [];
      traceLine(from, to, (x, y) => tiles.push([x, y]));
      expect([tiles[0], tiles.at(-1)]).toEqual([from, to]);
      const steps = tiles.slice(1).map(([x, y], i) => Math.abs(x - tiles[i][0]) + Math.abs(y - tiles[i][1]));
      expect(steps.filter((step) => step !== 1)).toEqual([]);
    }),
  );
});

test('no stroke covers more than its bound', () => {
  fc.assert(
    fc.property(
      fc.array(point, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 1, max: 16 }),
      (points, size) => {
        const stroke: Shape = { kind: 'stroke', points, size };
        expect(tilesOf(stroke, { width: 100, height: 100 }).length).toBeLessThanOrEqual(areaBound(stroke));
      },
    ),
  );
});
