// What the operator's commands do. Data goes to stdout, and everything else to stderr.
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMMONS_ID, parseLink, WORLD_FILE_EXTENSION } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { counted } from '../scenario/wording.ts';
import { Access } from '../session/access.ts';
import { loadGame } from '../session/loading.ts';
import type { Preview, SavedSettings } from '../session/saved-world.ts';
import { backUp, restore } from '../store/backup.ts';
import type { CodecApi } from '../store/codec-worker.ts';
import { explainingFaults, nameOf, withDatabase, type Place } from '../store/direct.ts';
import { giveOrders, inventoryOf, operatorQueries, ORDERS_EVERY_MS } from '../store/operator-queries.ts';
import { pack } from '../store/save-format.ts';
import { Thread } from '../store/thread.ts';
import { noSuchWorld } from '../store/world-database.ts';
import type { WorldFile } from '../store/world-file.ts';
import { aligned, jsonForTerminal, printable } from './terminal.ts';

/** A host may have replaced the link since the world was last saved, but never this many times. */
const HOST_GENERATIONS_SKIPPED = 100_000;
/** Long enough for a running server to have read its orders, so that a command is in force when it ends. */
const ORDERS_ARRIVE_MS = 1.5 * ORDERS_EVERY_MS;

interface Options extends Place {
  format?: 'table' | 'json';
  undo?: boolean;
  publicUrl?: URL;
  port?: number;
}

export async function listWorlds(options: Options): Promise<void> {
  const worlds = (await withDatabase(options, ({ db }) => inventoryOf(db))).map((world) => ({
    id: world.id,
    name: (world.settings as SavedSettings).details.name,
    listing: world.unlisted ? 'unlisted' : world.listed ? 'public' : 'private',
    edited: world.edited,
    usedAt: new Date(world.usedAt).toISOString(),
    ants: (world.preview as Preview).ants,
    kB: Math.ceil(world.snapshotBytes / 1000),
  }));
  const rows = worlds.map(({ id, listing, edited, usedAt, ants, kB }) =>
    [id, listing, edited ? 'yes' : 'no', usedAt.replace(/:[\d.]+Z/, 'Z'), ants, kB].map(String),
  );
  // Names come last, where no width or direction of theirs can disturb the columns.
  const names = ['name', ...worlds.map(({ name }) => printable(name))];
  const lines = aligned([['id', 'listing', 'edited', 'last used', 'ants', 'kB'], ...rows], 4).split('\n');
  print(options, worlds, names.map((name, row) => `${lines[row]}  ${name}`).join('\n'));
}

export async function exportWorld(options: Options, world: string, file?: string): Promise<void> {
  const id = idOf(world);
  const stored = await withDatabase(options, ({ worlds }) => worlds.read(id));
  const codec = new Thread<CodecApi>('codec-worker');
  const { game, notes } = await loadGame({ codec }, stored, async (job) => toEnd(job)).finally(() =>
    codec.stop(),
  );
  const { name, description, warmUpSeconds } = (stored.settings as SavedSettings).details;
  const bytes = pack({ name, description, warmUpSeconds, world: game.world.snapshot() } satisfies WorldFile);
  const path = file ?? `${id}.${WORLD_FILE_EXTENSION}`;
  await explainingFaults(`write ${path}`, () => writeFile(path, bytes, { flag: 'wx' }));
  console.error([...notes, `Wrote ${path}`].join('\n'));
}

export async function unlistWorld(options: Options, world: string): Promise<void> {
  const { undo } = options;
  await withDatabase(options, ({ db }) => giveOrders(db, idOf(world), { unlisted: Number(!undo) }));
  await sleep(ORDERS_ARRIVE_MS);
  console.error(undo ? 'Its host decides again whether it is listed.' : 'It is off the public list.');
}

export async function deleteWorld(options: Options, world: string): Promise<void> {
  const id = idOf(world);
  if (id === COMMONS_ID) throw new Refusal('The commons cannot be deleted, but --reset-commons resets it.');
  await withDatabase(options, ({ worlds }) => worlds.remove(id));
  await sleep(ORDERS_ARRIVE_MS);
  console.error(`Deleted ${id}.`);
}

export async function issueHostLink(options: Options, world: string): Promise<void> {
  const id = idOf(world);
  const access = await withDatabase(options, async ({ db, worlds, serverKey }) => {
    const [summary] = await worlds.summaries(1, [id]);
    if (!summary) throw noSuchWorld();
    const { builder, host: saved } = (summary.settings as SavedSettings).generations;
    const ordered = (await operatorQueries(db).ordersFor([id])).get(id)?.hostGeneration ?? 0;
    const host = Math.max(saved, ordered) + HOST_GENERATIONS_SKIPPED;
    const key = await serverKey();
    await giveOrders(db, id, { host_generation: host });
    return new Access(key, id, { builder, host });
  });
  await sleep(ORDERS_ARRIVE_MS);
  const link = (options.publicUrl?.href ?? `http://127.0.0.1:${options.port}/`) + access.linkFor('host');
  print(options, { id, link, token: access.tokenFor('host') }, link);
}

export async function takeBackup(options: Options, typed: string): Promise<void> {
  const folder = resolve(typed);
  const worlds = await backUp(options, folder);
  print(options, { folder, worlds }, `Backed up ${counted(worlds, 'world')} and the server key to ${folder}`);
}

export async function restoreBackup(options: Options, folder: string): Promise<void> {
  const [worlds, to] = [await restore(folder, options), nameOf(options)];
  print(options, { to, worlds }, `Restored ${counted(worlds, 'world')} and the server key to ${to}`);
}

function idOf(typed: string): string {
  // A link may be pasted without its scheme.
  const link = URL.parse(typed.trim(), typed.includes('?world=') ? 'http://localhost' : undefined);
  return link ? parseLink(link).worldId : typed.trim();
}

function print({ format }: Options, data: unknown, forPeople: string): void {
  console.log(format === 'json' ? jsonForTerminal(data) : forPeople);
}

function toEnd<T>(job: Generator<void, T>): T {
  for (let step = job.next(); ; step = job.next()) if (step.done) return step.value;
}
