import { isIP } from 'node:net';

/**
 * The reason to refuse a request, if there is one. A foreign `Origin` means that some other site's page is
 * driving a player's browser. An unknown `Host` name may be such a site, pointed at this machine by DNS rebinding.
 */
export function objectionTo(
  allowedHosts: readonly string[],
  host?: string,
  origin?: string,
): string | undefined {
  const own = URL.parse(`http://${host ?? ''}`);
  const name = own?.hostname.replace(/^\[|\]$/g, '');
  if (!own || !name || !(isIP(name) || name === 'localhost' || allowedHosts.includes(name))) {
    return 'This server does not answer to that host name. Its operator can add it with --allow-host.';
  }
  if (origin === undefined) return undefined;
  const page = URL.parse(origin);
  if (!page || page.host !== URL.parse(`${page.protocol}//${host}`)?.host) {
    return 'Requests from other sites are refused.';
  }
  return undefined;
}
