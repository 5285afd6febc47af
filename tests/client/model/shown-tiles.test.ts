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

test("the server's change to one chunk is shown, under a preview that is still pending", () => {
  const { shown, previews, mirror } = clientOf('.'.repeat(96));
  previews.show({ tile: Tile.glass, indices: [65] });
  shown.catchUp();
  mirror.terrain.store(2, new Uint8Array(mirror.terrain.bytesIn(2)).fill(Tile.wall));
  shown.catchUp();
  expect([63, 64, 65, 95].map((x) => shown.at(x, 0))).toEqual([Tile.floor, Tile.wall, Tile.glass, Tile.wall]);
});
