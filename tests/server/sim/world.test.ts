import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspectAnt } from '../../../server/sim/inspect.ts';
import { sampleWorld } from '../../../server/sim/sample.ts';
import { World } from '../../../server/sim/world.ts';
import { TRAILS } from '../../../shared/colony.ts';
import type { Command } from '../../../shared/commands.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { Shape } from '../../../shared/shapes.ts';
import { WEATHER_SETTINGS } from '../../../shared/sky.ts';
import { STOPS_ANTS, Tile, TILE_NAMES } from '../../../shared/tiles.ts';
import { box, roomMap, run, worldFrom } from '../../support/worlds.ts';

/** A little of everything, on both sides of a chunk's border. */
const STATION = `
  ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
  ~##########GGG#########################~
  ~#..........#......#.......P....#,,,,,#~
  ~#.NN...F...l..WW..D............G,,,,,#~
  ~#.NN.......l..WW..%....V......l#,,,,,#~
  ~#......f...#......+............D,,,,,#~
  ~#..P.......>...........N......l#,,,,,#~
  ~######################################~
  ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~`;

const station = (seed: number) =>
  worldFrom(STATION, {
    ants: 40,
    seed,
    lifecycle: true,
    endlessFood: false,
    weather: 'auto',
    probes: { left: [2, 2, 8, 5] },
    events: [{ at: 0.5, paint: 'floor', rect: [19, 2, 1, 1] }],
  });

const [column, row] = [fc.nat(39), fc.nat(8)];
const between = (min: number, max: number) => fc.integer({ min, max });
const shape: fc.Arbitrary<Shape> = fc.oneof(
  fc.tuple(column, row, between(1, 9), between(1, 5)).map((rect) => box(...rect)),
  fc.record({
    kind: fc.constant('stroke'),
    size: between(1, 3),
    points: fc.array(fc.tuple(column, row), { minLength: 1, maxLength: 3 }),
  }),
);
const command: fc.Arbitrary<Command> = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({ type: fc.constant('paint'), tile: fc.constantFrom(...TILE_NAMES), shape }),
  },
  fc.record({ type: fc.constant('erase'), shape }),
  fc.record({ type: fc.constant('air'), atm: between(0, 8), shape }),
  fc.record({ type: fc.constant('pump'), atm: between(-2, 2), shape }),
  fc.record({ type: fc.constant('ants'), count: between(1, 20), shape }),
  fc.record({ type: fc.constantFrom('trail', 'wipe'), trail: fc.constantFrom(...TRAILS), shape }),
  fc.record({ type: fc.constant('toggle'), x: fc.constantFrom(12, 19, 32), y: between(3, 5) }),
  fc.record({ type: fc.constant('weather'), weather: fc.constantFrom(...WEATHER_SETTINGS) }),
  fc.record({ type: fc.constant('tune'), name: fc.constant('walkSpeed'), value: between(1, 8) }),
  fc.constant({ type: 'revive' }),
);
const play = fc.array(fc.tuple(command, fc.nat(25)), { maxLength: 14, size: 'max' });

