// Kills a server again and again under editing bots, and checks the promise of docs/storage.md each time.
import { ok } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Link } from '../../loadtest/link.ts';
import { Random } from '../../server/sim/random.ts';
import type { CreatedWorld } from '../../shared/api.ts';
import { Tile, type TileName } from '../../shared/tiles.ts';
import { secondsToTicks } from '../../shared/time.ts';
import type { GameApi } from './game-api.ts';
import type { ServerProcess } from './server-process.ts';
import { box, roomMap } from './worlds.ts';

const PROMISED_MS = 1000;
export const PROMISED_TICKS = secondsToTicks(30);
const SIDE = 48;
const STATION = { ants: 100, map: roomMap(SIDE, SIDE, ['N', box(2, 44, 2, 2)], ['F', box(40, 44, 2, 2)]) };
/** The cells that a bot writes in: rows of its own, which the world itself never changes. */
const [ROWS, COLUMNS] = [8, 40];
const INKS: TileName[] = ['wall', 'mesh', 'flap'];

export interface CrashFigures {
  editsConfirmed: number;
  rewindsConfirmed: number;
  /** How long before a kill the oldest edit that was lost had been confirmed. */
  oldestLostEditMs: number;
  mostTicksBehind: number;
}

interface Bot {
  world: CreatedWorld;
  /** Plays until its connection is lost. */
  play(link: Link): Promise<void>;
  check(server: GameApi, killedAtMs: number): Promise<void>;
}

export function noFigures(): CrashFigures {
  return { editsConfirmed: 0, rewindsConfirmed: 0, oldestLostEditMs: 0, mostTicksBehind: 0 };
}

export async function crashTest(server: ServerProcess, kills: number, longestLifeMs: number) {
  const random = new Random(7, 0);
  const figures = noFigures();
  const [built, rewound, watched] = await Promise.all([0, 1, 2].map(() => server.createWorld(STATION)));
  const bots = [
    ...[0, 1, 2].map((band) => builder(built, band, figures)),
    rewinder(rewound, figures),
    watcher(watched, figures),
  ];

  for (let kill = 0; kill < kills; kill++) {
    const links = await Promise.all(
      bots.map(({ world }) => Link.open({ url: server.url, worldId: world.id, token: world.tokens.host })),
    );
    let killedAtMs = Infinity;
    const mishaps: unknown[] = [];
    bots.forEach(
      (bot, i) => void bot.play(links[i]).catch((error) => killedAtMs === Infinity && mishaps.push(error)),
    );
    // Every other life is long enough to have edits that are older than the promise.
    await sleep(random.between(kill % 2 === 0 ? 1.2 * PROMISED_MS : 50, longestLifeMs));
    killedAtMs = performance.now();
    await server.stop('SIGKILL');
    await server.start();
    for (const link of links) link.close();
    if (mishaps.length > 0) throw mishaps[0];
    for (const bot of bots) await bot.check(server, killedAtMs);
  }
  ok(!/"level":[45]0/.test(server.output), `The server logged trouble:\n${server.output}`);
  return figures;
}

function cellOf(band: number, number: number) {
  const cell = number % (ROWS * COLUMNS);
  return { x: 2 + (cell % COLUMNS), y: 2 + band * ROWS + Math.floor(cell / COLUMNS) };
}

type TileMap = Awaited<ReturnType<GameApi['mapOf']>>;

const tileAt = ({ tiles, width }: TileMap, { x, y }: { x: number; y: number }) => tiles[y * width + x];
const paint = (link: Link, tile: TileName, { x, y }: { x: number; y: number }) =>
  link.ask('edit', { edit: { type: 'paint', tile, shape: box(x, y) } });

/** Writes its cells in turn, each lap in another ink, so that the map shows exactly how far it had got. */
export function builder(world: CreatedWorld, band: number, figures: CrashFigures): Bot {
  const inkOf = (number: number) => INKS[Math.floor(number / (ROWS * COLUMNS)) % INKS.length];
  const confirmedAtMs: number[] = [];
  const showsFirst = (map: TileMap, count: number) =>
    Array.from({ length: ROWS * COLUMNS }, (_, cell) => cell).every((cell) => {
      const last = cell + Math.floor((count - 1 - cell) / (ROWS * COLUMNS)) * ROWS * COLUMNS;
      return tileAt(map, cellOf(band, cell)) === (last < 0 ? Tile.floor : Tile[inkOf(last)]);
    });
  return {
    world,
    async play(link) {
      for (; ; figures.editsConfirmed++) {
        await paint(link, inkOf(confirmedAtMs.length), cellOf(band, confirmedAtMs.length));
        confirmedAtMs.push(performance.now());
      }
    },
    async check(server, killedAtMs) {
      const map = await server.mapOf(world.id);
      // One more than were confirmed may have been stored.
      let kept = confirmedAtMs.length + 1;
      while (kept >= 0 && !showsFirst(map, kept)) kept--;
      ok(kept >= 0, `Builder ${band}'s edits have gaps, or are out of order.`);
      const lostAgeMs = killedAtMs - (confirmedAtMs[kept] ?? killedAtMs);
      ok(
        lostAgeMs <= PROMISED_MS,
        `An edit was lost that had been confirmed ${lostAgeMs} ms before the kill.`,
      );
      figures.oldestLostEditMs = Math.max(figures.oldestLostEditMs, Math.round(lostAgeMs));
      // These have been seen in the store, and must never go.
      confirmedAtMs.length = kept;
      confirmedAtMs.fill(-Infinity);
    },
  };
}

/** Makes an edit to keep, then one to regret, and rewinds to between them. */
function rewinder(world: CreatedWorld, figures: CrashFigures): Bot {
  let confirmed = 0;
  return {
    world,
    async play(link) {
      await link.ask('edit', { edit: { type: 'paint', tile: 'floor', shape: box(2, 2, COLUMNS, 2 * ROWS) } });
      for (confirmed = 0; link.connected; confirmed++, figures.rewindsConfirmed++) {
        await paint(link, 'wall', cellOf(0, confirmed));
        const builtByTick = link.state.clock.tick;
        while (link.connected && link.state.clock.tick <= builtByTick) await sleep(10);
        const { tick } = link.state.clock;
        await paint(link, 'mesh', cellOf(1, confirmed));
        // Long enough for the regretted edit to have been stored.
        await sleep(250);
        await link.ask('rewind', { tick });
      }
    },
    async check(server) {
      const map = await server.mapOf(world.id);
      for (let rewind = 0; rewind < confirmed; rewind++) {
        ok(tileAt(map, cellOf(0, rewind)) === Tile.wall, 'An edit from before a rewind was lost.');
        ok(tileAt(map, cellOf(1, rewind)) === Tile.floor, 'A confirmed rewind came undone.');
      }
      confirmed = 0;
    },
  };
}

/** Edits nothing, and runs its world as fast as it may, which is when the store falls furthest behind. */
function watcher(world: CreatedWorld, figures: CrashFigures): Bot {
  let seenTick = 0;
  return {
    world,
    async play(link) {
      link.onPatch = () => (seenTick = link.state.clock.tick);
      await link.ask('speed', { speed: 8 });
    },
    async check(server) {
      const ticksBehind = seenTick - (await server.reportOf(world.id)).tick;
      ok(ticksBehind <= PROMISED_TICKS, `The simulation came back ${ticksBehind} ticks behind.`);
      figures.mostTicksBehind = Math.max(figures.mostTicksBehind, ticksBehind);
      seenTick = 0;
    },
  };
}
