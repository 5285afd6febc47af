import { destination, pino } from 'pino';
import { COMMONS_ID } from '../../shared/api.ts';
import { startServer } from './server.ts';

export interface ServeOptions {
  host: string;
  port: number;
  data?: string;
  allowHost: string[];
}

/** Runs the server until it is told to stop. */
export async function serve({ host, port, allowHost }: ServeOptions): Promise<void> {
  const log = pino(destination({ dest: process.stderr.fd, sync: true }));
  const allowedHosts = [host, ...allowHost].map((name) => name.toLowerCase());
  const server = await startServer({ host, port, allowedHosts, log });

  const stop = (): void => void server.close().finally(() => process.exit());
  // `disconnect` comes when a parent that forked us, such as the load test, has gone.
  for (const signal of ['SIGINT', 'SIGTERM', 'disconnect']) process.once(signal, stop);

  console.log(`Antmosphere is running at ${server.url}`);
  for (const address of server.reachableAt) console.log(`Others can join at ${address}`);
  if (server.reachableAt.length === 0)
    console.log('Only this machine can join. To invite others, add --host 0.0.0.0');
  // Anywhere but a terminal, the host's token would end up in a log.
  if (process.stdout.isTTY) {
    console.log(`Host the commons at ${server.url}${server.worlds.accessTo(COMMONS_ID).linkFor('host')}`);
  }
  process.send?.(server.url);
}
