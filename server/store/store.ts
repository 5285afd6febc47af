import { Refusal } from '../../shared/refusal.ts';
import type { CodecApi } from './codec-worker.ts';
import type { DatabaseApi } from './database-worker.ts';
import type { PostgresOptions } from './postgres.ts';
import { cannotConnect } from './service-urls.ts';
import type { SqliteOptions } from './sqlite.ts';
import { copyGently, Thread } from './thread.ts';

const DATABASE_THREAD = 'database-worker';
/** SQLite's and PostgreSQL's. */
const DISK_FULL_CODES = ['SQLITE_FULL', '53100'];

export type StoreOptions = SqliteOptions | (PostgresOptions & { budgetBytes: number });

/** The main thread's way to storage. The work is done on two other threads, so no tick waits for it. */
export class Store {
  readonly database: Thread<DatabaseApi>;
  readonly codec = new Thread<CodecApi>('codec-worker');

  private constructor(options: StoreOptions) {
    this.database = new Thread(DATABASE_THREAD, options);
  }

  static async open(options: StoreOptions): Promise<Store> {
    const store = new Store(options);
    try {
      await store.database.call('ready');
      return store;
    } catch (error) {
      await store.stopThreads();
      if ('url' in options) throw cannotConnect('--database', options.url, error as Error);
      throw new Refusal(`Cannot open ${options.file}: ${(error as Error).message}`);
    }
  }

  /** Compresses something that stays in use here, such as a keyframe. */
  async packCopyOf(value: unknown): Promise<Uint8Array> {
    return this.codec.call('pack', await copyGently(value));
  }

  async close(): Promise<void> {
    await this.database.call('close').finally(() => this.stopThreads());
  }

  private async stopThreads(): Promise<void> {
    await Promise.all([this.database.stop(), this.codec.stop()]);
  }
}

/** What to tell someone whose request has met an error. */
export function refusalFor(error: unknown): Refusal {
  if ((error as { thread?: string }).thread !== DATABASE_THREAD)
    return new Refusal('The server failed to do that.', 500);
  return new Refusal(`That cannot be done now, because ${causeOf(error)}.`, 503);
}

/** Why the database failed, as a clause for players. The log has the details. */
export function causeOf(error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (DISK_FULL_CODES.includes(code)) return "the server's disk is full";
  return `the server's ${code.startsWith('SQLITE') ? 'disk is full or failing' : 'database is failing'}`;
}
