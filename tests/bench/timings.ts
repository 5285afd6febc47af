// What a user waits for, through the built server and command, on small and large worlds. None has a baseline.
// Beside each wait is the longest that a watcher of the commons went without a patch meanwhile.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Api } from '../../loadtest/api.ts';
import { Link } from '../../loadtest/link.ts';
import { Random } from '../../server/sim/random.ts';
import { COMMONS_ID, type CreatedWorld } from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { antmosphere } from '../support/command.ts';
import { ServerProcess } from '../support/server-process.ts';
import { box } from '../support/worlds.ts';

const PLAY_SECONDS = 10;

/** Rooms of uneven size, with gaps in their walls, and nests, food and vents strewn about. Nothing is tuned to it. */
function strewnStation(width: number, height: number, ants: number) {
  const random = new Random(width, height);
  const walls = (length: number) => Array.from({ length }, () => random.below(30) === 0);
  const [columns, rows] = [walls(width), walls(height)];
  const symbolAt = (x: number, y: number) => {
    if (x === 0 || y === 0 || x === width - 1 || y === height - 1) return '#';
    if (columns[x] || rows[y]) return random.below(12) === 0 ? '.' : '#';
    return 'NFFV'[random.below(1500)] ?? '.';
  };
  const map = rows.map((_, y) => columns.map((_, x) => symbolAt(x, y)).join('')).join('\n');
  return JSON.stringify({ ants, settings: { endlessFood: true }, map });
}

const server = new ServerProcess();
const table: Record<string, Record<string, string>> = {};
let watcher: Link | undefined;

async function timed<T>(what: string, world: string, work: () => Promise<T>) {
  const startMs = performance.now();
  let [lastMs, longestGapMs] = [startMs, 0];
  const notePatch = () => {
    longestGapMs = Math.max(longestGapMs, performance.now() - lastMs);
    lastMs = performance.now();
  };
  if (watcher) watcher.onPatch = notePatch;
  const result = await work();
  notePatch();
  const gap = watcher ? ` (${Math.round(longestGapMs)})` : '';
  (table[what] ??= {})[world] = `${Math.round(lastMs - startMs)}${gap}`;
  return result;
}

async function until(isDone: () => boolean) {
  while (!isDone()) await sleep(2);
}

async function opened(path: string, body?: BodyInit) {
  const headers = { 'content-type': 'application/octet-stream' };
  const world: CreatedWorld = await (await server.fetch(path, { method: 'POST', body, headers })).json();
  await new Api(server.url).untilOpen(world.id);
  return world;
}

async function timeWorld(name: string, scenario?: string) {
  const time = <T>(what: string, work: () => Promise<T>) => timed(what, name, work);
  const remove = (world: CreatedWorld) => new Api(server.url).deleteWorld(world);
  const world = await time('create, with warm-up', () =>
    opened(scenario ? 'api/worlds' : `api/worlds?scenario=${name}`, scenario),
  );
  const host = await time('join, to the whole map', async () => {
    const link = await Link.open({ url: server.url, worldId: world.id, token: world.tokens.host });
    link.tell('look', { x: 0, y: 0, width: 80, height: 45 });
    await until(() => link.mirror.terrain.revisions.every(Boolean));
    return link;
  });
  const { clock } = host.state;
  const past = clock.tick + secondsToTicks(PLAY_SECONDS);
  await until(() => clock.tick > past);
  const side = Math.sqrt(LIMITS.strokeAreaTiles);
  const shape = box(0, 0, Math.min(side, host.mirror.width), Math.min(side, host.mirror.height));
  await time('largest stroke', () => host.ask('edit', { edit: { type: 'paint', tile: 'wall', shape } }));
  await time('undo of it', () => host.ask('undo', {}));
  await host.ask('pause', { paused: true });
  await remove(
    await time(`fork, ${PLAY_SECONDS} s after a keyframe`, () =>
      opened(`api/worlds?fork=${world.id}&tick=${past}`),
    ),
  );
  await time('rewind to there', () => host.ask('rewind', { tick: past }, 600_000));
  const file = await time('download', async () =>
    (await server.fetch(`api/worlds/${world.id}/file`)).arrayBuffer(),
  );
  await remove(await time('upload', () => opened('api/worlds', file)));
  host.close();

  watcher?.close();
  watcher = undefined;
  await time('stop, with saving', () => server.stop('SIGTERM'));
  await time('start again', () => server.start());
  watcher = await Link.open({ url: server.url, worldId: COMMONS_ID });
  await time('load', () => server.reportOf(world.id));
  await remove(world);

  const path = join(server.data, 'scenario.json');
  if (scenario) writeFileSync(path, scenario);
  await time(`sim, for ${PLAY_SECONDS} s`, () =>
    antmosphere(['sim', scenario ? path : name, '--seconds', `${PLAY_SECONDS}`]),
  );
}

/** Beside worlds that together want several cores, the commons should keep its pace. */
async function sharesOfTheCpu(scenario: string) {
  const worlds = [await opened('api/worlds', scenario), await opened('api/worlds', scenario)];
  const links = await Promise.all(worlds.map(({ id }) => Link.open({ url: server.url, worldId: id })));
  await sleep(PLAY_SECONDS * 1000);
  const ids = [COMMONS_ID, ...worlds.map(({ id }) => id)];
  const timings = await Promise.all(ids.map((id) => new Api(server.url).timing(id, PLAY_SECONDS)));
  for (const link of links) link.close();
  return timings.map(({ ticksPerSecond }) => ticksPerSecond.toFixed(1));
}

try {
  await timed('first start', COMMONS_ID, () => server.start());
  watcher = await Link.open({ url: server.url, worldId: COMMONS_ID });
  const largest = strewnStation(LIMITS.mapSideTiles, LIMITS.mapSideTiles, LIMITS.ants);
  const worlds = { small: strewnStation(90, 70, 500), commons: undefined, megacolony: undefined, largest };
  for (const [name, scenario] of Object.entries(worlds)) {
    console.error(`Timing ${name}…`);
    await timeWorld(name, scenario);
  }
  console.log('In ms, with the longest gap between patches of the commons in brackets:');
  console.table(table, Object.keys(worlds));
  const [commons, ...others] = await sharesOfTheCpu(largest);
  console.log(
    `Ticks a second: the commons ${commons}, beside two of the largest at ${others.join(' and ')}.`,
  );
} finally {
  watcher?.close();
  await server.remove();
}
