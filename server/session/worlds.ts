import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMMONS_ID } from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { secondsToTicks } from '../../shared/time.ts';
import type { Scenario } from '../scenario/parse.ts';
import { World } from '../sim/world.ts';
import { ELSEWHERE_STATUS, RunsElsewhere, type Leases } from '../store/leases.ts';
import type { Storage } from '../store/storage.ts';
import type { Store } from '../store/store.ts';
import { UNCONTESTED } from '../store/term.ts';
import { couldBeId, noSuchWorld } from '../store/world-database.ts';
import { Access } from './access.ts';
import { checkRoomForAWorld, timelineBudgetBytes } from './budgets.ts';
import { loadOrMakeCommons } from './commons.ts';
import { openNew, openSaved, storedAccess, storeNew, type Surroundings } from './opening.ts';
import type { Details, Services, Session } from './session.ts';

/** How long a caller waits for a world that is still warming up, before being told to try again. */
const PATIENCE_MS = 20_000;
const ID_BYTES = 10;
/** Of a world that does not exist, is another process's, or finds no room. */
const ROUTINE_STATUSES = [404, ELSEWHERE_STATUS, 429];
/** Longer than a reload takes, and than Colyseus holds a seat for someone who is joining. */
export const UNLOAD_AFTER_MS = 60_000;

export interface NewWorld {
  id: string;
  seed: number;
  access: Access;
  /** Settles when it is in the store, and so when its links can be given out. */
  stored: Promise<unknown>;
  /** Settles when it has warmed up. */
  opening: Promise<Session>;
}

interface Entry {
  id: string;
  opening: Promise<Session>;
  session?: Session;
  abort: AbortController;
  usedAtMs: number;
  unloading?: Promise<void>;
}

/** Every world on this server. Those in use are loaded, here or in another process; the rest are in the store until their link wakes them. */
export class Worlds {
  readonly store: Store;
  readonly leases?: Leases;
  private readonly serverKey: Uint8Array;
  private readonly entries = new Map<string, Entry>();
  private isClosed = false;

  constructor(
    readonly services: Services,
    { store, serverKey, leases }: Omit<Storage, 'close'>,
    /** What the commons is made from, in place of the built-in scenario. */
    private readonly commons?: Scenario,
  ) {
    [this.store, this.serverKey, this.leases] = [store, serverKey, leases];
  }

  /** Those that are open in this process. */
  get sessions(): Session[] {
    return [...this.entries.values()].flatMap(({ session }) => session ?? []);
  }

  create({ name, description, warmUpSeconds, setup }: Scenario, seed: number): NewWorld {
    const details = { name, description, warmUpSeconds, listed: false, locked: false };
    return this.addNew(details, () => new World(setup, seed), seed, secondsToTicks(warmUpSeconds));
  }

  /** A new world that goes on from `world`. Nothing that was built there belongs to anyone. */
  adopt(world: World, about: Omit<Details, 'listed' | 'locked'>): NewWorld {
    const details = { ...about, listed: false, locked: false };
    return this.addNew(details, () => world, world.seed, world.tick);
  }

  /** Wakes nothing. */
  async accessTo(id: string): Promise<Access> {
    return this.entries.get(id)?.session?.access ?? storedAccess(this.store, this.serverKey, id);
  }

  /** Like `open`, however long it takes. */
  async wake(id: string): Promise<Session> {
    if (!couldBeId(id)) throw noSuchWorld();
    const entry =
      this.entries.get(id) ??
      this.add(id, (around) =>
        id === COMMONS_ID ? loadOrMakeCommons(around, this.commons) : openSaved(id, around),
      );
    entry.usedAtMs = this.services.scheduler.now();
    const session = await entry.opening;
    if (!session.term.isCertain) throw new RunsElsewhere(id);
    return session;
  }

  async open(id: string): Promise<Session> {
    const patience = new AbortController();
    const opened = await Promise.race([
      this.wake(id),
      sleep(PATIENCE_MS, undefined, { signal: patience.signal }),
    ]).finally(() => patience.abort());
    if (!opened) throw new Refusal('This world is still warming up. Try again in a moment.', 503);
    return opened;
  }

  async delete(id: string): Promise<void> {
    if (id === COMMONS_ID) throw new Refusal('The commons cannot be deleted.', 403);
    // Only the process that has it can tell its players, and knows its newest links.
    await this.leases?.refuseIfElsewhere(id);
    const entry = this.entries.get(id);
    // Both start before anything else can run, so that nothing wakes the world in between.
    await Promise.all([
      this.store.database.call('remove', id),
      entry && this.drop(entry, 'The host has deleted this world.'),
    ]);
  }

  /** Closes a world that is no longer in the store. */
  async forget(id: string, reason: string): Promise<void> {
    const entry = this.entries.get(id);
    if (entry) await this.drop(entry, reason);
  }

