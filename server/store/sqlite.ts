// All that is particular to SQLite.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Kysely, sql, SqliteAdapter, SqliteDialect, type SqliteDatabase } from 'kysely';
import Database from 'libsql';
import { migrate, MIGRATIONS, pendingMigrations } from './migrations.ts';
import type { Tables } from './tables.ts';

const PAGE_BYTES = 16 * 1024;
/** How long to wait for another program, such as a backup, that is writing. */
const BUSY_TIMEOUT_MS = 5000;
const MOST_IDLE_WAL_BYTES = 32 * 1024 * 1024;

export interface SqliteOptions {
  file: string;
  /** The database never grows past this: to it, the disk is then full. */
  budgetBytes: number;
}

/** Kysely does not count on SQLite to roll back a migration that is cut short, but it does. */
class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }
}

/** Opens the database as it is, whatever its version. */
export function connectSqlite(file: string): Kysely<Tables> {
  const database = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  database.exec('pragma foreign_keys = on');
  return kyselyOver(database);
}

function kyselyOver(database: Database.Database): Kysely<Tables> {
  return new Kysely({ dialect: new Dialect({ database: database as SqliteDatabase }) });
}

/** Opens the database and brings it up to date. Other programs can open it meanwhile. */
export async function openSqlite(
  { file, budgetBytes }: SqliteOptions,
  migrations = MIGRATIONS,
): Promise<Kysely<Tables>> {
  const database = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  const db = kyselyOver(database);
  // Before anything is written, so that a newer release's database is left as it is.
  await pendingMigrations(db, migrations);
  // With `normal`, a commit is in the system's hands, and so outlives this process, without a wait for the disk.
  database.exec(`
    pragma page_size = ${PAGE_BYTES};
    pragma journal_mode = wal;
    pragma synchronous = normal;
    pragma journal_size_limit = ${MOST_IDLE_WAL_BYTES};
    pragma max_page_count = ${Math.ceil(budgetBytes / PAGE_BYTES)};`);
  const backUp = (migration: string): Promise<void> => {
    const time = new Date().toISOString().replaceAll(':', '-');
    return copySqlite(db, join(dirname(file), 'backups', `${time}-before-${migration}.db`));
  };
  await migrate(db, backUp, migrations);
  database.exec('pragma foreign_keys = on');
  return db;
}

/** A consistent copy, even of a database that is in use. */
export async function copySqlite(db: Kysely<Tables>, file: string): Promise<void> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
  await sql`vacuum into ${file}`.execute(db);
}

/** Leaves everything in the one file, if the disk has room for that; if not, it is safe in the file beside it. */
export async function closeSqlite(db: Kysely<Tables>): Promise<void> {
  await sql`pragma wal_checkpoint(truncate)`.execute(db).catch(() => {});
  await db.destroy();
}
