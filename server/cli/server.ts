// The one place where the server is put together.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Server as ColyseusServer } from 'colyseus';
import type { Logger } from 'pino';
import { COMMONS_ID } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { createApp } from '../http/app.ts';
import { objectionTo } from '../http/origins.ts';
import { attachColyseus } from '../room/game-server.ts';
import { Matchmaker } from '../room/matchmaker.ts';
import { loadBuiltIn } from '../scenario/built-in.ts';
import type { Scenario } from '../scenario/parse.ts';
import { InviteCodes } from '../session/invite-codes.ts';
import { Scheduler } from '../session/scheduler.ts';
import { Worlds } from '../session/worlds.ts';
import { localAddress, reachableAddresses } from './addresses.ts';

const COMMONS_SEED = 1;

export interface ServerOptions {
  host: string;
  port: number;
  allowedHosts: readonly string[];
  log: Logger;
  commons?: Scenario;
}

export interface RunningServer {
  url: string;
  reachableAt: string[];
  worlds: Worlds;
  colyseus: ColyseusServer;
  close(): Promise<void>;
}

/** Resolves once the commons is ready to join. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, allowedHosts, log, commons = loadBuiltIn(COMMONS_ID) } = options;
  const scheduler = new Scheduler();
  const worlds = new Worlds({ scheduler, inviteCodes: new InviteCodes(), log }, randomBytes(32));
  const matchmaker = new Matchmaker(worlds);

  const http = createServer();
  const address = (): AddressInfo => http.address() as AddressInfo;
  const colyseus = await attachColyseus(http, log, (name, origin) => objectionTo(allowedHosts, name, origin));
  const app = createApp({
    worlds,
    allowedHosts,
    reachableAddresses: () => reachableAddresses(address()),
    reserveSeat: (worldId, joinOptions) => matchmaker.reserveSeat(worldId, joinOptions),
  });
  http.on('request', app);

  async function close(): Promise<void> {
    scheduler.stop();
    await worlds.closeAll();
    await colyseus.gracefullyShutdown(false);
    http.closeAllConnections();
  }

  await once(http.listen(port, host), 'listening').catch(async (error: NodeJS.ErrnoException) => {
    await close();
    throw new Refusal(whyNotListening(error, host, port));
  });
  scheduler.start();
  await worlds.create(commons, COMMONS_SEED, COMMONS_ID).opening;
  return {
    url: localAddress(address()),
    reachableAt: reachableAddresses(address()),
    worlds,
    colyseus,
    close,
  };
}

function whyNotListening({ code }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === 'EADDRINUSE')
    return `Port ${port} is in use: stop what is using it, or choose another with --port.`;
  if (code === 'EACCES')
    return `Port ${port} needs more rights than you have: choose one above 1023 with --port.`;
  return `Cannot listen on ${host} (${code}): give --host one of this machine's addresses, or 0.0.0.0 for all.`;
}