  /** Saves what is due, and unloads the worlds that nobody is using. Call it several times a second. */
  tend(nowMs = this.services.scheduler.now()): void {
    for (const entry of this.entries.values()) {
      const { id, session } = entry;
      const isLost = session?.term.hasEnded || session?.saver?.isShutOut;
      if (isLost) void this.drop(entry);
      if (!session || isLost) continue;
      if (id === COMMONS_ID || session.players > 0 || session.seeking) entry.usedAtMs = nowMs;
      if (nowMs - entry.usedAtMs >= UNLOAD_AFTER_MS && !session.saver?.warning) {
        entry.unloading ??= this.unload(entry, session).finally(() => (entry.unloading = undefined));
      }
      session.timeline.budgetBytes = timelineBudgetBytes(this.entries.size);
      session.saver?.saveIfDue();
    }
  }

  /** Deletes the worlds that nobody ever edited, once they have gone unvisited for long enough. */
  async expire(now = Date.now()): Promise<void> {
    const since = now - LIMITS.uneditedWorldDays * 24 * 3_600_000;
    for (const id of await this.store.database.call('uneditedSince', since)) {
      if (!this.entries.has(id)) await this.store.database.call('removeIfUnedited', id);
    }
  }

  /** Resolves to whether everything was saved. */
  async closeAll(): Promise<boolean> {
    this.isClosed = true;
    // Side by side, so that no client that is slow to leave holds up a save.
    const outcomes = await Promise.allSettled(
      [...this.entries.values()].flatMap((entry) => [
        this.close(entry),
        Promise.resolve(entry.session?.saver?.settle()).finally(() => this.leases?.release(entry.id)),
      ]),
    );
    return outcomes.every(({ status }) => status === 'fulfilled');
  }

  private addNew(details: Details, make: () => World, seed: number, opensAtTick: number): NewWorld {
    const id = newId();
    const access = new Access(this.serverKey, id);
    const plan = { id, details, access, opensAtTick };
    let noteStored!: () => void;
    const { opening } = this.add(id, async (around) => {
      const game = await storeNew(plan, make, around);
      noteStored();
      return openNew(plan, game, around);
    });
    const stored = new Promise<unknown>((resolve, reject) => {
      noteStored = () => resolve(undefined);
      opening.catch(reject);
    });
    // Whoever awaits only `opening` hears of a failure there.
    stored.catch(() => {});
    return { id, seed, access, stored, opening };
  }

  private add(id: string, open: (around: Surroundings) => Promise<Session>): Entry {
    const { services, store, serverKey, leases } = this;
    if (this.isClosed) throw leases ? new RunsElsewhere(id) : new Refusal('The server is stopping.', 503);
    const [abort, openWorlds] = [new AbortController(), this.entries.size];
    const claimAndOpen = async (): Promise<Session> => {
      const term = (await leases?.claim(id)) ?? UNCONTESTED;
      abort.signal.throwIfAborted();
      if (id !== COMMONS_ID) checkRoomForAWorld(openWorlds, services.scheduler);
      const session = await open({ services, store, serverKey, term, signal: abort.signal });
      if (abort.signal.aborted) await session.close();
      abort.signal.throwIfAborted();
      entry.usedAtMs = services.scheduler.now();
      return (entry.session = session);
    };
    const entry: Entry = { id, abort, opening: claimAndOpen(), usedAtMs: services.scheduler.now() };
    this.entries.set(id, entry);
    entry.opening.catch((error: unknown) => {
      if (abort.signal.aborted) return;
      void this.drop(entry);
      const isRoutine = error instanceof Refusal && ROUTINE_STATUSES.includes(error.status);
      if (!isRoutine) services.log.error({ err: error, world: id }, 'A world failed to open.');
    });
    return entry;
  }

  /** The world stays open while it is saved, and stays loaded if anyone came meanwhile or the save failed. */
  private async unload(entry: Entry, { saver }: Session): Promise<void> {
    const { usedAtMs } = entry;
    await saver?.settle().catch(() => {});
    if (entry.usedAtMs === usedAtMs && saver?.isSettled && !entry.abort.signal.aborted)
      await this.drop(entry);
  }

  /** The lease goes at once, so that it cannot take with it the claim of whoever next wakes the world here. */
  private drop(entry: Entry, reason?: string): Promise<void> {
    this.leases?.release(entry.id);
    return this.close(entry, reason);
  }

  private async close({ id, abort, session }: Entry, reason?: string): Promise<void> {
    this.entries.delete(id);
    abort.abort(new Refusal(reason ?? 'The server is stopping.', 503));
    await session?.close(reason);
  }
}

/** Knowing a world's id lets one watch it, so it must not be guessable. */
function newId(): string {
  return randomBytes(ID_BYTES).toString('hex');
}