function attempt(world: World, edit: Command) {
  try {
    world.apply(edit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

function faultIn({ gas, ants, tiles, width, height }: World) {
  if (gas.air.some((units) => units < 0)) return 'a tile has negative air';
  const crowd = new Int32Array(tiles.length);
  for (let ant = 0; ant < ants.count; ant++) {
    if (!(ants.x[ant] >= 0 && ants.x[ant] < width && ants.y[ant] >= 0 && ants.y[ant] < height))
      return 'an ant is off the map';
    if (STOPS_ANTS[tiles[ants.tileOf(ant)]] || tiles[ants.tileOf(ant)] === Tile.space)
      return 'an ant is in a wall or in space';
    crowd[ants.tileOf(ant)]++;
  }
  return crowd.some((count, index) => count !== ants.crowd[index]) ? 'the crowd is miscounted' : undefined;
}

test('under any commands the ledger balances, no air is negative and no ant is in a wall', () => {
  const property = fc.property(fc.nat(), play, (seed, moves) => {
    const world = station(seed);
    const ledger = () => world.gas.totalAir() + world.gas.airLost - world.gas.airAdded;
    const start = ledger();
    const check = () => expect(faultIn(world) ?? ledger()).toBe(start);
    for (const [edit, ticks] of moves) {
      attempt(world, edit);
      check();
      run(world, { seconds: ticks / 20, eachTick: check });
    }
  });
  fc.assert(property, { numRuns: 80 });
});

test('no wind blows an ant through a wall, or between two that touch at a corner', () => {
  const diagonal = Array.from({ length: 14 }, (_, i): [string, ReturnType<typeof box>] => [
    '+',
    box(14 - i, 1 + i),
  ]);
  const gusts = fc.array(fc.tuple(between(1, 12), between(1, 12), fc.constantFrom(0, 8)), {
    minLength: 10,
    maxLength: 20,
  });
  const property = fc.property(fc.nat(), gusts, (seed, blasts) => {
    const world = worldFrom(roomMap(16, 16, ...diagonal), { seed });
    world.apply({ type: 'tune', name: 'walkSpeed', value: 8 });
    world.apply({ type: 'ants', count: 100, shape: box(2, 2, 5, 5) });
    for (const [x, y, atm] of blasts) {
      world.apply({ type: 'air', atm, shape: box(x, y, 4, 4) });
      run(world, { seconds: 0.3, eachTick: () => expect(faultIn(world)).toBeUndefined() });
    }
    const { x, y, count } = world.ants;
    expect(
      x.subarray(0, count).filter((_, ant) => Math.floor(x[ant]) + Math.floor(y[ant]) >= 15),
    ).toHaveLength(0);
  });
  fc.assert(property, { numRuns: 25 });
});

test('a world restored from a snapshot at every tick goes on exactly as the original', () => {
  const property = fc.property(fc.nat(), play, (seed, moves) => {
    const original = station(seed);
    let copy = station(seed);
    for (const [edit, ticks] of moves) {
      attempt(original, edit);
      attempt(copy, edit);
      for (let tick = 0; tick < ticks; tick++) {
        original.step();
        copy = World.restore(copy.snapshot());
        copy.step();
      }
      expect(copy.hash()).toBe(original.hash());
    }
  });
  fc.assert(property, { numRuns: 20 });
});

test('so does one restored through births, deaths, weather and the sorting of a large colony', () => {
  const original = station(7);
  let copy = station(7);
  for (let round = 0; round < 50; round++) {
    const seconds = round < 45 ? 20.05 : 3.05;
    if (round === 45)
      for (const world of [original, copy])
        world.apply({ type: 'ants', count: 4200, shape: box(2, 2, 30, 5) });
    run(original, { seconds });
    copy = run(World.restore(copy.snapshot()), { seconds });
  }
  expect(sampleWorld(copy)).toEqual(sampleWorld(original));
  expect(Math.min(original.colony.born, original.colony.deaths.age)).toBeGreaterThan(0);
});

test('a snapshot shares nothing with the world that made it, or those made from it', () => {
  const world = run(station(1), { seconds: 10 });
  const [snapshot, hash] = [world.snapshot(), world.hash()];
  run(world, { seconds: 5 });
  run(World.restore(snapshot), { seconds: 5 });
  expect(World.restore(structuredClone(snapshot)).hash()).toBe(hash);
});

test('a snapshot whose bytes come back as views into a file restores the same world', () => {
  const snapshot = run(station(1), { seconds: 1 }).snapshot();
  const hash = World.restore(snapshot).hash();
  snapshot.setup.tiles = Buffer.from([0, ...snapshot.setup.tiles]).subarray(1);
  expect(World.restore(snapshot).hash()).toBe(hash);
});

test('looking leaves the hash alone', () => {
  const watched = station(3);
  const look = () => {
    sampleWorld(watched);
    watched.snapshot();
    watched.events.drain();
    inspectAnt(watched, watched.tick % 50);
    watched.pheromones.queryRange(watched.tick % 2, box(0, 0, 40, 9), () => {});
  };
  expect(run(watched, { seconds: 20, eachTick: look }).hash()).toBe(run(station(3), { seconds: 20 }).hash());
});

test('the hash tells apart worlds that differ in any one thing', () => {
  const nudges: ((world: World) => unknown)[] = [
    () => {},
    (world) => world.gas.addAir(3 * 40 + 6, 1),
    (world) => world.wear[3 * 40 + 8]++,
    (world) => world.terrain.ruins[3 * 40 + 8]++,
    (world) => (world.ants.headingX[7] *= -1),
    (world) => world.ants.starvesTick[39]++,
    (world) => world.random.plants.bits(),
    (world) => world.colony.larderCrumbs++,
    (world) => world.apply({ type: 'trail', trail: 'home', shape: box(5, 5) }),
    (world) => world.apply({ type: 'tune', name: 'wander', value: 0.25 }),
  ];
  const hashes = nudges.map((nudge) => {
    const world = run(station(1), { seconds: 2 });
    nudge(world);
    return world.hash();
  });
  hashes.push(run(station(2), { seconds: 2 }).hash());
  expect(new Set(hashes).size).toBe(hashes.length);
});
