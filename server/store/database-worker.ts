// The thread that talks to the database.
import { workerData } from 'node:worker_threads';
import { codeTable, type CodeTable } from './code-table.ts';
import { leaseTable, type LeaseTable } from './lease-table.ts';
import { operatorQueries, type OperatorQueries } from './operator-queries.ts';
import { closeSqlite, openSqlite } from './sqlite.ts';
import type { StoreOptions } from './store.ts';
import { answerCalls } from './thread.ts';
import { WorldDatabase } from './world-database.ts';

export type DatabaseApi = WorldDatabase &
  CodeTable &
  LeaseTable &
  OperatorQueries & { ready(): void; close(): Promise<void> };

const options = workerData as StoreOptions;

async function open(): Promise<DatabaseApi> {
  const db =
    'url' in options
      ? await (await import('./postgres.ts')).openPostgres(options)
      : await openSqlite(options);
  const close = (): Promise<void> => ('url' in options ? db.destroy() : closeSqlite(db));
  const others = { ...codeTable(db), ...leaseTable(db), ...operatorQueries(db), ready() {}, close };
  return Object.assign(new WorldDatabase(db, options.budgetBytes), others);
}

// PostgreSQL is a round trip away, so there a call waits only for those about the same world or process.
answerCalls(open(), ([id]) => ('url' in options && typeof id === 'string' ? id : ''));
