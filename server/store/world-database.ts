import { randomBytes } from 'node:crypto';
import type { Kysely, Transaction } from 'kysely';
import { Refusal } from '../../shared/refusal.ts';
import { KEY_BYTES } from './data-folder.ts';
import { pack } from './save-format.ts';
import type { Tables } from './tables.ts';

export const SERVER_KEY_NAME = 'server key';
/** Of a write from a process that does not hold the world's lease. */
export const SHUT_OUT_STATUS = 503;

const SLOTS = [0, 1];
/** The rest of the disk budget is room for the worlds that exist to grow in. */
const BUDGET_SHARE_FOR_NEW_WORLDS = 0.5;

export interface Packed {
  /** Only grows, even across a rewind. */
  sequence: number;
  bytes: Uint8Array;
}

export interface NewSnapshot extends Packed {
  /** What a listing shows of the world while it is unloaded. */
  preview: unknown;
  /** The stored past does not lead to it, as after a rewind, and is dropped. */
  startsAfresh: boolean;
}

/** What has changed in a world. All of it is stored, or none. */
export interface Changes {
  settings: unknown;
  listed: boolean;
  /** Once it has been, the world never expires. */
  edited: boolean;
  /** By number. With no person, that one is forgotten. */
  people: { number: number; person?: unknown }[];
  log?: { sequence: number; entry: unknown };
  snapshot?: NewSnapshot;
}

export interface Summary {
  id: string;
  settings: unknown;
  preview: unknown;
}

export interface StoredWorld {
  settings: unknown;
  people: unknown[];
  /** The newest first. */
  snapshots: Packed[];
  /** The oldest first. */
  log: Packed[];
}

/** Every query about worlds, in SQL that is not particular to one database. What it holds is opaque to it. */
export class WorldDatabase {
  constructor(
    private readonly db: Kysely<Tables>,
    private readonly budgetBytes: number,
  ) {}

  async create(id: string, changes: Changes & { snapshot: NewSnapshot }, term?: number): Promise<void> {
    const { used } = await this.db
      .selectFrom('snapshots')
      .select(({ fn }) => fn.sum('size').as('used'))
      .executeTakeFirstOrThrow();
    const wanted = SLOTS.length * changes.snapshot.bytes.length;
    if (Number(used) + wanted > BUDGET_SHARE_FOR_NEW_WORLDS * this.budgetBytes) {
      const megabytes = Math.round(this.budgetBytes / 2 ** 20);
      throw new Refusal(`This server's disk budget of ${megabytes} MB has no room for another world.`, 429);
    }
    await this.change(id, (transaction) => store(transaction, id, changes), { isNew: true, term });
  }

  write(id: string, changes: Changes, term?: number): Promise<void> {
    return this.change(id, (transaction) => store(transaction, id, changes), { term });
  }

  remove(id: string): Promise<void> {
    return this.change(id, (transaction) => transaction.deleteFrom('worlds').where('id', '=', id).execute());
  }

  /** It looks again, since the world may have been edited or woken since `uneditedSince` named it. */
  async removeIfUnedited(id: string): Promise<void> {
    const unedited = this.db.deleteFrom('worlds').where('id', '=', id).where('edited', '=', 0);
    await unedited.where('id', 'not in', this.db.selectFrom('leases').select('world_id')).execute();
  }

  /** Frees an id, and keeps what was under it, unlisted, under another. */
  setAside(id: string, newId: string, term?: number): Promise<void> {
    return this.change(
      id,
      (transaction) =>
        transaction.updateTable('worlds').set({ id: newId, listed: 0 }).where('id', '=', id).execute(),
      { term },
    );
  }

  read(id: string): Promise<StoredWorld> {
    const oneMoment = this.db.transaction().setIsolationLevel('repeatable read');
    return oneMoment.execute(async (transaction) => {
      const world = await transaction
        .selectFrom('worlds')
        .select('settings')
        .where('id', '=', id)
        .executeTakeFirst();
      if (!world) throw noSuchWorld();
      const people = await transaction
        .selectFrom('people')
        .select('person')
        .where('world_id', '=', id)
        .execute();
      const packedIn = async (table: 'snapshots' | 'log', order: 'asc' | 'desc'): Promise<Packed[]> => {
        const query = transaction.selectFrom(table).select(['sequence', 'bytes']).where('world_id', '=', id);
        const rows = await query.execute();
        const packed = rows.map((row) => ({
          sequence: Number(row.sequence),
          bytes: new Uint8Array(row.bytes),
        }));
        // Sorted here, since a database would copy the blobs to do it.
        return packed.sort((a, b) => (order === 'asc' ? a.sequence - b.sequence : b.sequence - a.sequence));
      };
      return {
        settings: JSON.parse(world.settings),
        people: people.map(({ person }) => JSON.parse(person)),
        snapshots: await packedIn('snapshots', 'desc'),
        log: await packedIn('log', 'asc'),
      };
    });
  }

