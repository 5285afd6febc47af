// An empty database of either kind, so that the store's tests run on both.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql, type Kysely, type Migration } from 'kysely';
import { databaseIn } from '../../server/store/data-folder.ts';
import { MIGRATIONS } from '../../server/store/migrations.ts';
import { connectPostgres, openPostgres } from '../../server/store/postgres.ts';
import { connectSqlite, openSqlite } from '../../server/store/sqlite.ts';
import type { Tables } from '../../server/store/tables.ts';
import { newDatabase } from '../cluster/services.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** Given only by `npm run test:cluster`. */
    postgres?: string;
  }
}

export interface TestDatabase {
  place: { file: string } | { url: string };
  /** Migrates it, with any `later` migrations too. */
  open(later?: Record<string, Migration>): Promise<Kysely<Tables>>;
  /** The oldest first. */
  backups(): Promise<{ name: string; db: Kysely<Tables> }[]>;
  /** Makes writes fail as on a full disk. Resolves to what makes room again. */
  fillDisk(): Promise<() => Promise<unknown>>;
  remove(): Promise<void>;
}

export async function newTestDatabase(postgres?: string): Promise<TestDatabase> {
  return postgres ? inPostgres(await newDatabase(postgres)) : inFolder();
}

export function inFolder(folder = mkdtempSync(join(tmpdir(), 'antmosphere-'))): TestDatabase {
  const file = databaseIn(folder);
  const run = (statement: string) => sql.raw(statement).execute(connectSqlite(file));
  return {
    place: { file },
    open: (later) => openSqlite({ file, budgetBytes: 2 ** 32 }, { ...MIGRATIONS, ...later }),
    backups: async () =>
      readdirSync(join(folder, 'backups'))
        .sort()
        .map((name) => ({ name, db: connectSqlite(join(folder, 'backups', name)) })),
    // Past the budget of any test that fills it.
    fillDisk: () =>
      run('create table ballast as select zeroblob(32 * 1024 * 1024)').then(
        () => () => run('drop table ballast'),
      ),
    remove: async () => rmSync(folder, { recursive: true }),
  };
}

function inPostgres(url: string): TestDatabase {
  const db = connectPostgres({ url });
  const pools = [db];
  const run = (statement: string) => sql.raw(statement).execute(db);
  return {
    place: { url },
    async open(later) {
      pools.push(await openPostgres({ url }, { ...MIGRATIONS, ...later }));
      return pools.at(-1)!;
    },
    async backups() {
      const schemas = (await db.introspection.getSchemas()).filter(({ name }) => name.includes('before'));
      return schemas
        .map(({ name }) => ({ name, db: db.withSchema(name) }))
        .sort((a, b) => (a.name < b.name ? -1 : 1));
    },
    fillDisk: () =>
      run(`create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end';
        create trigger no_room before insert on log execute function no_room();
        create trigger no_room before insert on snapshots execute function no_room()`).then(
        () => () => run('drop function no_room cascade'),
      ),
    remove: () => Promise.all(pools.map((pool) => pool.destroy())).then(() => {}),
  };
}
