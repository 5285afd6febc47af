import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { PARTICLE_ART } from '../../../client/art/particle-art.ts';
import { MOST_PICTURES } from '../../../client/particles/budgets.ts';
import { buildRepertoire } from '../../../client/particles/effect.ts';
import { EFFECTS } from '../../../client/particles/effects.ts';
import { SURFACES } from '../../../client/particles/effects/actions.ts';
import { burst } from '../../../client/particles/emission.ts';
import { Tile } from '../../../shared/tiles.ts';
import { box, roomMap } from '../../support/worlds.ts';
import { FRAME_SECONDS, MIDDLE, rangeOf, rig, turnsIn, type Seen } from './rig.ts';

const of = (life: Seen[], field: Exclude<keyof Seen, 'part'>) => life.map((seen) => seen[field]);
const breeze = (): [number, number] => [0.02, 0];

test('every effect has a picture of its own and a cause', () => {
  const { parts, causes } = buildRepertoire(EFFECTS);
  const all = Object.values(parts);
  const withOwnArt = all.filter(({ art, effect }) =>
    all.every((other) => other.art !== art || other.effect === effect),
  );
  expect(new Set(withOwnArt.map(({ effect }) => effect))).toEqual(new Set(Object.keys(EFFECTS)));
  expect(new Set(all.map(({ art }) => art))).toEqual(new Set(Object.keys(PARTICLE_ART)));
  expect(Object.keys(PARTICLE_ART).length).toBeLessThanOrEqual(MOST_PICTURES);
  const emissions = [
    ...causes.flatMap((cause) =>
      'on' in cause ? cause.emissions : 'among' in cause ? cause.emission : cause.onStep,
    ),
    ...all.flatMap(({ offspring }) => offspring?.emissions ?? []),
  ];
  expect(new Set(emissions.map(({ part }) => part))).toEqual(new Set(Object.keys(parts)));
});

test('a heart floats up at 2 tiles a second, and sways', () => {
  const [first, ...life] = rig().lifeOf('heart');
  const { z, x, age } = life[50];
  expect((z - first.z) / age).toBeCloseTo(2);
  expect(x - first.x - first.vx * age).toBeCloseTo((1 - Math.cos(2 * age)) / 4, 1);
});

test('a z rises in a wave', () => {
  const life = rig().lifeOf('zed');
  expect(turnsIn(of(life, 'z'))).toBe(0);
  const sway = life.map(({ x, vx, age }) => x - vx * age);
  expect(turnsIn(sway)).toBeGreaterThanOrEqual(2);
  expect(rangeOf(sway) / 2).toBeCloseTo(EFFECTS.zzz.parameters.waveAmplitude, 1);
});

test('a sparkle twinkles between dark and bright', () => {
  const alphas = of(rig().lifeOf('star'), 'alpha').slice(8, 44);
  expect(turnsIn(alphas)).toBeGreaterThanOrEqual(2);
  expect(rangeOf(alphas)).toBeGreaterThan(0.95);
});

test('a bead of sweat flies up and falls', () => {
  const life = rig().lifeOf('bead');
  expect(life[0].vz).toBeGreaterThan(2);
  expect((life[30].vz - life[0].vz) / life[30].age).toBeCloseTo(-9.8);
  expect(life[40].z).toBeLessThan(life[20].z);
});

test('an exclamation mark shakes on the spot', () => {
  const places = of(rig().lifeOf('alarm'), 'x');
  expect(turnsIn(places)).toBeGreaterThan(8);
  expect(rangeOf(places) / 2).toBeCloseTo(EFFECTS.exclamation.parameters.shakeIntensity, 1);
  expect(places.at(-1)).toBeCloseTo(MIDDLE, 1);
});

test('a question mark turns to and fro, and stays upright', () => {
  const angles = of(rig().lifeOf('puzzle'), 'rotation');
  expect(turnsIn(angles)).toBe(3);
  expect(rangeOf(angles)).toBeCloseTo(1, 1);
});

test('rain falls ever faster, bends with the wind, and ends on the ground', () => {
  const calm = rig().lifeOf('raindrop');
  const blown = rig({ wind: breeze }).lifeOf('raindrop');
  expect((calm[20].vz - calm[0].vz) / calm[20].age).toBeCloseTo(-9.8);
  expect(calm.at(-1)!.z).toBeLessThan(0.25);
  expect(blown[20].vx - calm[20].vx).toBeCloseTo(5 * 0.3 * calm[20].age, 1);
});

test.each([0.4, 1])('rain of intensity %d splashes a tenth as often', (intensity) => {
  const { play, run, alive } = rig({ sky: { intensity } });
  let ripples = 0;
  play(burst('raindrop', 2000));
  run(1, () => (ripples += alive('ripple').filter(({ age }) => age === 0).length));
  expect(ripples / 2000 / (intensity / 10)).toBeCloseTo(1, 0);
});

test('snow sinks at a tile a second, fluttering and turning', () => {
  const life = rig().lifeOf('flake').slice(0, 130);
  expect(life[0].z - life[120].z).toBeCloseTo(2);
  expect(life[120].rotation - life[0].rotation).toBeCloseTo(1);
  expect(rangeOf(of(life, 'x'))).toBeCloseTo((2 * 2) / 3, 1);
});

