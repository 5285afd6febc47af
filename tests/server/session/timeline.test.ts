import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Game, type Action } from '../../../server/session/game.ts';
import { Timeline } from '../../../server/session/timeline.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { secondsToTicks } from '../../../shared/time.ts';
import { box, roomMap, worldFrom } from '../../support/worlds.ts';

const newGame = (ants = 20) =>
  new Game(
    worldFrom(roomMap(20, 12, ['N', box(3, 3, 2, 2)], ['F', box(15, 7, 2, 2)], ['V', box(9, 9)]), { ants }),
  );

function finish<T>(job: Generator<void, T>) {
  for (;;) {
    const { done, value } = job.next();
    if (done) return value;
  }
}

/** Plays on to `untilTick`, applying the actions due on the way, as a session does. */
function play(game: Game, timeline: Timeline, script: { tick: number; action: Action }[], untilTick: number) {
  const hashes = new Map<number, string>();
  while (game.world.tick < untilTick) {
    if (game.world.tick % 50 === 0) hashes.set(game.world.tick, game.world.hash());
    for (const { action } of script.filter(({ tick }) => tick === game.world.tick)) {
      try {
        game.apply(action);
        timeline.record(game, action);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    game.step();
    timeline.afterStep(game);
  }
  return hashes;
}

const author = fc.integer({ min: 1, max: 2 });
const action: fc.Arbitrary<Action> = fc.oneof(
  fc
    .tuple(author, fc.constantFrom('wall', 'floor', 'food'), fc.nat(18), fc.nat(10))
    .map(([author, tile, x, y]): Action => ({
      type: 'edit',
      author,
      edit: { type: 'paint', tile, shape: box(x, y, 2, 2) },
    })),
  fc.record({ author, type: fc.constantFrom('undo', 'redo', 'countdown') }),
  fc.record({ author, type: fc.constant('charge'), x: fc.nat(19), y: fc.constant(0) }),
);

test('a rewind finds the hash that the world had, and the same commands from there give the same future', () => {
  const script = fc.array(fc.record({ tick: fc.nat(89).map((n) => n * 10), action }), {
    minLength: 20,
    maxLength: 40,
  });
  fc.assert(
    fc.property(script, fc.nat(17), (script, mark) => {
      const game = newGame();
      const timeline = new Timeline(game);
      const hashes = play(game, timeline, script, 900);

      const past = finish(timeline.seek(mark * 50));
      expect(past.world.hash()).toBe(hashes.get(mark * 50));
      timeline.rewindTo(past);
      play(past, timeline, script, 900);
      expect(past.snapshot()).toEqual(game.snapshot());
      expect(finish(timeline.seek(850)).world.hash()).toBe(hashes.get(850));
    }),
    { numRuns: 12 },
  );
});

test('it reaches back at least ten minutes, and not for ever', () => {
  const game = newGame(0);
  const timeline = new Timeline(game);
  play(game, timeline, [], secondsToTicks(25 * 60));
  const minutesKept = (game.world.tick - timeline.earliestTick) / secondsToTicks(60);
  expect(minutesKept).toBeGreaterThanOrEqual(10);
  expect(minutesKept).toBeLessThan(17);
  expect(() => timeline.seek(timeline.earliestTick - 1)).toThrow('no longer reaches');
});

test('it shrinks to fit its memory budget', () => {
  const game = newGame(0);
  const timeline = new Timeline(game, 0, 4.5 * new Timeline(game).newest.bytes);
  play(game, timeline, [], secondsToTicks(200));
  expect(game.world.tick - timeline.earliestTick).toBe(secondsToTicks(60));
});
