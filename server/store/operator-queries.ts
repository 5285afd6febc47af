import type { Kysely } from 'kysely';
import { COMMONS_ID } from '../../shared/api.ts';
import type { Tables } from './tables.ts';

/** How often a server reads the orders for its open worlds. */
export const ORDERS_EVERY_MS = 500;

/** What the operator has decided about a world. It has a table of its own, which no save writes to. */
export interface Orders {
  unlisted: boolean;
  /** Host links of earlier generations no longer work. */
  hostGeneration: number;
}

export interface OperatorQueries {
  /** By id. A world that has been deleted is left out. */
  ordersFor(ids: string[]): Promise<Map<string, Orders>>;
  /** Deletes every world but the commons that was last used before this time. Those `inUse` count as used now. */
  removeUnusedSince(time: number, inUse: string[]): Promise<number>;
}

export function operatorQueries(db: Kysely<Tables>): OperatorQueries {
  return {
    async ordersFor(ids) {
      if (ids.length === 0) return new Map();
      const rows = await db
        .selectFrom('worlds')
        .leftJoin('orders', 'orders.world_id', 'worlds.id')
        .select(['id', 'unlisted', 'host_generation'])
        .where('id', 'in', ids)
        .execute();
      return new Map(
        rows.map((row) => [
          row.id,
          { unlisted: row.unlisted === 1, hostGeneration: Number(row.host_generation) },
        ]),
      );
    },

    async removeUnusedSince(time, inUse) {
      // A paused world writes nothing, so another process could not tell that it is in use.
      for (const id of inUse)
        await db.updateTable('worlds').set({ used_at: Date.now() }).where('id', '=', id).execute();
      const unused = db.deleteFrom('worlds').where('used_at', '<', time).where('id', '!=', COMMONS_ID);
      return Number((await unused.executeTakeFirstOrThrow()).numDeletedRows);
    },
  };
}
