import fc from 'fast-check';
import { mean, standardDeviation } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { Camera } from '../../../client/model/camera.ts';
import type { ClassName } from '../../../client/particles/budgets.ts';
import { burst, continuous } from '../../../client/particles/emission.ts';
import { Figure } from '../../../client/particles/figure.ts';
import { detailAt, Viewpoint } from '../../../client/particles/lod.ts';
import type { PartOptions } from '../../../client/particles/part.ts';
import { around, between, exactly } from '../../../client/particles/random.ts';
import { aimed, cone, fixed, radial } from '../../../client/particles/velocity.ts';
import { MIDDLE, rangeOf, rig } from './rig.ts';

/** A table of one part, named `speck`. */
function rigOf(
  part: Partial<PartOptions>,
  options: Parameters<typeof rig>[0] = {},
  of: ClassName = 'weather',
) {
  const speck = { art: 'mote', size: exactly(1), lifetime: exactly(10), ...part };
  const build = () => ({ parts: { speck }, causes: [] });
  const trial = { class: of, meaning: '', showcase: { set: 'room' as const }, parameters: {}, build };
  return rig({ ...options, effects: { trial } });
}

describe('motion', () => {
  test('a tenth of a second under gravity', () => {
    const { play, diorama, alive } = rigOf({ velocity: fixed(1, 0, 0), gravity: 9.8, height: exactly(5) });
    play(burst('speck', 1));
    diorama.advance(0.1);
    expect(alive('speck')[0].x - MIDDLE).toBeCloseTo(0.1, 3);
    expect(alive('speck')[0].vz).toBeCloseTo(-0.98, 3);
  });

  test('a particle is whole for four fifths of its life, and then fades smoothly', () => {
    const life = rigOf({ lifetime: exactly(2) }).lifeOf('speck');
    const alphaAt = (share: number) => life[Math.round(share * 120)].alpha;
    expect([0, 0.5, 0.79].map(alphaAt)).toEqual([1, 1, 1]);
    expect(alphaAt(0.85)).toBeCloseTo(0.844, 2);
    expect(alphaAt(0.9)).toBeCloseTo(0.5, 2);
    expect(life.at(-1)!.alpha).toBeLessThan(0.01);
  });

  test('it takes on the wind in air, and keeps its speed in space', () => {
    const map = `${'.'.repeat(30)}${'~'.repeat(11)}\n`.repeat(41);
    const life = rigOf({ windGrip: 8, lifetime: exactly(2) }, { map, wind: () => [0.25, 0] }).lifeOf('speck');
    const inSpace = life.filter(({ x }) => x > 31).map(({ vx }) => vx);
    expect(inSpace[0]).toBeGreaterThan(15);
    expect(rangeOf(inSpace)).toBe(0);
  });

  test.each([0, 0.5])('a wall gives back %d of its speed', (wallBounce) => {
    const life = rigOf({ velocity: fixed(30, 1, 0), wallBounce, lifetime: exactly(1) }).lifeOf('speck');
    expect(life.at(-1)!.vx + 30 * wallBounce).toBe(0);
    expect(life.at(-1)!.vy).toBe(1);
  });

  test('no speed or frame rate takes it through a wall, even a diagonal one', () => {
    const distance = (x: number, y: number) => Math.abs(Math.floor(x) - 20) + Math.abs(Math.floor(y) - 20);
    const rows = Array.from({ length: 41 }, (_, y) =>
      Array.from({ length: 41 }, (_, x) => (distance(x, y) === 4 ? '#' : '.')).join(''),
    );
    const speed = fc.integer({ min: 1, max: 200 });
    fc.assert(
      fc.property(speed, fc.integer({ min: 4, max: 120 }), (most, framesPerSecond) => {
        const part = { velocity: radial(between(0, most)), wallBounce: 1 };
        const { play, diorama, alive } = rigOf(part, { map: rows.join('\n') });
        play(burst('speck', 100));
        for (let frame = 0; frame < 20; frame++) diorama.advance(1 / framesPerSecond);
        expect(Math.max(...alive('speck').map(({ x, y }) => distance(x, y)))).toBeLessThan(4);
      }),
      { numRuns: 15 },
    );
  });

  test('a fast one is drawn as a streak along its way', () => {
    const part = { velocity: aimed(0, exactly(20)), streakSeconds: 0.1 };
    const { play, alive, director, world } = rigOf(part);
    play(burst('speck', 1), { aimX: 0, aimY: 1 });
    const figure = new Figure(director.engine.pool.particles, director.engine.probe, world.camera);
    figure.depict(alive('speck')[0].slot, alive('speck')[0].part);
    expect([figure.width, figure.height, figure.angle]).toEqual([3, 1, expect.closeTo(Math.PI / 2)]);
  });
});

