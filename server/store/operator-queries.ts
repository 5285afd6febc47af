import type { Kysely } from 'kysely';
import { COMMONS_ID } from '../../shared/api.ts';
import type { Tables } from './tables.ts';
import { noSuchWorld, type Summary } from './world-database.ts';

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

export async function giveOrders(
  db: Kysely<Tables>,
  id: string,
  orders: Partial<Omit<Tables['orders'], 'world_id'>>,
): Promise<void> {
  if (!(await operatorQueries(db).ordersFor([id])).has(id)) throw noSuchWorld();
  await db
    .insertInto('orders')
    .values({ world_id: id, unlisted: 0, host_generation: 0, ...orders })
    .onConflict((conflict) => conflict.column('world_id').doUpdateSet(orders))
    .execute();
}

export interface InventoryRow extends Summary {
  listed: boolean;
  unlisted: boolean;
  edited: boolean;
  usedAt: number;
  snapshotBytes: number;
}

/** Every world, the most recently used first. */
export async function inventoryOf(db: Kysely<Tables>): Promise<InventoryRow[]> {
  const rows = await db
    .selectFrom('worlds')
    .leftJoin('orders', 'orders.world_id', 'worlds.id')
    .select(['id', 'settings', 'preview', 'listed', 'unlisted', 'edited', 'used_at'])
    .select((world) =>
      world
        .selectFrom('snapshots')
        .select(({ fn }) => fn.sum('size').as('size'))
        .whereRef('snapshots.world_id', '=', 'worlds.id')
        .as('size'),
    )
    .orderBy('used_at', 'desc')
    .execute();
  return rows.map((row) => ({
    id: row.id,
    settings: JSON.parse(row.settings),
    preview: JSON.parse(row.preview),
    listed: row.listed === 1,
    unlisted: row.unlisted === 1,
    edited: row.edited === 1,
    usedAt: row.used_at,
    snapshotBytes: Number(row.size),
  }));
}
