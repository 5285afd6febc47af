import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { claimDataFolder } from './data-folder.ts';
import { Leases } from './leases.ts';
import { Store } from './store.ts';

export interface StorageOptions {
  /** The folder in which worlds are kept, unless there is a `database`. */
  data: string;
  /** PostgreSQL's URL. */
  database?: string;
  budgetBytes: number;
  log: Logger;
}

export interface Storage {
  store: Store;
  /** Every token is derived from it. */
  serverKey: Uint8Array;
  /** Only in a database, which other processes may share. */
  leases?: Leases;
  close(): Promise<void>;
}

/** A folder is taken for this process alone. A database is shared, and so is the key in it. */
export async function openStorage({ data, database, budgetBytes, log }: StorageOptions): Promise<Storage> {
  if (database) {
    const processId = `antmosphere ${randomUUID()}`;
    const store = await Store.open({ url: database, budgetBytes, processId });
    const leases = new Leases(store.database, processId, log);
    const close = (): Promise<void> => leases.leave().then(() => store.close());
    return { store, serverKey: await store.database.call('serverKey'), leases, close };
  }
  const folder = claimDataFolder(data);
  const store = await Store.open({ file: folder.databaseFile, budgetBytes }).catch((error) => {
    folder.release();
    throw error;
  });
  return { store, serverKey: folder.serverKey, close: () => store.close().finally(() => folder.release()) };
}
