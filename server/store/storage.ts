import { claimDataFolder } from './data-folder.ts';
import { Store } from './store.ts';

export interface StorageOptions {
  /** The folder in which worlds are kept, unless there is a `database`. */
  data: string;
  /** PostgreSQL's URL. */
  database?: string;
  budgetBytes: number;
  processId?: string;
}

export interface Storage {
  store: Store;
  /** Every token is derived from it. */
  serverKey: Uint8Array;
  close(): Promise<void>;
}

/** A folder is taken for this process alone. A database is shared, and so is the key in it. */
export async function openStorage({
  data,
  database,
  budgetBytes,
  processId,
}: StorageOptions): Promise<Storage> {
  if (database) {
    const store = await Store.open({ url: database, budgetBytes, processId });
    return { store, serverKey: await store.database.call('serverKey'), close: () => store.close() };
  }
  const folder = claimDataFolder(data);
  const store = await Store.open({ file: folder.databaseFile, budgetBytes }).catch((error) => {
    folder.release();
    throw error;
  });
  return { store, serverKey: folder.serverKey, close: () => store.close().finally(() => folder.release()) };
}
