import { effect } from '@preact/signals';
import { parseLink, type Links } from '../../shared/api.ts';
import type { Role } from '../../shared/people.ts';
import type { LiveWorld } from '../model/live-world.ts';
import { keep, noteVisit, recall } from '../model/memory.ts';
import { Connection } from './connection.ts';

export function tokenIn(link?: string): string | undefined {
  return link ? parseLink(new URL(link, location.href)).token : undefined;
}

/** A connection to the world that the address names, with the link's token or else the one kept from before. */
export function connectionFromAddress(): Connection {
  const { worldId, token } = parseLink(new URL(location.href));
  // A link to this same world changes only the fragment, which loads nothing by itself.
  addEventListener('hashchange', () => tokenIn(location.href) && location.reload());
  return new Connection(worldId, token ?? recall(`world.${worldId}`)?.pass?.token);
}

/** Keeps this player's name, colour and token for the next visit. */
export async function rememberMembership(connection: Connection, world: LiveWorld): Promise<void> {
  const profile = world.watch(() => world.me && { name: world.me.name, colour: world.me.colour });
  effect(() => {
    if (profile.value) keep('profile', profile.value);
  });

  const arrival = recall('arrival', 'sessionStorage');
  if (arrival) connection.inbox.say(arrival, 'note');
  keep('arrival', undefined, 'sessionStorage');

  const { worldId, token } = connection;
  const links = await connection.query('links', {});
  if (!links) return;
  const role = token && roleGivenBy(token, links);
  if (!role && token === recall(`world.${worldId}`)?.pass?.token) keep(`world.${worldId}`);
  noteVisit(worldId, role ? { token, role } : undefined);
  // Whoever copies the address bar, or sees it on a projector, gets no more than a link to watch.
  history.replaceState(null, '', location.pathname + location.search);
}

/** After the host's link has been replaced, this browser comes back with the new one. */
export function adoptHostLink(connection: Connection, links: Links): void {
  connection.token = tokenIn(links.host)!;
  noteVisit(connection.worldId, { token: connection.token, role: 'host' });
}

function roleGivenBy(token: string, links: Links): Role | undefined {
  if (token === tokenIn(links.host)) return 'host';
  return token === tokenIn(links.build) ? 'builder' : undefined;
}
