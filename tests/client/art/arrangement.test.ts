import { expect, test } from 'vitest';
import { arrangePieces } from '../../../client/art/arrangement.ts';
import { clientOf } from '../model/drawn-maps.ts';

function piecesOf(map: string) {
  const { shown } = clientOf(map);
  return arrangePieces(shown, { x: 0, y: 0, width: shown.width, height: shown.height });
}

test.each([
  { map: '... #D# ...', degrees: [0] },
  { map: '.#. .D. .#.', degrees: [90] },
  { map: '.#. .l. .l. .l. .#.', degrees: [90, 90, 90] },
  { map: '... #D# #D# ...', degrees: [0, 0] },
  { map: '.... #DD# #DD# ....', degrees: [0, 0, 0, 0] },
  { map: '.#. .%. ...', degrees: [90] },
  { map: '#.. .L. ..#', degrees: [45] },
  { map: '... .D. ...', degrees: [0] },
  { map: '>v<^', degrees: [0, 90, 0, 90] },
])('what is set into a wall runs along it: $map', ({ map, degrees }) => {
  expect(piecesOf(map).map(({ angle }) => Math.round((angle * 180) / Math.PI + 180) % 180)).toEqual(degrees);
});

test.each([
  { map: '... .N. ...', x: 1.5, y: 1.5 },
  { map: '.... .NN. .NN. ....', x: 2, y: 2 },
  { map: '.NNN. NNNNN NNNNN NNNNN .NNN.', x: 2.5, y: 2.5 },
])('a compact nest is one mound, in its middle: $map', ({ map, x, y }) => {
  expect(piecesOf(map)).toMatchObject([{ x, y }]);
});
