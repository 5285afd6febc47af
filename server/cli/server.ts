// The one place where the server is put together.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Server as ColyseusServer } from 'colyseus';
import type { Logger } from 'pino';
import { FEATURES, type Feature } from '../../shared/features.ts';
import { LIMITS } from '../../shared/limits.ts';
import { createApp } from '../http/app.ts';
import { Forwarding } from '../http/forwarding.ts';
import { LoadtestPass } from '../http/loadtest-pass.ts';
import { objectionTo } from '../http/origins.ts';
import { ScenarioReader } from '../http/scenario-reader.ts';
import { attachColyseus } from '../room/game-server.ts';
import { Matchmaker } from '../room/matchmaker.ts';
import { connectRedis } from '../room/redis.ts';
import type { Scenario } from '../scenario/parse.ts';
import { InviteCodes } from '../session/invite-codes.ts';
import { Scheduler } from '../session/scheduler.ts';
import { Worlds } from '../session/worlds.ts';
import { openStorage } from '../store/storage.ts';
import { localAddress, reachableAddresses } from './addresses.ts';
import { openCommons } from './commons.ts';
import type { HostingOptions } from './hosting-options.ts';
import { listen, startMetrics, type RunningMetrics } from './listening.ts';
import { startRoutines } from './routines.ts';

/** An edit is stored within this long, and the time that a write takes. */
const TEND_EVERY_MS = 200;

export interface ServerOptions extends HostingOptions {
  host: string;
  port: number;
  allowedHosts: readonly string[];
  log: Logger;
  /** The folder in which worlds are kept. */
  data: string;
  /** PostgreSQL's URL, in place of the folder. */
  database?: string;
  diskBytes?: number;
  /** What the commons is made from, if there is none yet. */
  commons?: Scenario;
  /** Gives up starting, having saved whatever was played meanwhile. */
  signal?: AbortSignal;
}

export interface RunningServer {
  url: string;
  reachableAt: string[];
  metricsUrl?: string;
  worlds: Worlds;
  colyseus: ColyseusServer;
  /** Resolves to whether everything was saved. */
  close(): Promise<boolean>;
}

/** Resolves once the commons is ready to join. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, allowedHosts, log, data, diskBytes = LIMITS.diskMegabytes * 2 ** 20, signal } = options;
  const { publicUrl, publicAddress, trustProxy, retentionDays } = options;
  const loadtestPass = new LoadtestPass(options.loadtestKey);
  const turnedOff = (Object.keys(FEATURES) as Feature[]).filter((feature) => options[feature] === false);
  const cluster = options.redis ? { ...(await connectRedis(options.redis, log)), publicAddress } : undefined;
  const storage = await openStorage({ data, database: options.database, budgetBytes: diskBytes, log });
  const { store, serverKey, leases } = storage;
  const scheduler = new Scheduler();
  const worlds = new Worlds(
    { scheduler, inviteCodes: new InviteCodes(store, serverKey), log, turnedOff },
    storage,
    options.commons,
  );
  const matchmaker = new Matchmaker(worlds);
  const scenarioReader = new ScenarioReader();
  let hasStarted = false;
  let stopRoutines = (): void => {};

  const http = createServer();
  let address: AddressInfo;
  const reachableAt = (): string[] => (publicUrl ? [publicUrl.href] : reachableAddresses(address));
  const names = { allowedHosts, publicUrl };
  const colyseus = await attachColyseus(
    http,
    log,
    (name, origin) => objectionTo(names, { host: name, origin }),
    cluster,
  );
  const app = createApp({
    worlds,
    scenarioReader,
    ...names,
    trustProxy,
    loadtestPass,
    retentionDays,
    forwarding: leases && new Forwarding(leases, serverKey),
    ailment() {
      if (!hasStarted) return 'The commons is warming up.';
      return leases && !leases.term.isCertain ? 'This server has lost touch with its database.' : undefined;
    },
    reachableAddresses: reachableAt,
    headCounts: () => matchmaker.headCounts(),
    reserveSeat: (worldId, joinOptions) => matchmaker.reserveSeat(worldId, joinOptions),
  });
  http.on('request', app);

  const tending = setInterval(() => worlds.tend(), TEND_EVERY_MS);
  let metrics: RunningMetrics | undefined;

  async function close(): Promise<boolean> {
    // First, so that a proxy turns to the other processes.
    http.close();
    stopRoutines();
    metrics?.close();
    scheduler.stop();
    clearInterval(tending);
    const isSaved = await worlds.closeAll();
    await colyseus.gracefullyShutdown(false);
    http.closeAllConnections();
    await Promise.all([storage.close(), scenarioReader.stop()]);
    return isSaved;
  }

  try {
    if (options.metrics) metrics = await startMetrics(worlds, http, options.metrics, allowedHosts);
    await listen(http, { host, port }, { host: '--host', port: '--port' });
    address = http.address() as AddressInfo;
    await leases?.join({ address: reachableAddresses(address)[0] ?? localAddress(address), publicAddress });
    scheduler.start();
    signal?.throwIfAborted();
    await Promise.race([openCommons(worlds), ...(signal ? [once(signal, 'abort')] : [])]);
    signal?.throwIfAborted();
  } catch (error) {
    await close();
    throw error;
  }
  hasStarted = true;
  stopRoutines = startRoutines(worlds, options);
  return {
    url: localAddress(address),
    reachableAt: reachableAt(),
    metricsUrl: metrics?.url,
    worlds,
    colyseus,
    close,
  };
}
