import { Refusal } from '../../shared/refusal.ts';
import type { CodecApi } from './codec-worker.ts';
import type { DatabaseApi } from './database-worker.ts';
import type { SqliteOptions } from './sqlite.ts';
import { copyGently, Thread } from './thread.ts';

/** The main thread's way to storage. The work is done on two other threads, so no tick waits for it. */
export class Store {
  readonly database: Thread<DatabaseApi>;
  readonly codec = new Thread<CodecApi>('codec-worker');

  private constructor(options: SqliteOptions) {
    this.database = new Thread('database-worker', options);
  }

  static async open(options: SqliteOptions): Promise<Store> {
    const store = new Store(options);
    try {
      await store.database.call('ready');
      return store;
    } catch (error) {
      await store.stopThreads();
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

/** Why a write failed, as a clause for players. The log has the details. */
export function causeOf(error: unknown): string {
  const isFull = (error as NodeJS.ErrnoException).code === 'SQLITE_FULL';
  return `the server's disk ${isFull ? 'is full' : 'is full or failing'}`;
}
