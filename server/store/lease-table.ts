// Who runs which world. PostgreSQL alone decides that, by its own clock.
import { sql, type Kysely } from 'kysely';
import type { Tables } from './tables.ts';

/** A process that has not been heard from for this long can be evicted, and so lose its worlds. */
export const LEASE_MS = 6000;

/** A number of our choosing, for an advisory lock. */
const JOINING_LOCK = 0x616e7402;
const NOW = sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`;

export interface Addresses {
  /** Where the other processes reach it. */
  address: string;
  /** Where players do. Without one, it runs alone. */
  publicAddress?: string;
}

export interface Peer {
  term: number;
  address: string;
}

/** A process's calls start with its id, and a world's with the world's, which keeps each in order and out of the way of the rest. */
export interface LeaseTable {
  /** Resolves to its new term, or to a living process that is in its way. */
  beginTerm(processId: string, addresses: Addresses): Promise<{ term: number } | { rival: Addresses }>;
  /** Resolves to the terms of all processes. Its own is missing if it has been evicted. */
  renewTerm(processId: string): Promise<{ term: number; hasExpired: boolean }[]>;
  /** Frees all its worlds. */
  endTerm(processId: string): Promise<void>;
  evictExpired(processId: string): Promise<void>;
  /** Resolves to whether the world is now this term's. */
  claim(worldId: string, term: number): Promise<boolean>;
  release(worldId: string, term: number): Promise<void>;
  holderOf(worldId: string): Promise<Peer | undefined>;
}

export function leaseTable(db: Kysely<Tables>): LeaseTable {
  const holderOf = (worldId: string): Promise<Peer | undefined> =>
    db
      .selectFrom('leases')
      .innerJoin('processes', 'processes.term', 'leases.term')
      .select(['processes.term', 'address'])
      .where('world_id', '=', worldId)
      .executeTakeFirst();

  return {
    beginTerm: (id, { address, publicAddress }) =>
      db.transaction().execute(async (transaction) => {
        await sql`select pg_advisory_xact_lock(${JOINING_LOCK})`.execute(transaction);
        const rivals = (await transaction.selectFrom('processes').selectAll().execute()).filter(
          (other) =>
            !publicAddress ||
            [null, publicAddress].includes(other.public_address) ||
            other.address === address,
        );
        const evicted = await evict(
          transaction,
          rivals.map(({ term }) => term),
        );
        const living = rivals.find(({ term }) => !evicted.includes(term));
        if (living)
          return { rival: { address: living.address, publicAddress: living.public_address ?? undefined } };
        return transaction
          .insertInto('processes')
          .values({ id, address, public_address: publicAddress, alive_until: sql`${NOW} + ${LEASE_MS}` })
          .returning('term')
          .executeTakeFirstOrThrow();
      }),

    async renewTerm(id) {
      const aliveUntil = sql<number>`${NOW} + ${LEASE_MS}`;
      await db.updateTable('processes').set({ alive_until: aliveUntil }).where('id', '=', id).execute();
      const hasExpired = sql<boolean>`alive_until < ${NOW}`.as('hasExpired');
      return db.selectFrom('processes').select(['term', hasExpired]).execute();
    },

    async endTerm(id) {
      await db.deleteFrom('processes').where('id', '=', id).execute();
    },

    async evictExpired() {
      await evict(db);
    },

    async claim(worldId, term) {
      await sql`insert into leases (world_id, term)
        select ${worldId}, term from processes where term = ${term} on conflict do nothing`.execute(db);
      return (await holderOf(worldId))?.term === term;
    },

    async release(worldId, term) {
      await db.deleteFrom('leases').where('world_id', '=', worldId).where('term', '=', term).execute();
    },

    holderOf,
  };
}

/** Ends the terms that have expired, of all or of these, and resolves to their numbers. */
async function evict(db: Kysely<Tables>, terms?: number[]): Promise<number[]> {
  const isDue = sql<boolean>`alive_until < ${NOW} and ${terms ? sql`term = any(${terms})` : true}`;
  // A frozen process may be in the middle of a write, whose locks would never end. So its connections go first.
  await sql`select pg_terminate_backend(pid) from pg_stat_activity where pid <> pg_backend_pid()
    and application_name in (select id from processes where ${isDue})`.execute(db);
  const rows = await db.deleteFrom('processes').where(isDue).returning('term').execute();
  return rows.map(({ term }) => term);
}