describe('distributions', () => {
  function sample(part: Partial<PartOptions>) {
    const { play, alive } = rigOf(part);
    play(burst('speck', 2000));
    return alive('speck');
  }

  test('uniform lifetimes fill their range', () => {
    const lifetimes = sample({ lifetime: between(1, 2) }).map(({ lifetime }) => lifetime);
    expect([Math.min(...lifetimes), Math.max(...lifetimes)]).toEqual([
      expect.closeTo(1, 1),
      expect.closeTo(2, 1),
    ]);
    expect(standardDeviation(lifetimes)).toBeCloseTo(1 / Math.sqrt(12), 1);
  });

  test('normal lifetimes have their mean and deviation', () => {
    const lifetimes = sample({ lifetime: around(2, 0.2) }).map(({ lifetime }) => lifetime);
    expect(mean(lifetimes)).toBeCloseTo(2, 1);
    expect(standardDeviation(lifetimes) / 0.2).toBeCloseTo(1, 1);
  });

  test('a cone keeps to its angle and its speeds', () => {
    const drops = sample({ velocity: cone(0.1, between(-8, -5)) });
    const speeds = drops.map(({ vx, vy, vz }) => Math.hypot(vx, vy, vz));
    expect([Math.min(...speeds), Math.max(...speeds)]).toEqual([expect.closeTo(5, 1), expect.closeTo(8, 1)]);
    expect(Math.max(...drops.map(({ vz }, at) => Math.acos(-vz / speeds[at])))).toBeCloseTo(0.1, 2);
  });
});

describe('emitters', () => {
  test('a stream keeps its rate, for the length of its loop', () => {
    const { play, run, alive } = rigOf({});
    play(continuous('speck', 100, { loopSeconds: 2 }));
    run(1);
    expect(alive('speck').length).toBeCloseTo(100, -1);
    run(3);
    expect(alive('speck').length).toBeCloseTo(200, -1);
  });

  test('a burst repeats with each loop', () => {
    const { play, run, alive } = rigOf({});
    play(burst('speck', 5, { loopSeconds: 1, loops: 3 }));
    const counts = [0.5, 1, 1, 1].map((seconds) => (run(seconds), alive('speck').length));
    expect(counts).toEqual([5, 10, 15, 15]);
  });

  test('a warmed-up stream is whole in its first frame', () => {
    const { play, run, alive } = rigOf({ velocity: fixed(2, 0, 0), lifetime: exactly(3) });
    play(continuous('speck', 100, { warmUpSeconds: 5 }));
    run(1 / 60);
    expect(alive('speck').length).toBeCloseTo(300, -2);
    expect(rangeOf(alive('speck').map(({ x }) => x))).toBeCloseTo(6, 0);
  });

  test.each([
    ['local', (ant: number) => ant],
    ['world', (_: number, start: number) => start],
  ] as const)('particles in %s space', (space, expected) => {
    const { play, run, alive, ants } = rigOf({}, { walks: [{ about: [MIDDLE, MIDDLE], radii: [3, 3] }] });
    play(burst('speck', 1, { space }), { ant: 0 });
    run(1 / 60);
    const start = ants.placeOf(0)!.y;
    run(2);
    expect(ants.placeOf(0)!.y - start).toBeGreaterThan(2);
    expect(alive('speck')[0].y).toBeCloseTo(expected(ants.placeOf(0)!.y, start), 3);
  });

  test.each([
    ['emotion', 50],
    ['action', 100],
  ] as const)('one source of an %s has at most %d', (className, most) => {
    const { play, run, alive } = rigOf({}, {}, className);
    play(burst('speck', 500));
    expect(alive('speck')).toHaveLength(most);
    play(continuous('speck', 500));
    run(1);
    expect(alive('speck')).toHaveLength(2 * most);
  });
});

describe('level of detail', () => {
  test('it is full nearby, 0.8 at 35, and nothing from 100', () => {
    const expected = [1, 1, 0.8, 0.6, 0.3, 0.2, 0].map((detail) => expect.closeTo(detail));
    expect([0, 20, 35, 50, 80, 90, 100].map((distance) => detailAt(distance))).toEqual(expected);
    expect(detailAt(35, 0.5)).toBeCloseTo(0.9);
  });

  test('from higher up there is less weather, and no action at all', () => {
    const counts = (['weather', 'action'] as const).map((className) => {
      const { play, run, alive, world } = rigOf({}, {}, className);
      world.camera.pixelsPerTile = 96 / 2 ** (35 / 6);
      run(1 / 60);
      play(burst('speck', 1000));
      return alive('speck').length;
    });
    expect(counts).toEqual([800, 0]);
  });

  test('the corner of a phone that is zoomed right out of the largest map still has half its detail', () => {
    const camera = new Camera({ width: 1024, height: 1024 });
    camera.viewport = { width: 320, height: 560 };
    camera.zoomTo(0);
    const viewpoint = new Viewpoint();
    viewpoint.follow(camera);
    expect(detailAt(viewpoint.distanceTo(camera.toWorld(0, 0)))).toBeGreaterThan(0.5);
  });
});