test('snow lies only when it is heavy', () => {
  const [light, heavy] = [0.4, 0.9].map((intensity) => {
    const life = rig({ sky: { intensity } }).lifeOf('flake');
    return life.filter(({ z }) => z === 0).length * FRAME_SECONDS;
  });
  expect(light).toBeLessThan(0.3);
  expect(heavy).toBeGreaterThan(0.8);
});

test('fog creeps along, and draws in from vacuum', () => {
  const life = rig().lifeOf('bank');
  const last = life.at(-1)!;
  expect(Math.hypot(last.x - MIDDLE, last.y - MIDDLE) / last.age).toBeCloseTo(0.35);
  expect(last.size).toBe(life[0].size);
  const byTheHull = rig({ map: roomMap(41, 41, ['~', box(0, 0, 41, 19)]) }).lifeOf('bank');
  expect(byTheHull[120].size).toBeLessThan(3.4);
});

test('dust follows the wind round a bend', () => {
  const wind = (x: number): [number, number] => (x < 23 ? [0.02, 0] : [0, 0.02]);
  const last = rig({ wind }).lifeOf('mote').at(-1)!;
  expect([last.x, last.vx, last.vy]).toEqual([
    expect.closeTo(23.7, 0),
    expect.closeTo(0),
    expect.closeTo(5, 0),
  ]);
});

test('debris scatters, bounces, and crumbles into dust', () => {
  const life = rig().lifeOf('debris');
  expect(turnsIn(of(life, 'z'))).toBeGreaterThanOrEqual(2);
  const { play, run, alive } = rig();
  play(burst('debris', 60));
  expect(Math.min(rangeOf(of(alive('debris'), 'vx')), rangeOf(of(alive('debris'), 'vy')))).toBeGreaterThan(5);
  run(1.3);
  expect(alive('dust').length).toBeGreaterThan(8);
});

test.each([
  ['.', {}, 'soil'],
  ['.', { snowCover: 1 }, 'snow'],
  ['.', { wetness: 1 }, 'mud'],
  ['W', { snowCover: 1 }, 'water'],
] as const)('footsteps on "%s" under %o kick up %s behind each foot in turn', (symbol, sky, surface) => {
  const walks = [{ about: [MIDDLE, MIDDLE], radii: [15, 0] }] as never;
  const { run, alive, ants } = rig({
    map: roomMap(41, 41, [symbol, box(1, 1, 39, 39)]),
    sky,
    walks,
    causes: true,
  });
  run(4);
  const scuffs = alive('footstep');
  expect(new Set(of(scuffs, 'colour'))).toEqual(new Set([SURFACES[surface].colour]));
  expect(new Set(scuffs.map(({ y }) => Math.sign(y - MIDDLE)))).toEqual(new Set([-1, 1]));
  expect(mean(of(scuffs, 'x'))).toBeGreaterThan(ants.placeOf(0)!.x);
});

test('a splash throws its droplets up to its height, and they end as they land', () => {
  const { tell, run, alive } = rig({ causes: true });
  tell({ kind: 'enteredWater' });
  expect(alive('droplet')).toHaveLength(EFFECTS.splash.parameters.dropletCount);
  const heights: number[] = [];
  run(0.8, () => heights.push(...of(alive('droplet'), 'z')));
  expect(Math.max(...heights) / EFFECTS.splash.parameters.height).toSatisfy(
    (share) => share > 0.7 && share <= 1,
  );
  expect(alive('splash')).toEqual([]);
});

test('broken glass flies as shards, and a broken wall as chips', () => {
  const { tell, alive } = rig({ causes: true });
  tell({ kind: 'broken', value: Tile.glass });
  expect([alive('shard').length, alive('debris').length]).toEqual([8, 0]);
  tell({ kind: 'broken', value: Tile.wall });
  expect([alive('shard').length, alive('debris').length]).toEqual([8, 8]);
});

test('a leaf spirals down, and then lies still', () => {
  const life = rig().lifeOf('leaf', { force: 0 });
  const falling = life.filter(({ z }) => z > 0);
  expect(Math.min(turnsIn(of(falling, 'x')), turnsIn(of(falling, 'y')))).toBeGreaterThanOrEqual(1);
  expect(rangeOf(of(life.slice(falling.length), 'x'))).toBe(0);
  expect(EFFECTS.leaves.parameters.colours).toContain(life[0].colour);
});

test('pollen wanders at its own pace', () => {
  const life = rig().lifeOf('grain');
  const moves = life.slice(1).map(({ x, y }, at) => [x - life[at].x, y - life[at].y]);
  expect(mean(moves.map(([x, y]) => Math.hypot(x, y))) / FRAME_SECONDS).toBeCloseTo(0.35);
  expect(rangeOf(moves.map(([x, y]) => Math.atan2(y, x)))).toBeGreaterThan(1);
});

test('fireflies blink, and a flock stays closer together than wanderers do', () => {
  expect(turnsIn(of(rig().lifeOf('firefly'), 'alpha'))).toBeGreaterThanOrEqual(3);
  const [flock, wanderers] = ['flock', 'wander'].map((movementPattern) => {
    const fireflies = { ...EFFECTS.fireflies, parameters: { glowIntensity: 1, movementPattern } };
    const { play, run, alive } = rig({ effects: { fireflies } });
    play(burst('firefly', 30));
    run(5.5);
    const all = alive('firefly');
    return mean(all.flatMap((one) => all.map(({ x, y }) => Math.hypot(x - one.x, y - one.y))));
  });
  expect(flock).toBeLessThan(wanderers * 0.7);
});
