import { once } from 'node:events';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { destination, pino } from 'pino';
import { COMMONS_ID } from '../../shared/api.ts';
import { withoutSecrets } from '../store/service-urls.ts';
import { checkClusterOptions, type HostingOptions } from './hosting-options.ts';
import { startServer, type RunningServer } from './server.ts';

/** `disconnect` comes when a parent that forked us, such as the load test, has gone. */
const REASONS_TO_STOP = ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'];
const MOST_UNWRITTEN_LOG_BYTES = 1024 * 1024;

export interface ServeOptions extends HostingOptions {
  host: string;
  port: number;
  data: string;
  database?: string;
  allowHost: string[];
}

/** Runs the server until it is told to stop. */
export async function serve({ host, port, allowHost, ...options }: ServeOptions): Promise<void> {
  checkClusterOptions(options);
  // Worlds live in typed arrays, so the heap is small, and V8 would stop for a full collection in most seconds.
  setFlagsFromString('--heap-growing-percent=300');
  const output = destination({ dest: process.stderr.fd, sync: true, maxLength: MOST_UNWRITTEN_LOG_BYTES });
  // The log may be on the disk that is full, which must not end the game.
  const log = pino(output.on('error', () => {}));
  const publicHost = options.publicAddress ? [new URL(`http://${options.publicAddress}`).hostname] : [];
  const allowedHosts = [host, ...publicHost, ...allowHost].map((name) => name.toLowerCase());
  const data = resolve(options.data);

  const stop = new AbortController();
  const stopped = once(stop.signal, 'abort');
  // Not `once`: under npm, one Ctrl+C arrives twice, and the second must not cut the saving short.
  for (const reason of REASONS_TO_STOP) process.on(reason, () => stop.abort());

  try {
    const server = await startServer({
      ...options,
      host,
      port,
      allowedHosts,
      log,
      data,
      signal: stop.signal,
    });
    await announce(server, options.database ? withoutSecrets(options.database) : data);
    await stopped;
    if (!(await server.close())) {
      log.error('The latest changes to some worlds could not be saved.');
      process.exitCode = 1;
    }
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
  }
  process.exit();
}

async function announce(
  { url, reachableAt, metricsUrl, worlds }: RunningServer,
  data: string,
): Promise<void> {
  console.log(`Antmosphere is running at ${url}`);
  for (const address of reachableAt) console.log(`Others can join at ${address}`);
  if (reachableAt.length === 0)
    console.log('Only this machine can join. To invite others, add --host 0.0.0.0');
  console.log(`Worlds are kept in ${data}`);
  if (metricsUrl) console.log(`Metrics are at ${metricsUrl}`);
  // Anywhere but a terminal, the host's token would end up in a log.
  if (process.stdout.isTTY) {
    console.log(`Host the commons at ${url}${(await worlds.accessTo(COMMONS_ID)).linkFor('host')}`);
  }
  process.send?.(url);
}
