import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Game } from '../../../server/session/game.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { TILES, type TileName } from '../../../shared/tiles.ts';
import { box, roomMap, worldFrom } from '../../support/worlds.ts';

const [ANN, BOB, CAT] = [1, 2, 3];

/** A game on one row of floor, and short ways to play on it. */
function corridor() {
  const game = new Game(worldFrom(roomMap(10, 3)));
  return {
    game,
    paint: (author: number, tile: TileName, x: number, width: number, drag?: number) =>
      game.apply({ type: 'edit', author, drag, edit: { type: 'paint', tile, shape: box(x + 1, 1, width) } }),
    undo: (author: number) => game.apply({ type: 'undo', author }),
    redo: (author: number) => game.apply({ type: 'redo', author }),
    revert: (target: number) => game.apply({ type: 'revert', author: CAT, target }),
    row: () => Array.from(game.world.tiles.subarray(11, 19), (tile) => TILES[tile].symbol).join(''),
  };
}

describe('undo', () => {
  test('takes back a stroke, but not the tiles that somebody else has changed since', () => {
    const { paint, undo, redo, row } = corridor();
    paint(ANN, 'wall', 0, 5);
    paint(BOB, 'food', 3, 4);
    undo(ANN);
    expect(row()).toBe('...FFFF.');
    paint(BOB, 'nest', 0, 1);
    redo(ANN);
    expect(row()).toBe('N##FFFF.');
  });

  test('goes back through strokes that overlap, and forward again', () => {
    const { paint, undo, redo, row } = corridor();
    paint(ANN, 'wall', 0, 5);
    paint(ANN, 'food', 3, 4);
    const rows = [undo, undo, redo, redo].map((act) => (act(ANN), row()));
    expect(rows).toEqual(['#####...', '........', '#####...', '###FFFF.']);
  });

  test('treats the pieces of one drag as one stroke, whatever comes between them', () => {
    const { paint, undo, redo, row } = corridor();
    paint(ANN, 'wall', 0, 2, 7);
    paint(BOB, 'food', 7, 1, 7);
    paint(ANN, 'nest', 1, 3, 7);
    undo(ANN);
    expect(row()).toBe('.......F');
    redo(ANN);
    expect(row()).toBe('#NNN...F');
  });

  test('is refused with nothing to undo, and a new stroke ends the chance to redo', () => {
    const { paint, undo, redo } = corridor();
    expect(() => undo(ANN)).toThrow('nothing to undo');
    paint(ANN, 'wall', 0, 1);
    undo(ANN);
    paint(ANN, 'wall', 1, 1);
    expect(() => redo(ANN)).toThrow('nothing to redo');
  });

  test("however three players interleave edits, undo and redo, nobody's undo changes another's work", () => {
    const author = fc.constantFrom(ANN, BOB, CAT);
    // Each paints a tile of their own, so the map itself says whose work is where.
    const OWN = { [ANN]: ['wall', '#'], [BOB]: ['nest', 'N'], [CAT]: ['food', 'F'] } as Record<
      number,
      [TileName, string]
    >;
    const move = fc.record({
      author,
      kind: fc.constantFrom('paint', 'paint', 'undo', 'redo'),
      x: fc.nat(5),
      width: fc.integer({ min: 1, max: 3 }),
    });
    fc.assert(
      fc.property(fc.array(move, { maxLength: 40, size: 'max' }), (moves) => {
        const { game, paint, undo, row } = corridor();
        for (const { author, kind, x, width } of moves) {
          const [tile, symbol] = OWN[author];
          const before = row();
          if (kind === 'paint') paint(author, tile, x, width);
          else if (game.undoStacks.top(author, kind)) game.apply({ type: kind, author });
          const changed = Array.from(before, (was, i) => ({ was, now: row()[i] })).filter(
            ({ was, now }) => was !== now,
          );
          expect(changed.filter(({ was, now }) => (kind === 'undo' ? was : now) !== symbol)).toEqual([]);
          const restored = Game.restore(game.snapshot());
          expect(restored.snapshot()).toEqual(game.snapshot());
        }
        paint(ANN, 'vent', 0, 8);
        const covered = row();
        while (game.undoStacks.top(BOB, 'undo')) undo(BOB);
        expect(row()).toBe(covered);
      }),
      { numRuns: 60 },
    );
  });

  test("one player's huge strokes do not cost another their undo", () => {
    const game = new Game(worldFrom(roomMap(130, 131)));
    game.apply({ type: 'edit', author: ANN, edit: { type: 'paint', tile: 'nest', shape: box(1, 129) } });
    for (let stroke = 0; stroke < 26; stroke++) {
      const tile = stroke % 2 ? 'food' : 'poorFood';
      game.apply({ type: 'edit', author: BOB, edit: { type: 'paint', tile, shape: box(1, 1, 128, 128) } });
    }
    const authors = game.undoStacks.snapshot().map(({ author }) => author);
    expect(authors).toEqual([ANN, ...Array(Math.floor(LIMITS.undoTilesPerWorld / 128 ** 2)).fill(BOB)]);
  });
});

