import fc from 'fast-check';
import { expect, test } from 'vitest';
import { piecesOf, thinned } from '../../../client/model/pieces.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { REQUESTS } from '../../../shared/requests.ts';
import { tilesOf, type Point, type Shape } from '../../../shared/shapes.ts';

const MAP = { width: 200, height: 150 };

const place = fc.integer({ min: -60, max: 260 });
const point = fc.tuple(place, place);
const side = fc.integer({ min: 1, max: 400 });

const serverAccepts = (shape: Shape) =>
  REQUESTS.edit.fields.safeParse({ edit: { type: 'erase', shape } }).success;
const covered = (shapes: Shape[], map = MAP) =>
  [...new Set(shapes.flatMap((shape) => tilesOf(shape, map)))].sort((a, b) => a - b);

test('the pieces of any stroke or rectangle are within the limits, and cover exactly its tiles', () => {
  const stroke = fc.record({
    kind: fc.constant('stroke' as const),
    points: fc.array(point, { minLength: 1, maxLength: 150, size: 'max' }),
    size: fc.integer({ min: 1, max: 4 }),
  });
  const box = fc.record({
    kind: fc.constant('rect' as const),
    x: place,
    y: place,
    width: side,
    height: side,
    outline: fc.boolean(),
  });
  const holds = (shape: Shape) => {
    const pieces = piecesOf(shape, MAP);
    expect(pieces.every(serverAccepts)).toBe(true);
    expect(covered(pieces).join()).toBe(covered([shape]).join());
  };
  fc.assert(fc.property(fc.oneof(stroke, box), holds), { numRuns: 40 });
});

test('one leap of the widest brush across the largest map is cut up, and leaves no gap', () => {
  const last = LIMITS.mapSideTiles - 1;
  const map = { width: last + 1, height: last + 1 };
  const ends: Point[] = [
    [0, 0],
    [last, last],
  ];
  const pieces = piecesOf({ kind: 'stroke', points: ends, size: LIMITS.brushSizeTiles }, map);
  expect(pieces.every(serverAccepts)).toBe(true);
  const tiles = new Set(covered(pieces, map));
  expect(
    covered([{ kind: 'stroke', points: ends, size: 1 }], map).filter((tile) => !tiles.has(tile)),
  ).toEqual([]);
});

test('a thinned path fits one stroke and keeps both its ends', () => {
  const holds = (path: Point[]) => {
    const kept = thinned(path);
    expect(kept).toHaveLength(Math.min(path.length, LIMITS.strokePoints));
    expect([kept[0], kept.at(-1)]).toEqual([path[0], path.at(-1)]);
  };
  fc.assert(fc.property(fc.array(point, { minLength: 1, maxLength: 300, size: 'max' }), holds));
});
