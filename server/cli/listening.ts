import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Refusal } from '../../shared/refusal.ts';
import type { Worlds } from '../session/worlds.ts';
import { localAddress } from './addresses.ts';

interface Place {
  host: string;
  port: number;
}

export interface RunningMetrics {
  url: string;
  close(): void;
}

/** `flags` are those that a refusal tells the operator to change. */
export async function listen(
  server: Server,
  { host, port }: Place,
  flags: Record<keyof Place, string>,
): Promise<void> {
  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    if (code === 'EADDRINUSE')
      throw new Refusal(
        `Port ${port} is in use: stop what is using it, or choose another with ${flags.port}.`,
      );
    if (code === 'EACCES')
      throw new Refusal(
        `Port ${port} needs more rights than you have: choose one above 1023 with ${flags.port}.`,
      );
    throw new Refusal(
      `Cannot listen on ${host} (${code}): give ${flags.host} one of this machine's addresses, or 0.0.0.0 for all.`,
    );
  });
}

export async function startMetrics(
  worlds: Worlds,
  game: Server,
  place: Place,
  allowedHosts: readonly string[],
): Promise<RunningMetrics> {
  // Loaded only now, so that a server without metrics pays nothing for them.
  const { Metrics } = await import('../http/metrics.ts');
  const metrics = (worlds.services.meter = new Metrics(worlds, game));
  const server = metrics.createServer([place.host, ...allowedHosts]);
  await listen(server, place, { host: '--metrics', port: '--metrics' });
  return {
    url: `${localAddress(server.address() as AddressInfo)}metrics`,
    close: () => server.close().closeAllConnections(),
  };
}
