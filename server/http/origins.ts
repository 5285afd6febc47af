import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';

/** The names by which this server is known. */
export interface Names {
  allowedHosts: readonly string[];
  /** Where players find the game, if a proxy stands before it. It ends in a slash. */
  publicUrl?: URL;
}

/**
 * The reason to refuse a request, if there is one. A foreign `Origin` means that some other site's page is
 * driving a player's browser. An unknown `Host` name may be such a site, pointed at this machine by DNS rebinding.
 */
export function objectionTo(
  { allowedHosts, publicUrl }: Names,
  { host, origin }: Pick<IncomingHttpHeaders, 'host' | 'origin'>,
): string | undefined {
  const name = URL.parse(`http://${host ?? ''}`)?.hostname.replace(/^\[|\]$/g, '');
  if (!name || !(isIP(name) || ['localhost', publicUrl?.hostname, ...allowedHosts].includes(name))) {
    return 'This server does not answer to that host name. Its operator can add it with --allow-host.';
  }
  // A proxy may have put its own idea of the host in the request.
  if (origin === undefined || origin === publicUrl?.origin) return undefined;
  const page = URL.parse(origin);
  if (!page || page.host !== URL.parse(`${page.protocol}//${host}`)?.host) {
    return 'Requests from other sites are refused.';
  }
  return undefined;
}
