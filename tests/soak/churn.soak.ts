// Twenty minutes of players and worlds coming and going. After each round the server is left to unload them all.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot, type Crew } from '../../loadtest/bot.ts';
import { Link, type Target } from '../../loadtest/link.ts';
import { UNLOAD_AFTER_MS } from '../../server/session/worlds.ts';
import { COMMONS_ID, type CreatedWorld } from '../../shared/api.ts';
import { ServerProcess } from '../support/server-process.ts';

const ROUNDS = 5;
const ROUND_MS = 4 * 60_000;
const QUIET_MS = UNLOAD_AFTER_MS + 15_000;
const NEW_WORLD_EVERY_MS = 2000;
const VISIT_MS = 6000;
const SCENARIOS = ['airlock', 'maze', 'glass-chain', 'wind-tunnel', 'bridge-equal'];
/** So that the commons's timeline and undo are full after one round, and what grows later is a leak. */
const SMALL_LIMITS = ['timelineMinutes=2', 'playersPerWorld=20'];
/** The commons's charts and roster fill for longer than this runs, and its ants and trails vary. */
const ALLOWED_GROWTH_MB = 1;

export default async function churn() {
  const flags = SMALL_LIMITS.flatMap((limit) => ['--limit', limit]);
  const server = await Object.assign(new ServerProcess(), { flags }).start([
    '--expose-gc',
    '--import',
    import.meta.resolve('./vitals.mjs'),
  ]);
  const failures: string[] = [];
  const crew: Crew = { jobs: new Set(), editLatenciesMs: [], fail: (cause) => failures.push(cause) };
  const worlds: CreatedWorld[] = [];
  let visits = 0;

  async function visit(target: Omit<Target, 'url'>) {
    const link = await Link.open({ url: server.url, ...target });
    await new Bot(link, crew, visits++).play(AbortSignal.timeout(VISIT_MS));
    if (link.mirror.mismatches > 0) crew.fail('A mirror went wrong.');
    link.close();
  }

  /** A new world gets two players, an old one is woken, and the commons has a visitor. Every other one is deleted. */
  async function comeAndGo(number: number) {
    const created = await server.fetch(`api/worlds?scenario=${SCENARIOS[number % SCENARIOS.length]}`, {
      method: 'POST',
    });
    const world: CreatedWorld = await created.json();
    const places = [world, world, ...worlds.slice(worlds.length >> 1).slice(0, 1)];
    await Promise.all([
      visit({ worldId: COMMONS_ID }),
      ...places.map(({ id, tokens }) => visit({ worldId: id, token: tokens.host })),
    ]);
    if (number % 2 === 0) return void worlds.push(world);
    const headers = { authorization: `Bearer ${world.tokens.host}` };
    assert.equal(
      (await fetch(`${server.url}api/worlds/${world.id}`, { method: 'DELETE', headers })).status,
      204,
    );
  }

  try {
    const vitals = [];
    for (let round = 1, made = 0; round <= ROUNDS; round++) {
      const busy = [];
      for (let ms = 0; ms < ROUND_MS - QUIET_MS; ms += NEW_WORLD_EVERY_MS) {
        busy.push(comeAndGo(made++).catch((error: Error) => crew.fail(error.message)));
        await sleep(NEW_WORLD_EVERY_MS);
      }
      await Promise.all([...busy, sleep(QUIET_MS)]);
      vitals.push(await server.ask('vitals'));
      console.log(
        `round ${round}: ${made} worlds, ${visits} visits, ${crew.editLatenciesMs.length} edits`,
        vitals.at(-1),
      );
    }
    const [first, last] = [vitals[0], vitals[ROUNDS - 1]];
    assert.deepEqual(failures, []);
    assert.ok(last.dataMB - first.dataMB <= ALLOWED_GROWTH_MB, 'The heap grew.');
    assert.ok(last.buffersMB - first.buffersMB <= ALLOWED_GROWTH_MB, 'The buffers grew.');
    assert.ok(last.handles <= first.handles, 'Handles were left open.');
  } finally {
    await server.remove();
  }
}
