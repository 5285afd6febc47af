import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLASSES, MOST_EMITTERS, MOST_PARTICLES, Priority } from '../../../client/particles/budgets.ts';
import { buildRepertoire } from '../../../client/particles/effect.ts';
import { EFFECTS } from '../../../client/particles/effects.ts';
import { burst, continuous } from '../../../client/particles/emission.ts';
import { NO_SLOT, Pool } from '../../../client/particles/pool.ts';
import { rig } from './rig.ts';

const { parts } = buildRepertoire(EFFECTS);

function fill(pool: Pool, part: string, count = MOST_PARTICLES) {
  const group = pool.group(part);
  return Array.from({ length: count }, () => pool.take(group)).filter((slot) => slot !== NO_SLOT);
}

test('fifty hearts take fifty slots, and give them all back', () => {
  const pool = new Pool(parts, 1000 / MOST_PARTICLES);
  expect(new Set(fill(pool, 'heart', 50)).size).toBe(50);
  expect(pool.total).toMatchObject({ used: 50, most: 1000 });
  pool.sweep(pool.group('heart'));
  expect(pool.total.used).toBe(0);
});

test('a full class refuses more of the same, and leaves the other classes alone', () => {
  const pool = new Pool(parts);
  fill(pool, 'grain', 10);
  expect(fill(pool, 'raindrop')).toHaveLength(2000);
  expect(fill(pool, 'flake')).toHaveLength(0);
  expect(pool.group('grain').count).toBe(10);
});

test('a full pool gives up its lowest priority first, and the oldest of those', () => {
  const pool = new Pool(parts);
  const pollen = fill(pool, 'grain');
  fill(pool, 'raindrop');
  fill(pool, 'debris', 2500);
  expect(fill(pool, 'heart', 300)).toEqual(pollen.slice(0, 300));
  expect(pool.group('raindrop').count).toBe(2000);
  fill(pool, 'heart', 300);
  expect([pool.group('grain').count, pool.group('raindrop').count]).toEqual([0, 1900]);
  expect(fill(pool, 'grain', 1)).toEqual([]);
});

const action = fc.oneof(
  fc.record({ take: fc.constantFrom(...Object.keys(parts)), count: fc.nat(80) }),
  fc.record({ expire: fc.constantFrom(...Object.keys(parts)), every: fc.integer({ min: 1, max: 4 }) }),
);

test('no sequence of spawns passes a budget, leaks a slot, or keeps a breach out', () => {
  fc.assert(
    fc.property(fc.array(action, { minLength: 10, maxLength: 60 }), (actions) => {
      const pool = new Pool(parts, 0.02);
      let breachesRefused = 0;
      for (const step of actions) {
        if ('take' in step) {
          const taken = fill(pool, step.take, step.count);
          for (const slot of taken) pool.particles.lifetime[slot] = 1;
          if (parts[step.take].priority === Priority.urgent) breachesRefused += step.count - taken.length;
        } else {
          const group = pool.group(step.expire);
          for (let i = 0; i < group.count; i += step.every) pool.particles.lifetime[group.slots[i]] = 0;
          pool.sweep(group);
        }
        expectBooksToBalance(pool);
      }
      expect(breachesRefused).toBe(0);
      pool.clear();
      const refilled = [...fill(pool, 'raindrop', 100), ...fill(pool, 'debris', 100)];
      expect(new Set(refilled).size).toBe(pool.total.most);
    }),
    { numRuns: 40 },
  );
});

test('no sequence of emissions passes a budget, and all is given back in the end', () => {
  const emission = fc.record({
    part: fc.constantFrom(...Object.keys(parts).filter((name) => name !== 'firefly')),
    streams: fc.boolean(),
    size: fc.integer({ min: 1, max: 1500 }),
    times: fc.constantFrom(1, 3, 120),
  });
  fc.assert(
    fc.property(fc.array(emission, { minLength: 4, maxLength: 10 }), (emissions) => {
      const { director, diorama, play } = rig({ sky: { intensity: 1 } });
      const { pool, emitterBudget } = director.engine;
      for (const { part, streams, size, times } of emissions) {
        const started = Array.from({ length: times }, () =>
          play(
            streams ? continuous(part, size / 4, { loopSeconds: 0.5 }) : burst(part, Math.ceil(size / times)),
          ),
        );
        diorama.advance(0.2);
        expectBooksToBalance(pool);
        expect(emitterBudget.used).toBeLessThanOrEqual(MOST_EMITTERS);
        const fromEach = started.map((emitter) => (emitter ? pool.fromEmitter[emitter.index] : 0));
        expect(Math.max(...fromEach)).toBeLessThanOrEqual(CLASSES[parts[part].class].mostFromOneSource);
      }
      for (let frame = 0; frame < 48; frame++) diorama.advance(0.25);
      expect(director.budgets.map(({ used }) => used)).toEqual([0, 0, 0, 0, 0, 0]);
      expect(Math.max(...pool.fromEmitter.map(Math.abs))).toBe(0);
    }),
    { numRuns: 10 },
  );
});

function expectBooksToBalance(pool: Pool) {
  const slots = pool.groups.flatMap((group) => [...group.slots.subarray(0, group.count)]);
  expect([slots.length, new Set(slots).size]).toEqual([pool.total.used, pool.total.used]);
  expect(pool.total.used).toBeLessThanOrEqual(pool.total.most);
  for (const budget of Object.values(pool.classes)) {
    const groups = pool.groups.filter((group) => group.budget === budget);
    expect(groups.reduce((sum, { count }) => sum + count, 0)).toBe(budget.used);
    expect(budget.used).toBeLessThanOrEqual(budget.most);
  }
}
