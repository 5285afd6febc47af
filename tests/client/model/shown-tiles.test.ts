import { expect, test } from 'vitest';
import { Tile } from '../../../shared/tiles.ts';
import { clientOf } from './drawn-maps.ts';

test('a preview shows until it is taken away', () => {
  const { shown, previews } = clientOf('...');
  const remove = previews.show({ tile: Tile.wall, indices: [1] });
  shown.catchUp();
  expect(shown.at(1, 0)).toBe(Tile.wall);
  remove();
  shown.catchUp();
  expect(shown.at(1, 0)).toBe(Tile.floor);
});

test('an edit at the edge of a chunk has its neighbour redrawn too, and no chunk further off', () => {
  const { shown, previews } = clientOf('.'.repeat(96));
  const before = shown.revision;
  previews.show({ tile: Tile.wall, indices: [31] });
  shown.catchUp();
  expect([0, 32, 64].map((x) => shown.revisionAt(x, 0) > before)).toEqual([true, true, false]);
});