describe('revert', () => {
  test('takes back all that one player did, from beyond the reach of undo, and leaves the rest', () => {
    const { game, paint, revert, row } = corridor();
    paint(ANN, 'nest', 0, 3);
    paint(BOB, 'wall', 1, 6);
    for (let stroke = 0; stroke <= LIMITS.undoStrokes; stroke++)
      paint(BOB, stroke % 2 ? 'wall' : 'food', 2, 2);
    paint(ANN, 'vent', 6, 2);
    revert(BOB);
    expect(row()).toBe('NNN...VV');
    expect(game.authorship.authorOf(12)).toBe(ANN);
  });

  test.each([
    [ANN, BOB],
    [BOB, ANN],
  ])('of two players who built over each other leaves neither, in either order', (first, second) => {
    const { paint, revert, row } = corridor();
    paint(ANN, 'wall', 0, 4);
    paint(BOB, 'food', 2, 4);
    revert(first);
    revert(second);
    expect(row()).toBe('........');
  });
});

describe('charges', () => {
  const charge = (game: Game, author: number, x: number, y: number) =>
    game.apply({ type: 'charge', author, x, y });

  test("everyone's go off in the same tick, three seconds after one of them starts the countdown", () => {
    const game = new Game(worldFrom(roomMap(20, 10)));
    const walls = () => game.world.tiles.filter((tile) => TILES[tile].symbol === '#').length;
    const intact = walls();
    charge(game, ANN, 4, 0);
    charge(game, BOB, 15, 9);
    expect(() => game.apply({ type: 'countdown', author: CAT })).toThrow('Place a charge first');
    game.apply({ type: 'countdown', author: BOB });
    for (let tick = 0; tick < 60; tick++) game.step();
    expect(walls()).toBe(intact);
    const blasts: number[][] = [];
    game.step((authors) => blasts.push(authors));
    expect([walls(), blasts, game.charges.placed]).toEqual([intact - 6, [[ANN, BOB]], []]);
    game.apply({ type: 'undo', author: ANN });
    expect(walls()).toBe(intact - 3);
  });

  test("go on walls only, and a second click takes back one's own but not another's", () => {
    const game = new Game(worldFrom(roomMap(20, 10)));
    for (const [x, y] of [
      [5, 5],
      [-1, 1],
      [20, 0],
    ])
      expect(() => charge(game, ANN, x, y)).toThrow(Refusal);
    charge(game, ANN, 4, 0);
    expect(() => charge(game, BOB, 4, 0)).toThrow('Somebody else');
    game.apply({ type: 'countdown', author: ANN });
    charge(game, ANN, 4, 0);
    expect(game.charges.snapshot()).toEqual({ placed: [], blastTick: 0 });
  });
});
