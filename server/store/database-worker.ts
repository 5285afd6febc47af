// The thread that talks to the database.
import { workerData } from 'node:worker_threads';
import { closeSqlite, openSqlite, type SqliteOptions } from './sqlite.ts';
import { answerCalls } from './thread.ts';
import { WorldDatabase } from './world-database.ts';

export type DatabaseApi = WorldDatabase & { ready(): void; close(): Promise<void> };

const options = workerData as SqliteOptions;

answerCalls<DatabaseApi>(
  openSqlite(options).then((db) =>
    Object.assign(new WorldDatabase(db, options.budgetBytes), { ready() {}, close: () => closeSqlite(db) }),
  ),
);
