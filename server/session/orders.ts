// How the operator's commands reach a running world: through the database, so in any process.
import type { Worlds } from './worlds.ts';

/** Brings every open world into line with its orders, and closes those that have been deleted. */
export async function followOrders(worlds: Worlds): Promise<void> {
  const { sessions } = worlds;
  const ids = sessions.map(({ id }) => id);
  const ordersById = await worlds.store.database.call('ordersFor', ids);
  for (const session of sessions) {
    const orders = ordersById.get(session.id);
    if (orders) session.obey(orders);
    else void worlds.forget(session.id, "The server's operator has deleted this world.");
  }
}
