import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from '../../../server/sim/world.ts';
import type { WorldEvent } from '../../../shared/events.ts';
import { Tile, TILE_NAMES } from '../../../shared/tiles.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { streamName } from '../../../shared/wire/layers.ts';
import { differences } from '../../support/mirror.ts';
import { WiredWorld } from '../../support/wired-world.ts';
import { box, paint, roomMap, run, worldFrom } from '../../support/worlds.ts';

/** Three chunks by two, with ragged ones at the far edges. */
const station = (ants = 300) =>
  worldFrom(roomMap(75, 41, ['N', box(28, 28, 6, 6)], ['F', box(60, 8, 4, 4)]), { ants, endlessFood: false });

/** Lets every stream have its turn while the world stands still. */
function settle(wired: WiredWorld) {
  for (let beat = 0; beat <= TICKS_PER_SECOND; beat++) wired.publish();
}

test('after any edits and camera moves, the mirror shows the world', () => {
  const rect = fc.tuple(
    fc.nat(74),
    fc.nat(40),
    fc.integer({ min: 1, max: 12 }),
    fc.integer({ min: 1, max: 12 }),
  );
  const moment = fc.record({ tile: fc.constantFrom(...TILE_NAMES), rect, view: rect, ticks: fc.nat(12) });
  fc.assert(
    fc.property(fc.array(moment, { minLength: 3, maxLength: 10 }), (moments) => {
      const wired = new WiredWorld(station());
      for (const { tile, rect, view, ticks } of moments) {
        paint(wired.world, tile, box(...rect));
        wired.viewer.look(box(...view));
        wired.step(ticks);
      }
      wired.viewer.look(box(0, 0, 75, 41));
      settle(wired);
      expect(differences(wired.live.mirror, wired.world)).toEqual([]);
      expect(wired.live.mirror.mismatches).toBe(0);
    }),
    { numRuns: 25 },
  );
});

test('being watched does not change a world', () => {
  const wired = new WiredWorld(station());
  wired.step(100);
  expect(wired.world.hash()).toBe(run(station(), { seconds: 5 }).hash());
});

test('an edit shows in the patch of its own tick, even out of view', () => {
  const wired = new WiredWorld(station(), box(0, 0, 10, 10));
  paint(wired.world, 'wall', box(70, 35));
  wired.publish();
  expect(wired.live.mirror.tileAt(70, 35)).toBe(Tile.wall);
});

test('a client gets ants only from the chunks near its camera', () => {
  const wired = new WiredWorld(station(), box(4, 4, 10, 10));
  expect([...wired.live.mirror.ants.keys()]).toEqual([0]);
  wired.viewer.look(box(68, 36, 5, 4));
  wired.step();
  expect([...wired.live.mirror.ants.keys()]).toEqual([5]);
});

test('the mirror follows a rewind', () => {
  const wired = new WiredWorld(station());
  const past = wired.world.snapshot();
  paint(wired.world, 'space', box(0, 10, 3, 3));
  wired.step(60);
  wired.world = World.restore(past);
  // As many changes as the lost future had, so that the two worlds' revisions agree.
  paint(wired.world, 'wall', box(5, 10, 3, 3));
  settle(wired);
  expect(differences(wired.live.mirror, wired.world)).toEqual([]);
});

test('a settled room with no ants costs next to nothing, and shows no wind', () => {
  const wired = new WiredWorld(station(0));
  wired.step(40);
  const before = wired.bytesReceived;
  wired.step(TICKS_PER_SECOND);
  expect(wired.bytesReceived - before).toBeLessThan(400);
  expect(
    new Set(
      wired.live.mirror.gas.planes.windX.map((_, i) => wired.live.mirror.windXAt(i % 75, i / 75) * 1e6),
    ),
  ).toEqual(new Set([0]));
});

test.each([
  [
    'a changed byte in the ants',
    'ants',
    (stream) => (stream.delta = stream.delta.map((byte, i) => (i === 0 ? byte ^ 1 : byte))),
  ],
  ['a delta cut short', 'ants', (stream) => (stream.delta = stream.delta.slice(0, 2))],
  [
    'a changed byte in the gas',
    'gas',
    (stream) => (stream.delta = stream.delta.map((byte, i) => (i === 9 ? ~byte : byte))),
  ],
  ['a gap in the sequence', 'gas', (stream) => stream.sequence++],
] as [string, 'ants' | 'gas', (stream: { delta: Uint8Array; sequence: number }) => void][])(
  '%s is counted as a mismatch, and new keys put it right',
  (_, layer, damage) => {
    const wired = new WiredWorld(station());
    paint(wired.world, 'space', box(0, 10, 3, 3));
    wired.step(20);
    const stream = wired.serverState.streams.get(streamName(layer, 0))!;
    for (const { sequence } = stream; stream.sequence === sequence;) {
      wired.world.step();
      wired.publish(() => stream.sequence !== sequence && damage(stream));
    }
    expect(wired.live.mirror.mismatches).toBe(1);
    settle(wired);
    expect(differences(wired.live.mirror, wired.world)).toEqual([]);
    expect(wired.live.mirror.mismatches).toBe(1);
  },
);

test('a view of too much gets the overview, within its bandwidth, and detail again close up', () => {
  const nests = [40, 120, 200].flatMap((x) =>
    [40, 120].map((y) => ['N', box(x, y, 6, 6)] as [string, ReturnType<typeof box>]),
  );
  const world = run(worldFrom(roomMap(250, 170, ...nests), { ants: 24_000 }), { seconds: 4 });
  const wired = new WiredWorld(world);
  wired.step(TICKS_PER_SECOND);
  const { mirror } = wired.live;
  const before = wired.bytesReceived;
  wired.step(TICKS_PER_SECOND);
  expect(wired.bytesReceived - before).toBeLessThan(60_000);
  expect([mirror.coarse, mirror.ants.size]).toEqual([true, 0]);
  expect(mirror.pressureAt(1.5, 1.5)).toBe(1);
  const densityAt = (x: number, y: number) => mirror.overview.planes.density[mirror.overview.cellAt(x, y)];
  expect([densityAt(50, 43) + densityAt(43, 50) > 0, densityAt(245, 2)]).toEqual([true, 0]);

  wired.viewer.look(box(36, 36, 20, 20));
  wired.step(2);
  expect([mirror.coarse, mirror.ants.size, mirror.mismatches]).toEqual([false, 1, 0]);
});

test('events reach only those who are looking, and few of them at a time', () => {
  const wired = new WiredWorld(station(0), box(0, 0, 30, 30));
  const events: WorldEvent[] = [];
  wired.live.onEvent((event) => events.push(event));
  paint(wired.world, 'wall', box(60, 20, 5, 5));
  wired.publish();
  expect(events).toEqual([]);
  paint(wired.world, 'wall', box(2, 2, 25, 25));
  wired.step(2);
  expect(events.map(({ kind }) => kind)).toEqual(Array(12).fill('built'));
});
