import { expect, test } from 'vitest';
import { Pace } from '../../../server/session/pace.ts';
import { MOST_BEATS_AT_ONCE, Scheduler } from '../../../server/session/scheduler.ts';
import { TICK_MS } from '../../../shared/time.ts';

/** Runs worlds whose ticks cost so many milliseconds each, for a minute of a made-up clock. */
function share(
  tickCostsMs: number[],
  prepare?: (paces: Pace[], scheduler: Scheduler, spend: (ms: number) => void) => void,
) {
  let nowMs = 0;
  const scheduler = new Scheduler(() => nowMs);
  const paces = tickCostsMs.map((costMs) => {
    const pace = new Pace(scheduler.now);
    scheduler.add({
      turn(beats, hasTime) {
        const startMs = nowMs;
        pace.run(beats, hasTime, () => (nowMs += costMs));
        pace.recordTurn(startMs);
        return pace.isBehind;
      },
    });
    return pace;
  });
  prepare?.(paces, scheduler, (ms) => (nowMs += ms));
  for (let dueMs = 0; nowMs < 60_000;) {
    nowMs = Math.max(nowMs, dueMs);
    const beats = 1 + Math.floor((nowMs - dueMs) / TICK_MS);
    dueMs += beats * TICK_MS;
    scheduler.giveTurns(Math.min(beats, MOST_BEATS_AT_ONCE));
  }
  return { scheduler, paces, rates: paces.map((pace) => pace.timing(50).ticksPerSecond) };
}

test('with enough CPU, every world runs at full speed, even one that takes most of it', () => {
  for (const rate of share([35, 4, 1]).rates) expect(rate).toBeCloseTo(20, 1);
});

test.each([60, 200, 400])(
  'with too little, a world whose tick takes %i ms slows down, and the others do not',
  (costMs) => {
    const { rates, paces } = share([2, costMs, 5, 3]);
    for (const cheap of [0, 2, 3]) expect(rates[cheap]).toBeGreaterThan(19.5);
    expect(rates[1] * costMs).toBeGreaterThan(600);
    expect(paces[1].realSpeed).toBeCloseTo(rates[1] / 20, 1);
  },
);

test('two costly worlds get equal time', () => {
  const [light, heavy, cheap] = share([40, 80, 1]).rates;
  expect(light / heavy).toBeCloseTo(2, 0);
  expect(cheap).toBeGreaterThan(19.5);
});

test('a long job, such as a rewind, does not stall the worlds', () => {
  let slices = 0;
  const { rates } = share([10, 3], (_, scheduler, spend) => {
    const job = (function* () {
      for (; ; slices++) yield spend(15);
    })();
    void scheduler.runInSlices(job, new AbortController().signal);
  });
  expect(Math.min(...rates)).toBeGreaterThan(19.5);
  expect(slices * 15).toBeGreaterThan(30_000);
});

test('a world runs at the speed asked, and its top speed falls with its cost', () => {
  const { rates, paces, scheduler } = share([1, 1, 12], ([slow, fast]) => {
    slow.speed = 0.25;
    fast.speed = 8;
  });
  expect(rates.map(Math.round)).toEqual([5, 160, 20]);
  expect(paces.map((pace) => pace.topSpeed(scheduler.ceiling))).toEqual([8, 8, 2]);
});
