import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AntMotion } from '../../../client/model/ant-motion.ts';
import { AntLook } from '../../../shared/colony.ts';
import { ANT_UNITS_PER_TILE, AntList } from '../../../shared/wire/ant-list.ts';

type Ant = { id: number; x: number; y: number; look?: number };

/** Files ants under chunks as the server does. */
function chunksOf(...ants: Ant[]) {
  const chunks = new Map<number, AntList>();
  for (const { id, x, y, look = 0 } of ants) {
    if (!chunks.has(x >> 5)) chunks.set(x >> 5, new AntList(0, 0));
    chunks.get(x >> 5)!.push(id, x * ANT_UNITS_PER_TILE, y * ANT_UNITS_PER_TILE, look);
  }
  return chunks;
}

/** What a screen would show of one ant at 100 pictures a second, for four seconds. */
function watch(antAt: (frame: number) => Omit<Ant, 'id'>, { speed = 1, oddFramesLateSeconds = 0 } = {}) {
  const motion = new AntMotion();
  const pictures = [];
  for (let picture = 0, frame = 0; picture < 400; picture++) {
    const now = picture / 100;
    if (now >= frame / 5 + (frame % 2) * oddFramesLateSeconds)
      motion.receiveFrame(chunksOf({ id: 7, ...antAt(frame++) }), now, speed);
    motion.advanceTo(now);
    pictures.push({ ...motion.placeOf(7)!, heading: motion.headingAt(0), opacity: motion.opacityAt(0) });
  }
  return pictures.slice(100);
}

const stepsOf = (values: number[]) => values.slice(1).map((value, i) => value - values[i]);

test.each([
  { name: 'walking', tilesPerSecond: 4, speed: 1, look: 0 },
  { name: 'at eight times speed', tilesPerSecond: 32, speed: 8, look: 0 },
  { name: 'blown', tilesPerSecond: 40, speed: 1, look: AntLook.blown },
])('an ant moves evenly across chunk borders: $name', ({ tilesPerSecond, speed, look }) => {
  const pictures = watch((frame) => ({ x: 24 + (frame * tilesPerSecond) / 5, y: 3, look }), { speed });
  for (const step of stepsOf(pictures.map(({ x }) => x)))
    expect((100 * step) / tilesPerSecond).toBeCloseTo(1, 0.6);
  for (const { opacity } of pictures) expect(opacity).toBeGreaterThan(0.99);
});

test('frames that come unevenly neither stop an ant nor jerk it', () => {
  const pictures = watch((frame) => ({ x: 0.8 * frame, y: 3 }), { oddFramesLateSeconds: 0.05 });
  for (const step of stepsOf(pictures.map(({ x }) => x)))
    expect(100 * step).toSatisfy((pace: number) => pace > 2.5 && pace < 5.5);
});

test('an ant faces the way it goes, and never spins the long way round', () => {
  const pictures = watch((frame) => ({
    x: 20 + 2 * Math.cos(frame * 0.4),
    y: 20 + 2 * Math.sin(frame * 0.4),
  }));
  for (const turn of stepsOf(pictures.map(({ heading }) => heading)))
    expect(turn).toSatisfy((angle: number) => angle > 0 && angle < 0.04);
  const [before, last] = pictures.slice(-2);
  expect(Math.cos(Math.atan2(last.y - before.y, last.x - before.x) - last.heading)).toBeGreaterThan(0.9);
});

test.each([
  { name: 'a long jump', from: { x: 5 }, to: { x: 60 }, speed: 1 },
  { name: 'going into the nest', from: { x: 5 }, to: { x: 6, look: AntLook.inNest }, speed: 1 },
  { name: 'coming out of the nest', from: { x: 5, look: AntLook.inNest }, to: { x: 6 }, speed: 1 },
  { name: 'a rewind', from: { x: 5 }, to: { x: 6 }, speed: 0 },
])('$name fades out in one place and in at the other', ({ from, to, speed }) => {
  const motion = new AntMotion();
  for (const now of [0, 1]) motion.receiveFrame(chunksOf({ id: 1, y: 2, ...from }), now, 1);
  motion.receiveFrame(chunksOf({ id: 1, y: 2, ...to }), 2, speed);
  const drawnAt = (now: number) => {
    motion.advanceTo(now);
    return [0, 1].map((index) => [Math.floor(motion.xAt(index)), motion.opacityAt(index) > 0]);
  };
  expect([motion.count, motion.glideCount]).toEqual([1, 2]);
  expect(drawnAt(2)).toEqual([
    [to.x, false],
    [from.x, true],
  ]);
  expect(drawnAt(2.1)).toEqual([
    [to.x, true],
    [from.x, true],
  ]);
  expect(drawnAt(3)).toEqual([
    [to.x, true],
    [from.x, false],
  ]);
});

test('an ant that is lost in a gale flies on as it fades', () => {
  const motion = new AntMotion();
  for (const frame of [0, 1, 2])
    motion.receiveFrame(chunksOf({ id: 1, x: 4 * frame, y: 2, look: AntLook.blown }), frame / 5, 1);
  motion.receiveFrame(chunksOf(), 3 / 5, 1);
  motion.advanceTo(2);
  expect(motion.xAt(0)).toBeGreaterThan(10);
  expect(motion.opacityAt(0)).toBe(0);
});

test('the nearest ant is one that can be seen, within the radius', () => {
  const motion = new AntMotion();
  const resting = { id: 1, x: 5, y: 5, look: AntLook.inNest };
  motion.receiveFrame(chunksOf(resting, { id: 2, x: 7, y: 5 }, { id: 3, x: 6, y: 5 }), 0, 1);
  expect(motion.nearest(5, 5, 3)).toBe(3);
  expect(motion.nearest(5, 5, 0.5)).toBeUndefined();
});

test('with no pictures drawn, any run of frames leaves just the last one, in bounded room', () => {
  const ant = fc.record({ id: fc.nat(30), x: fc.nat(70), y: fc.nat(3), look: fc.nat(31) });
  const frames = fc.array(fc.uniqueArray(ant, { selector: ({ id }) => id, maxLength: 20 }), { minLength: 1 });
  fc.assert(
    fc.property(frames, (all) => {
      const motion = new AntMotion();
      all.forEach((ants, frame) => motion.receiveFrame(chunksOf(...ants), frame / 5, 1));
      motion.advanceTo(100);
      expect(motion.glideCount).toBeLessThanOrEqual(40);
      for (let id = 0; id <= 30; id++) {
        const sent = all.at(-1)!.find((other) => other.id === id);
        const place = motion.placeOf(id);
        expect(place && [place.x, place.y].map(Math.round)).toEqual(sent && [sent.x, sent.y]);
      }
    }),
  );
});
