// A backup is a data folder, whichever database it is of: a server can run on it, or it can be restored.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql, type Kysely } from 'kysely';
import { Refusal } from '../../shared/refusal.ts';
import { databaseIn, writeServerKey } from './data-folder.ts';
import { explainingFaults, nameOf, withDatabase, type Place } from './direct.ts';
import { openPostgres } from './postgres.ts';
import { cannotConnect } from './service-urls.ts';
import { closeSqlite, copySqlite, openSqlite } from './sqlite.ts';
import type { Tables } from './tables.ts';
import { SERVER_KEY_NAME } from './world-database.ts';

/** The other tables are about processes, or hold codes that last minutes. */
const PARTS_OF_A_WORLD = ['people', 'orders', 'snapshots', 'log'] as const;
const ROWS_AT_ONCE = 500;
const NO_BUDGET_BYTES = 2 ** 45;

/** Copies every world as it is at one moment, and the server key. Resolves to the number of worlds. */
export function backUp(from: Place, folder: string): Promise<number> {
  return fillFolder(folder, (draft) => copyInto(draft, from));
}

/** Only into a place that has no worlds, so that nothing is ever lost to it. Resolves to the number of worlds. */
export async function restore(backup: string, to: Place): Promise<number> {
  const copyTo = async (folder: string): Promise<number> => {
    const count = await copyInto(folder, { data: backup });
    await withDatabase({ data: folder }, ({ db }) => forgiveTimeAway(db), { ofAnyRelease: true });
    return count;
  };
  const { database } = to;
  if (!database) return fillFolder(to.data, copyTo);
  // By way of a copy, since an older backup must be migrated, and is itself left as it is.
  const copy = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  try {
    const count = await copyTo(copy);
    await explainingFaults(`restore into ${nameOf(to)}`, async () => {
      await closeSqlite(await openSqlite({ file: databaseIn(copy), budgetBytes: NO_BUDGET_BYTES }));
      const db = await openPostgres({ url: database }).catch((error: Error) => {
        throw cannotConnect('--database', database, error);
      });
      await db.destroy();
    });
    await withDatabase({ data: copy }, async (source) => {
      const key = await source.serverKey();
      await withDatabase(to, ({ db }) =>
        db.transaction().execute((empty) => fillDatabase(empty, source.db, key)),
      );
    });
    return count;
  } finally {
    rmSync(copy, { recursive: true });
  }
}

/** The files appear only once they are whole, so a backup that was cut short is never taken for a good one. */
function fillFolder(folder: string, fill: (draft: string) => Promise<number>): Promise<number> {
  return explainingFaults(`write to ${folder}`, async () => {
    if (existsSync(folder) && readdirSync(folder).length > 0)
      throw new Refusal(`${folder} is not empty: move it away, or name a new folder.`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const draft = mkdtempSync(join(folder, 'unfinished-'));
    try {
      const count = await fill(draft);
      const file = await open(databaseIn(draft), 'r+');
      await file.sync().finally(() => file.close());
      // In this order, the database comes last.
      for (const name of readdirSync(draft).sort()) renameSync(join(draft, name), join(folder, name));
      return count;
    } finally {
      rmSync(draft, { recursive: true });
    }
  });
}

function copyInto(folder: string, from: Place): Promise<number> {
  const file = databaseIn(folder);
  return withDatabase(
    from,
    async ({ db, serverKey }) => {
      writeServerKey(folder, await serverKey());
      await (from.database ? copyPostgres(db, file) : copySqlite(db, file));
      return withDatabase({ data: folder }, (copy) => countWorlds(copy.db), { ofAnyRelease: true });
    },
    { ofAnyRelease: !from.database },
  );
}

async function copyPostgres(db: Kysely<Tables>, file: string): Promise<void> {
  await (await open(file, 'wx', 0o600)).close();
  const copy = await openSqlite({ file, budgetBytes: NO_BUDGET_BYTES });
  const oneMoment = db.transaction().setIsolationLevel('repeatable read');
  await oneMoment.execute((frozen) => copyWorlds(frozen, copy));
  await sql`pragma wal_checkpoint(truncate)`.execute(copy);
  await copy.destroy();
}

async function fillDatabase(db: Kysely<Tables>, from: Kysely<Tables>, serverKey: Uint8Array): Promise<void> {
  if ((await countWorlds(db)) > 0)
    throw new Refusal('That database already has worlds: restore into a new one.');
  await copyWorlds(from, db);
  await db.deleteFrom('secrets').where('name', '=', SERVER_KEY_NAME).execute();
  await db
    .insertInto('secrets')
    .values({ name: SERVER_KEY_NAME, value: Buffer.from(serverKey).toString('hex') })
    .execute();
}

/** One world at a time, so that memory stays flat. */
async function copyWorlds(from: Kysely<Tables>, to: Kysely<Tables>): Promise<void> {
  for (const { id } of await from.selectFrom('worlds').select('id').execute()) {
    const world = await from.selectFrom('worlds').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
    await to.insertInto('worlds').values(world).execute();
    for (const table of PARTS_OF_A_WORLD) {
      const found = await from.selectFrom(table).selectAll().where('world_id', '=', id).execute();
      // SQLite gives a blob as an ArrayBuffer, which neither driver takes.
      const rows = found.map((row) => ('bytes' in row ? { ...row, bytes: Buffer.from(row.bytes) } : row));
      while (rows.length > 0) await to.insertInto(table).values(rows.splice(0, ROWS_AT_ONCE)).execute();
    }
  }
}

async function countWorlds(db: Kysely<Tables>): Promise<number> {
  const counted = db.selectFrom('worlds').select(({ fn }) => fn.countAll().as('count'));
  return Number((await counted.executeTakeFirstOrThrow()).count);
}

/** Nobody could visit a world in a backup, so that time must not count towards its expiry. */
async function forgiveTimeAway(db: Kysely<Tables>): Promise<void> {
  await sql`update worlds set used_at = used_at + ${Date.now()} - (select max(used_at) from worlds)`.execute(
    db,
  );
  await sql`pragma wal_checkpoint(truncate)`.execute(db);
}
