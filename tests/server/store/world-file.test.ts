import { brotliDecompressSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInNames, loadBuiltIn } from '../../../server/scenario/built-in.ts';
import { Game } from '../../../server/session/game.ts';
import { Random } from '../../../server/sim/random.ts';
import { sampleWorld } from '../../../server/sim/sample.ts';
import { World } from '../../../server/sim/world.ts';
import { pack, SAVE_VERSION, seal } from '../../../server/store/save-format.ts';
import { readWorldFile } from '../../../server/store/world-file.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { anyAction, BUSY_STATION } from '../../support/busy-game.ts';
import { contentOf, fileOf, withSaveVersion } from '../../support/saves.ts';
import { WiredWorld } from '../../support/wired-world.ts';
import { run } from '../../support/worlds.ts';

const busy = run(new World(BUSY_STATION.setup, 1), { seconds: 7 });
const file = fileOf(busy);
const opened = (bytes: Uint8Array) => World.restore(readWorldFile(bytes).world);

test('whatever players do to a world, its file opens as that same world', () => {
  for (let seed = 0; seed < 4; seed++) {
    const [game, random] = [new Game(new World(BUSY_STATION.setup, seed)), new Random(seed, 9)];
    for (let round = 0; round < 25; round++) {
      for (let turn = 0; turn < 8; turn++) {
        for (let ticks = random.below(8); ticks > 0; ticks--) game.step();
        try {
          game.apply(anyAction(random));
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      }
      expect(opened(fileOf(game.world)).hash()).toBe(game.world.hash());
    }
  }
});

test.each(builtInNames().filter((name) => name !== 'megacolony'))(
  '%s goes through a file unchanged',
  (name) => {
    const world = run(new World(loadBuiltIn(name).setup, 1), { seconds: 1.5 });
    expect(opened(fileOf(world)).hash()).toBe(world.hash());
  },
);

test('a slider that the file does not know, or has outside its range, starts as in a new world', () => {
  const content = contentOf(busy);
  content.world.tuning = { walkSpeed: 6, wander: 99, retired: 1 } as never;
  expect(opened(pack(content)).tuning).toEqual({ ...busy.tuning, walkSpeed: 6 });
});

describe('a refusal names its cause', () => {
  const changed = (change: (world: ReturnType<World['snapshot']>) => unknown) => () => {
    const content = contentOf(busy);
    change(content.world);
    return pack(content);
  };
  const withText = (text: string) => () =>
    seal(Buffer.concat([new Uint8Array(Uint32Array.of(text.length).buffer), Buffer.from(text)]));

  test.each<[string, () => Uint8Array]>([
    ['not an Antmosphere world file', () => Buffer.from('map: "#"')],
    ['cut short', () => file.subarray(0, 20)],
    ['checksum does not match', () => file.subarray(0, -1)],
    ['checksum does not match', () => file.with(8, 2)],
    [`in save version 7, and this one reads up to version ${SAVE_VERSION}`, () => withSaveVersion(file, 7)],
    ['limited to 64 MB in size', () => new Uint8Array(LIMITS.worldFileBytes + 1)],
    [
      'limited to 128 MB once decompressed',
      () => seal(new Uint8Array(LIMITS.worldFileDecompressedBytes + 1)),
    ],
    ['limited to 4 MB of events and devices', withText(' '.repeat(LIMITS.worldFileTextBytes + 1))],
    ['cannot be decoded', withText('['.repeat(200_000) + ']'.repeat(200_000))],
    ['unknown kind of array', withText('{"$array":["constructor",0]}')],
    ['do not fill it exactly', withText('{"$array":["Uint8Array",2000000000]}')],
    ['"world.setup.width"', changed(({ setup }) => (setup.width = 5000))],
    ['an ant is off the map', changed(({ ants }) => (ants.columns.x[0] = 24))],
    ['wrongly numbered', changed(({ ants }) => (ants.columns.ids[0] = 2 ** 30))],
    ['air or wind in a wall', changed(({ gas }) => (gas.air[25] = 9))],
    ['air or wind in a wall', changed(({ gas }) => (gas.flowX[0] = 9))],
    ['out of order', changed(({ setup }) => setup.script.reverse())],
    ['"world.probes.0.rect", it is off the map', changed(({ probes }) => (probes[0].rect.width = 1000))],
  ])('%s', (cause, make) => {
    expect(() => readWorldFile(make())).toThrow(cause);
  });
});

describe('fuzzing gives a refusal or a world that runs', () => {
  /** Returns whether it was a world. */
  function expectRefusalOrWorld(bytes: Uint8Array) {
    let world: World;
    try {
      world = opened(bytes);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
    const airOf = ({ air, airLost, airAdded } = sampleWorld(world)) => air + airLost - airAdded;
    const airBefore = airOf();
    new WiredWorld(world).step(8);
    expect(airOf()).toBe(airBefore);
    expect(opened(fileOf(world)).hash()).toBe(world.hash());
    return true;
  }
  const scribbles = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const scribbled = (bytes: Uint8Array, marks: [number, number][]) =>
    marks.reduce((copy, [at, byte]) => copy.with(at % copy.length, byte), new Uint8Array(bytes));

  test('any damage to a file is noticed', () => {
    fc.assert(
      fc.property(scribbles, (marks) => {
        const bytes = scribbled(file, marks);
        fc.pre(Buffer.compare(bytes, file) !== 0);
        expect(() => readWorldFile(bytes)).toThrow(Refusal);
      }),
      { numRuns: 300 },
    );
  });

  test('bytes changed under a checksum that matches', () => {
    const content = brotliDecompressSync(file.subarray(48));
    const outcomes = new Set<boolean>();
    fc.assert(
      fc.property(
        scribbles,
        (marks) => void outcomes.add(expectRefusalOrWorld(seal(scribbled(content, marks)))),
      ),
      { numRuns: 150 },
    );
    expect(outcomes.size).toBe(2);
  });

  test('any one value replaced', () => {
    type Tree = Record<string, unknown>;
    const placesIn = (tree: Tree): [Tree, string][] =>
      Object.entries(tree).flatMap(([key, child]): [Tree, string][] => {
        if (ArrayBuffer.isView(child))
          return [
            [tree, key],
            [child as unknown as Tree, '0'],
          ];
        return [[tree, key], ...(typeof child === 'object' && child ? placesIn(child as Tree) : [])];
      });
    const awkward = fc.constantFrom(
      0,
      1,
      -1,
      0.5,
      255,
      1e-300,
      2 ** 30,
      1e15,
      1e99,
      1e300,
      NaN,
      undefined,
      new Int32Array(3),
    );
    const outcomes = new Set<boolean>();
    fc.assert(
      fc.property(
        fc.noBias(fc.nat()),
        fc.oneof({ arbitrary: awkward, weight: 4 }, fc.jsonValue()),
        (choice, value) => {
          const content = contentOf(busy);
          const places = placesIn(content);
          const [parent, key] = places[choice % places.length];
          parent[key] = ArrayBuffer.isView(parent) && typeof value !== 'number' ? NaN : value;
          outcomes.add(expectRefusalOrWorld(pack(content)));
        },
      ),
      { numRuns: 300 },
    );
    expect(outcomes.size).toBe(2);
  });
});
