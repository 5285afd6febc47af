// The work that sync-bytes and sync-encode share: the ants of 64 views of 50,000 ants.
import { Encoder, schema, StateView, t, type Schema } from '@colyseus/schema';
import { loadBuiltIn } from '../../server/scenario/built-in.ts';
import { World } from '../../server/sim/world.ts';
import { withMargin } from '../../server/sync/interest.ts';
import { Sources } from '../../server/sync/sources.ts';
import { ChunkGrid } from '../../shared/chunks.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import { ANT_UNITS_PER_TILE } from '../../shared/wire/ant-list.ts';
import { ANT_FRAMES_PER_SECOND } from '../../shared/wire/layers.ts';
import { WorldState } from '../../shared/wire/state.ts';
import { run } from '../support/worlds.ts';
import type { Contest } from './benchmark.ts';

const ANTS = 50_000;
const VIEWS_A_SIDE = 8;
const VIEW = { width: 80, height: 45 };
const TICKS_A_ROUND = TICKS_PER_SECOND / ANT_FRAMES_PER_SECOND;

Encoder.BUFFER_SIZE = 64 * 1024 * 1024;

/** Each view's chunks. Both contestants send exactly the ants in them. */
function chunksOfViews(world: World) {
  const grid = new ChunkGrid(world);
  return Array.from({ length: VIEWS_A_SIDE ** 2 }, (_, i) => {
    const x = ((i % VIEWS_A_SIDE) * (world.width - VIEW.width)) / (VIEWS_A_SIDE - 1);
    const y = (Math.floor(i / VIEWS_A_SIDE) * (world.height - VIEW.height)) / (VIEWS_A_SIDE - 1);
    return grid.overlapping(withMargin({ x, y, ...VIEW }));
  });
}

/** Encodes one patch for every view, as Colyseus does, and returns the bytes. */
function patcher(state: Schema, views: StateView[]) {
  const encoder = new Encoder(state);
  return () => {
    const cursor = { offset: 1 };
    encoder.encode(cursor);
    const sharedEnd = cursor.offset;
    const bytes = views.reduce((sum, view) => sum + encoder.encodeView(view, sharedEnd, cursor).length, 0);
    encoder.discardChanges();
    return bytes;
  };
}

function chunked(world: World) {
  const state = new WorldState();
  const chunks = chunksOfViews(world);
  const views = chunks.map(() => new StateView());
  const patch = patcher(state, views);
  const sources = new Sources(state, world);
  patch();
  views.forEach((view, i) => {
    for (const chunk of chunks[i]) {
      sources.ants[chunk].watch();
      view.add(sources.ants[chunk].stream);
    }
  });
  return () => {
    sources.refresh(world, 1);
    return patch();
  };
}

/** As lean as one object an ant can be: 16-bit places, no heading, and views touched only when an ant changes chunk. */
function objectForEachAnt(world: World) {
  const Ant = schema({ x: t.uint16(), y: t.uint16(), look: t.uint8() }, 'Ant');
  const state = new (schema({ ants: t.map(Ant).view() }, 'Colony'))();
  const grid = new ChunkGrid(world);
  const chunks = chunksOfViews(world);
  const views = chunks.map(() => new StateView());
  const watchers = Array.from(
    { length: grid.count },
    (_, chunk) => new Set(views.filter((_, i) => chunks[i].includes(chunk))),
  );
  const patch = patcher(state, views);
  const objects: InstanceType<typeof Ant>[] = [];
  const chunkOf: number[] = [];
  return () => {
    const { count, ids, x, y, looks } = world.ants;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      if (!objects[id]) state.ants.set(String(id), (objects[id] = new Ant()));
      const ant = objects[id];
      ant.x = Math.floor(x[i] * ANT_UNITS_PER_TILE);
      ant.y = Math.floor(y[i] * ANT_UNITS_PER_TILE);
      ant.look = looks[i];
      const [was, now] = [chunkOf[id], grid.at(x[i], y[i])];
      if (was === now) continue;
      for (const view of watchers[was] ?? []) if (!watchers[now].has(view)) view.remove(ant);
      for (const view of watchers[now]) if (!watchers[was]?.has(view)) view.add(ant);
      chunkOf[id] = now;
    }
    return patch();
  };
}

export function syncContest(figure: 'bytes' | 'milliseconds'): Contest {
  const start = run(new World({ ...loadBuiltIn('megacolony').setup, ants: ANTS }, 1), {
    seconds: 15,
  }).snapshot();
  const contestant = (build: (world: World) => () => number) => {
    const world = World.restore(start);
    const publish = build(world);
    publish();
    return () => {
      const spent = { bytes: 0, milliseconds: 0 };
      for (let tick = 0; tick < TICKS_A_ROUND; tick++) {
        world.step();
        const before = performance.now();
        spent.bytes += publish();
        spent.milliseconds += performance.now() - before;
      }
      return spent[figure] * ANT_FRAMES_PER_SECOND;
    };
  };
  return { ours: contestant(chunked), baseline: contestant(objectForEachAnt) };
}
