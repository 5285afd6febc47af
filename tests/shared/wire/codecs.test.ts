import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EVENT_KINDS } from '../../../shared/events.ts';
import { applyAntDelta, applyAntKey, encodeAntDelta, encodeAntKey } from '../../../shared/wire/ant-codec.ts';
import { ANT_ID_COUNT, AntList } from '../../../shared/wire/ant-list.ts';
import { STEP_TOLERANCE_UNITS } from '../../../shared/wire/ant-steps.ts';
import { decodeEvents, encodeEvents } from '../../../shared/wire/event-codec.ts';
import {
  applyFieldDelta,
  applyFieldKey,
  encodeFieldDelta,
  encodeFieldKey,
} from '../../../shared/wire/field-codec.ts';
import {
  levelToPressure,
  levelToWind,
  pressureToLevel,
  trailToLevel,
  windToLevel,
} from '../../../shared/wire/levels.ts';

const rowsOf = ({ count, ids, x, y, looks }: AntList) =>
  Array.from({ length: count }, (_, i) => [ids[i], x[i], y[i], looks[i]]);

describe('ants', () => {
  const IDS = [0, 1, 2, 70_000, ANT_ID_COUNT - 1];
  const stride = fc.oneof(fc.integer({ min: -16, max: 16 }), fc.integer({ min: -600, max: 600 }));
  const move = fc.record({ dx: stride, dy: stride, look: fc.nat(31), here: fc.nat(5) });
  const frames = fc.array(fc.array(move, { minLength: IDS.length, maxLength: IDS.length }), {
    maxLength: 30,
  });
  const census = {
    x: new Int16Array(ANT_ID_COUNT),
    y: new Int16Array(ANT_ID_COUNT),
    looks: new Uint8Array(ANT_ID_COUNT),
    chunks: new Int16Array(ANT_ID_COUNT),
  };

  test('however they move, a client holds what the server holds, within a fifth of a tile of the truth', () => {
    fc.assert(
      fc.property(frames, (moves) => {
        const [sent, received, late] = [new AntList(992, 0), new AntList(992, 0), new AntList(992, 0)];
        for (const frame of moves) {
          frame.forEach(({ dx, dy, look, here }, i) => {
            const id = IDS[i];
            census.x[id] = 992 * 16 + ((census.x[id] + dx) & 511);
            census.y[id] = (census.y[id] + dy) & 511;
            census.looks[id] = look;
            census.chunks[id] = here > 0 ? 31 : -1;
          });
          const present = IDS.filter((id) => census.chunks[id] === 31);
          applyAntDelta(received, encodeAntDelta(sent, census, 31, Int32Array.from(present)));
          applyAntKey(late, encodeAntKey(sent));

          expect(rowsOf(received)).toEqual(rowsOf(sent));
          expect(rowsOf(late)).toEqual(rowsOf(sent));
          expect(new Set(rowsOf(received).map(([id]) => id))).toEqual(new Set(present));
          for (const [id, x, y, look] of rowsOf(received)) {
            expect(Math.hypot(x - census.x[id], y - census.y[id])).toBeLessThanOrEqual(STEP_TOLERANCE_UNITS);
            expect(look).toBe(census.looks[id]);
          }
        }
      }),
    );
  });
});

describe('fields', () => {
  const chunk = fc.uint8Array({ minLength: 300, maxLength: 300 });

  test('a delta takes a client from any content to any other', () => {
    fc.assert(
      fc.property(chunk, chunk, fc.integer({ min: 1, max: 80 }), (before, other, every) => {
        const after = before.map((byte, i) => (i % every === every - 1 ? other[i] : byte));
        const received = before.slice();
        const delta = encodeFieldDelta(before, after, deflateRawSync);
        if (delta) applyFieldDelta(received, delta);
        expect([before, received]).toEqual([after, after]);
      }),
    );
  });

  test('nothing is sent for no change', () => {
    expect(
      encodeFieldDelta(Uint8Array.of(1, 2, 0, 255), Uint8Array.of(1, 2, 0, 255), deflateRawSync),
    ).toBeUndefined();
  });

  test('a key that inflates to the wrong size is refused', () => {
    expect(() =>
      applyFieldKey(new Uint8Array(1024), encodeFieldKey(new Uint8Array(10 ** 6), deflateRawSync)),
    ).toThrow(RangeError);
    expect(() =>
      applyFieldKey(new Uint8Array(1024), encodeFieldKey(new Uint8Array(1020), deflateRawSync)),
    ).toThrow(RangeError);
  });

  test('1 atm and still air are exact, and wind is the same in both directions', () => {
    expect([0, 1, 2, 8].map((atm) => levelToPressure(pressureToLevel(atm)))).toEqual([0, 1, 2, 8]);
    expect(levelToWind(windToLevel(1e-5))).toBe(0);
    expect(levelToWind(windToLevel(0.25))).toBe(0.25);
    expect(levelToWind(windToLevel(-0.25))).toBe(-0.25);
  });
});

test('a trail gains a level with each doubling, between the faintest and the strongest', () => {
  const levels = [0, 1e-250, 0.25, 0.7, 0.72, 1, 1.4, 1.42, 8, 1e300].map(trailToLevel);
  expect(levels).toEqual([0, 1, 36, 37, 38, 38, 38, 39, 41, 52]);
});

test('events arrive as they were sent', () => {
  const events = EVENT_KINDS.map((kind, i) => ({ kind, x: 1023.5, y: i + 0.25, dx: -20, dy: 0.5, value: i }));
  expect(decodeEvents(encodeEvents(events))).toEqual(events);
});

test('given any bytes, each decoder gives a value no larger than they allow, or an error', () => {
  const decoders = [
    (bytes: Uint8Array) => decodeEvents(bytes).length,
    (bytes: Uint8Array) => (applyFieldKey(new Uint8Array(64), bytes), 0),
    (bytes: Uint8Array) => {
      const list = new AntList(0, 0);
      applyAntKey(list, bytes);
      applyAntDelta(list, bytes);
      return list.count;
    },
  ];
  fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 400, size: 'max' }),
      fc.constantFrom(...decoders),
      (bytes, decode) => {
        try {
          return decode(bytes) <= bytes.length;
        } catch (error) {
          return error instanceof Error && !(error instanceof TypeError);
        }
      },
    ),
    { numRuns: 2000 },
  );
});
