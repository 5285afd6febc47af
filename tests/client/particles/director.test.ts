import { expect, test } from 'vitest';
import { FEELINGS } from '../../../client/particles/effects/emotions.ts';
import { Random } from '../../../client/particles/random.ts';
import { Tile } from '../../../shared/tiles.ts';
import { roomMap } from '../../support/worlds.ts';
import { MIDDLE, rig } from './rig.ts';

const RAIN = { weather: 'rain', intensity: 1 } as const;
const BREACH = { kind: 'breach', value: 1, dx: 1 } as const;

test('a flood of feelings shows as a few, and the commonest does not hide the rest', () => {
  const { tell, run, alive } = rig({ causes: true });
  const random = new Random();
  const anywhere = () => ({ x: 41 * random.next(), y: 41 * random.next() });
  const seen = { hearts: [0], questions: [0] };
  run(5, () => {
    for (let i = 0; i < 20; i++) tell({ kind: 'delivered', ...anywhere() });
    if (random.next() < 0.05) tell({ kind: 'lostTrail', ...anywhere() });
    seen.hearts.push(alive('heart').length);
    seen.questions.push(alive('question').length);
  });
  expect(Math.max(...seen.hearts)).toBe(3 * FEELINGS.mostOfAKind);
  expect(Math.max(...seen.questions)).toBeGreaterThan(0);
});

test('two feelings at one place show as one', () => {
  const { tell, run, alive } = rig({ causes: true });
  tell({ kind: 'gusted' });
  tell({ kind: 'lostTrail', x: MIDDLE + 0.3 });
  run(0.1);
  expect([alive('exclamation').length, alive('question').length]).toEqual([1, 0]);
});

test('while suspended it keeps nothing, and it comes back to the weather of now', () => {
  const { director, world, tell, run, alive } = rig({ causes: true, sky: RAIN });
  tell(BREACH);
  director.suspend();
  for (let i = 0; i < 1000; i++) tell({ kind: 'broken', value: Tile.wall });
  tell(BREACH);
  expect(director.budgets.map(({ used }) => used)).toEqual([0, 0, 0, 0, 0, 0]);
  world.state.sky.weather = 'snow';
  run(1 / 60);
  expect(alive('snow').length).toBeGreaterThan(600);
  expect(director.engine.pool.total.used).toBe(alive('snow').length);
  expect(Math.hypot(director.shake.x, director.shake.y)).toBe(0);
});

test('a rewind drops what was in the air', () => {
  const { world, tell, run, alive } = rig({ causes: true });
  tell(BREACH);
  expect(alive('plume')).not.toEqual([]);
  world.state.clock.rewinds++;
  run(1 / 60);
  expect(alive('plume')).toEqual([]);
});

test('a pause holds the weather, a step moves it on by a tick, and building still throws up dust', () => {
  const { world, tell, run, alive } = rig({ causes: true, sky: { weather: 'snow', intensity: 1 } });
  world.state.clock.paused = true;
  const before = alive('snow');
  tell({ kind: 'built', value: Tile.wall });
  run(0.3);
  expect(alive('snow')).toEqual(before);
  expect(alive('dust')[0].age).toBeCloseTo(0.3);
  world.state.clock.tick++;
  run(0.3);
  const young = before.find(({ age }) => age < 1)!;
  expect(alive('snow').find(({ slot }) => slot === young.slot)!.age - young.age).toBeCloseTo(0.05);
});

function aftermathOf(breach: Parameters<ReturnType<typeof rig>['tell']>[0], reducedMotion = false) {
  const { director, preferences, tell, run, alive } = rig({ causes: true });
  preferences.reducedMotion.value = reducedMotion;
  run(1 / 60);
  tell(breach);
  const [flashes, grit] = [alive('shock').length, alive('grit').length];
  let shakenFrames = 0;
  run(2, () => (shakenFrames += Number(Math.hypot(director.shake.x, director.shake.y) > 0.5)));
  return { flashes, shows: grit > 0, shakenSeconds: shakenFrames / 60 };
}

test('a violent breach flashes, and shakes the picture briefly', () => {
  expect(aftermathOf(BREACH)).toEqual({ flashes: 1, shows: true, shakenSeconds: expect.closeTo(0.35, 0.5) });
});

test('a mild breach, or any under reduced motion, shows with neither', () => {
  const quiet = { flashes: 0, shows: true, shakenSeconds: 0 };
  expect(aftermathOf({ ...BREACH, value: 0.25 })).toEqual(quiet);
  expect(aftermathOf(BREACH, true)).toEqual(quiet);
});

test('a breach far off the screen shakes nothing', () => {
  expect(aftermathOf({ ...BREACH, x: 200 }).shakenSeconds).toBe(0);
});

test('low quality has about a third of the rain', () => {
  const { preferences, run, alive } = rig({ causes: true, sky: RAIN });
  run(1);
  const high = alive('rain').length;
  preferences.activeQuality.value = 'low';
  run(1);
  expect(alive('rain').length / high).toBeCloseTo(0.3, 1);
});

test('two feelings that keep coming at one place take turns', () => {
  const { tell, run, alive } = rig({ causes: true });
  const shown = new Set<string>();
  run(5, () => {
    tell({ kind: 'delivered' });
    tell({ kind: 'resting' });
    for (const name of ['heart', 'zzz']) if (alive(name).length > 0) shown.add(name);
  });
  expect([...shown]).toEqual(['heart', 'zzz']);
});

test('where the camera jumps to, it is already snowing as hard as where it was', () => {
  const map = roomMap(120, 41);
  const { world, run, alive } = rig({ map, causes: true, sky: { weather: 'snow', intensity: 1 } });
  const flakesOnceAt = (x: number) => {
    Object.assign(world.camera, { x, pixelsPerTile: 96 });
    run(0.25);
    expect(alive('snow').filter((flake) => Math.abs(flake.x - x) > 28)).toEqual([]);
    return alive('snow').length;
  };
  flakesOnceAt(30);
  run(5);
  const settled = flakesOnceAt(30);
  expect(flakesOnceAt(90) / settled).toSatisfy((share) => share > 0.85 && share < 1.15);
  expect(flakesOnceAt(80) / settled).toSatisfy((share) => share > 0.85 && share < 1.15);
});
