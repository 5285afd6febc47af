// What a server does by the clock.
import { Cron } from 'croner';
import { COMMONS_ID } from '../../shared/api.ts';
import { repairListings } from '../room/redis.ts';
import { obey } from '../session/orders.ts';
import { resetWorld } from '../session/reset.ts';
import type { Session } from '../session/session.ts';
import type { Worlds } from '../session/worlds.ts';
import { ORDERS_EVERY_MS } from '../store/operator-queries.ts';
import { openCommons } from './commons.ts';

const DAY_MS = 24 * 3_600_000;
const DELETE_EVERY_MS = 3_600_000;
const CHECK_RESET_EVERY_MS = 250;
const CHECK_COMMONS_EVERY_MS = 1000;
const REPAIR_LISTINGS_EVERY_MS = 2000;

export interface RoutineOptions {
  retentionDays?: number;
  /** A cron pattern. */
  resetCommons?: string;
  /** Redis's URL, if this is one of several processes. */
  redis?: string;
}

/** Returns what stops them. */
export function startRoutines(
  worlds: Worlds,
  { retentionDays, resetCommons, redis }: RoutineOptions,
): () => void {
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
  repeat(DELETE_EVERY_MS, 'Unedited worlds could not be deleted.', () => worlds.expire());
  if (retentionDays)
    repeat(DELETE_EVERY_MS, 'Unused worlds could not be deleted.', () => removeUnused(worlds, retentionDays));
  // Any other world of a process that has gone is woken by its players.
  if (worlds.leases)
    repeat(CHECK_COMMONS_EVERY_MS, 'The commons could not be taken over.', () => openCommons(worlds));
  if (redis) repeat(REPAIR_LISTINGS_EVERY_MS, "Redis's list of rooms could not be repaired.", repairListings);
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

/** Also closes the worlds that have been deleted. */
async function followOrders(worlds: Worlds): Promise<void> {
  const { sessions } = worlds;
  const ids = sessions.map(({ id }) => id);
  const ordersById = await worlds.store.database.call('ordersFor', ids);
  for (const session of sessions) {
    const orders = ordersById.get(session.id);
    if (orders) obey(session, orders);
    else void worlds.forget(session.id, "The server's operator has deleted this world.");
  }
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
