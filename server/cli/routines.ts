// What a server does by the clock on its operator's behalf.
import { Cron } from 'croner';
import { COMMONS_ID } from '../../shared/api.ts';
import { followOrders } from '../session/orders.ts';
import { resetWorld } from '../session/reset.ts';
import type { Session } from '../session/session.ts';
import type { Worlds } from '../session/worlds.ts';
import { ORDERS_EVERY_MS } from '../store/operator-queries.ts';

const DAY_MS = 24 * 3_600_000;
const RETENTION_EVERY_MS = 3_600_000;
const CHECK_RESET_EVERY_MS = 250;

export interface RoutineOptions {
  retentionDays?: number;
  /** A cron pattern. */
  resetCommons?: string;
}

/** Returns what stops them. */
export function startRoutines(worlds: Worlds, { retentionDays, resetCommons }: RoutineOptions): () => void {
  const stopped = new AbortController();
  const repeat = (everyMs: number, failure: string, work: () => Promise<void>): void => {
    let isFailing = false;
    const run = async (): Promise<void> => {
      if (stopped.signal.aborted) return;
      try {
        await work();
        isFailing = false;
      } catch (err) {
        if (!isFailing && !stopped.signal.aborted) worlds.services.log.error({ err }, failure);
        isFailing = true;
      }
      setTimeout(() => void run(), everyMs).unref();
    };
    void run();
  };

  repeat(ORDERS_EVERY_MS, "The operator's orders could not be read.", () => followOrders(worlds));
  if (retentionDays)
    repeat(RETENTION_EVERY_MS, 'Unused worlds could not be deleted.', () =>
      removeUnused(worlds, retentionDays),
    );
  if (resetCommons) {
    const schedule = new Cron(resetCommons);
    repeat(CHECK_RESET_EVERY_MS, 'The commons could not be reset.', async () => {
      // Of several processes, only one has it.
      const commons = worlds.sessions.find(({ id }) => id === COMMONS_ID);
      if (commons) await resetIfDue(commons, schedule);
    });
  }
  return () => stopped.abort();
}

async function removeUnused({ sessions, store, services }: Worlds, days: number): Promise<void> {
  const inUse = sessions.map(({ id }) => id);
  const deleted = await store.database.call('removeUnusedSince', Date.now() - days * DAY_MS, inUse);
  if (deleted > 0) services.log.info({ deleted }, 'Worlds past the retention period were deleted.');
}

async function resetIfDue(session: Session, schedule: Cron): Promise<void> {
  session.resetsAt ??= schedule.nextRun()?.getTime();
  if (session.resetsAt === undefined || session.resetsAt > Date.now()) return;
  await resetWorld(session).finally(() => (session.resetsAt = schedule.nextRun()?.getTime()));
  session.note('The commons has been reset, as scheduled.');
  session.services.log.info('The commons has been reset.');
}
