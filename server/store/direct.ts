// How the operator's commands reach the database: beside any server that is running, and with no lock or thread.
import { existsSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import type { Kysely } from 'kysely';
import { Refusal } from '../../shared/refusal.ts';
import { databaseIn, serverKeyIn } from './data-folder.ts';
import { pendingMigrations } from './migrations.ts';
import { connectPostgres } from './postgres.ts';
import { cannotConnect, withoutSecrets } from './service-urls.ts';
import { connectSqlite } from './sqlite.ts';
import type { StorageOptions } from './storage.ts';
import type { Tables } from './tables.ts';
import { WorldDatabase } from './world-database.ts';

export type Place = Pick<StorageOptions, 'data' | 'database'>;

export interface DirectAccess {
  db: Kysely<Tables>;
  worlds: WorldDatabase;
  serverKey: () => Promise<Uint8Array>;
}

export function nameOf({ data, database }: Place): string {
  return database ? withoutSecrets(database) : data;
}

/** It never migrates, since an older server may be using the database. */
export async function withDatabase<T>(
  place: Place,
  use: (access: DirectAccess) => Promise<T>,
  { ofAnyRelease = false } = {},
): Promise<T> {
  const { data, database } = place;
  return explainingFaults(`use ${nameOf(place)}`, async () => {
    if (!database && !existsSync(databaseIn(data)))
      throw new Refusal(`There are no worlds in ${data}: name the folder that holds worlds.db.`);
    const db = database ? connectPostgres({ url: database }) : connectSqlite(databaseIn(data));
    try {
      const pending = ofAnyRelease
        ? []
        : await pendingMigrations(db).catch((error: Error) => {
            throw database ? cannotConnect('--database', database, error) : error;
          });
      if (pending.length > 0) {
        throw new Refusal(`This release has not yet set up ${nameOf(place)}: start its server there once.`);
      }
      const worlds = new WorldDatabase(db, Infinity);
      return await use({
        db,
        worlds,
        serverKey: async () => (database ? worlds.serverKey() : serverKeyIn(data)),
      });
    } finally {
      await db.destroy();
    }
  });
}

/** What a disk, a network or a database reports is for the operator to mend, and gets one sentence. */
export async function explainingFaults<T>(task: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal || error instanceof TypeError) throw error;
    const { errno = 0, message, code } = error as NodeJS.ErrnoException;
    throw new Refusal(`Cannot ${task}: ${getSystemErrorMap().get(errno)?.[1] ?? (message || code)}.`);
  }
}