  /** Those of `ids` that exist, or with none the listed worlds; the most recently used first. */
  async summaries(most: number, ids?: string[]): Promise<Summary[]> {
    const worlds = this.db.selectFrom('worlds').select(['id', 'settings', 'preview']);
    const unlisted = this.db.selectFrom('orders').select('world_id').where('unlisted', '=', 1);
    const chosen = ids
      ? worlds.where('id', 'in', ['', ...ids.filter(couldBeId)])
      : worlds.where('listed', '=', 1).where('id', 'not in', unlisted);
    const rows = await chosen.orderBy('used_at', 'desc').limit(most).execute();
    return rows.map((row) => ({
      ...row,
      settings: JSON.parse(row.settings),
      preview: JSON.parse(row.preview),
    }));
  }

  /** The ids of the worlds that nobody has ever edited, and that were last used before this time. */
  async uneditedSince(time: number): Promise<string[]> {
    const worlds = this.db.selectFrom('worlds').select('id');
    const rows = await worlds.where('edited', '=', 0).where('used_at', '<', time).execute();
    return rows.map(({ id }) => id);
  }

  /** The key of all the processes that share this database. The first to ask makes it. */
  async serverKey(): Promise<Uint8Array> {
    const fresh = { name: SERVER_KEY_NAME, value: randomBytes(KEY_BYTES).toString('hex') };
    await this.db
      .insertInto('secrets')
      .values(fresh)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const stored = this.db.selectFrom('secrets').select('value').where('name', '=', fresh.name);
    return Buffer.from((await stored.executeTakeFirstOrThrow()).value, 'hex');
  }

  /**
   * A world's writes go through here. It first claims the world's row, which holds off other writers until the
   * transaction ends. A world that is no longer there to claim is not written to, and nor is one whose lease is
   * no longer the writer's `term`'s.
   */
  private async change(
    id: string,
    work: (transaction: Transaction<Tables>) => Promise<unknown>,
    { isNew, term }: { isNew?: boolean; term?: number } = {},
  ): Promise<void> {
    await this.db.transaction().execute(async (transaction) => {
      if (term !== undefined) await holdLease(transaction, id, term);
      const claim = { used_at: Date.now() };
      const blank = { id, listed: 0, edited: 0, settings: '{}', preview: '{}' };
      const query = isNew
        ? transaction.insertInto('worlds').values({ ...blank, ...claim })
        : transaction.updateTable('worlds').set(claim).where('id', '=', id);
      const { numAffectedRows } = await transaction.executeQuery(query.compile());
      if (!numAffectedRows) throw noSuchWorld();
      await work(transaction);
    });
  }
}

export function noSuchWorld(): Refusal {
  return new Refusal('There is no such world. Its link may be mistyped, or it was deleted.', 404);
}

/** PostgreSQL fails on some text, such as a NUL, that a mistyped link can hold. */
export function couldBeId(text: string): boolean {
  return /^[\w-]{1,64}$/.test(text);
}

/** The lease's row stays locked until the commit, so the world cannot change hands in the middle of a write. */
async function holdLease(transaction: Transaction<Tables>, id: string, term: number): Promise<void> {
  const lease = transaction
    .selectFrom('leases')
    .selectAll()
    .where('world_id', '=', id)
    .where('term', '=', term);
  if (!(await lease.forShare().executeTakeFirst()))
    throw new Refusal('This world has moved to another server.', SHUT_OUT_STATUS);
}

async function store(transaction: Transaction<Tables>, id: string, changes: Changes): Promise<void> {
  const { settings, listed, edited, people, log, snapshot } = changes;
  await transaction
    .updateTable('worlds')
    .set({
      settings: JSON.stringify(settings),
      listed: Number(listed),
      ...(edited && { edited: 1 }),
      ...(snapshot && { preview: JSON.stringify(snapshot.preview) }),
    })
    .where('id', '=', id)
    .execute();
  for (const { number, person } of people) {
    await transaction.deleteFrom('people').where('world_id', '=', id).where('number', '=', number).execute();
    if (!person) continue;
    const row = { world_id: id, number, person: JSON.stringify(person) };
    await transaction.insertInto('people').values(row).execute();
  }
  if (snapshot) await storeSnapshot(transaction, id, snapshot);
  if (log) {
    const row = { world_id: id, sequence: log.sequence, bytes: pack(log.entry) };
    await transaction.insertInto('log').values(row).execute();
  }
}

/** It takes the older one's slot. One that starts afresh takes both, so that there is always one to fall back on. */
async function storeSnapshot(
  transaction: Transaction<Tables>,
  id: string,
  snapshot: NewSnapshot,
): Promise<void> {
  const { sequence, bytes, startsAfresh } = snapshot;
  const stored = transaction.selectFrom('snapshots').select(['slot', 'sequence']).where('world_id', '=', id);
  const kept = startsAfresh ? undefined : await stored.orderBy('sequence', 'desc').executeTakeFirst();
  const log = transaction.deleteFrom('log').where('world_id', '=', id);
  await (kept ? log.where('sequence', '<=', kept.sequence) : log).execute();
  for (const slot of SLOTS.filter((other) => !kept || other !== Number(kept.slot))) {
    await transaction.deleteFrom('snapshots').where('world_id', '=', id).where('slot', '=', slot).execute();
    const row = { world_id: id, slot, sequence, size: bytes.length, bytes };
    await transaction.insertInto('snapshots').values(row).execute();
  }
}
