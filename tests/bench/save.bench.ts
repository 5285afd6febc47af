// The longest that the main thread is held while a keyframe of `megacolony` is copied for a worker thread.
// The baseline posts it in one message. The extras time a whole save, load, download and upload.
import { setImmediate } from 'node:timers/promises';
import { MessageChannel } from 'node:worker_threads';
import { median } from 'simple-statistics';
import { loadBuiltIn } from '../../server/scenario/built-in.ts';
import { World } from '../../server/sim/world.ts';
import { copyGently } from '../../server/store/thread.ts';
import { contentOf } from '../support/saves.ts';
import { StoredWorlds } from '../support/stored-worlds.ts';
import type { Benchmark } from './benchmark.ts';

const ROUNDS_OF_EXTRAS = 3;

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** In processor time, so that other programs on the machine do not count. */
async function longestHoldMs(work: () => Promise<unknown>) {
  let [isDone, longest, last] = [false, 0, cpuMs()];
  void work().finally(() => (isDone = true));
  while (!isDone) {
    longest = Math.max(longest, cpuMs() - last);
    last = cpuMs();
    await setImmediate();
  }
  return Math.max(longest, cpuMs() - last);
}

async function timeStorage(server: StoredWorlds, name: string, id: string) {
  const figures: Record<string, number[]> = {};
  const note = (figure: string, value: number) => (figures[`${name} ${figure}`] ??= []).push(value);
  const timed = async <T>(figure: string, work: () => Promise<T>) => {
    const startMs = performance.now();
    return work().finally(() => note(figure, performance.now() - startMs));
  };
  const { codec } = server.store;
  for (let round = 0; round < ROUNDS_OF_EXTRAS; round++) {
    await server.restart();
    const session = await timed('load ms', () => server.open(id));
    server.play(session, 0.05);
    await timed('save ms', () => session.saver!.settle());
    const file = await timed('download ms', () => codec.call('pack', contentOf(session.world)));
    note('file kB', file.length / 1000);
    await timed('upload ms', async () => {
      const { world, ...about } = await codec.call('readWorldFile', file);
      return server.worlds.adopt(World.restore(world), about).opening;
    });
  }
  return Object.fromEntries(Object.entries(figures).map(([figure, values]) => [figure, median(values)]));
}

export default {
  unit: 'ms',
  goal: 2,
  rounds: 7,
  async prepare() {
    const server = await StoredWorlds.open();
    const commons = await server.create(loadBuiltIn('commons'));
    const megacolony = await server.create(loadBuiltIn('megacolony'));
    const { snapshot } = megacolony.timeline.newest;
    return {
      ours: () => longestHoldMs(() => copyGently(snapshot)),
      baseline: () =>
        longestHoldMs(async () => {
          const { port1 } = new MessageChannel();
          port1.postMessage(snapshot);
          port1.close();
        }),
      extras: async () => ({
        ...(await timeStorage(server, 'commons', commons.id)),
        ...(await timeStorage(server, 'megacolony', megacolony.id)),
      }),
      close: () => server.close(),
    };
  },
} satisfies Benchmark;
