import type { Server as HttpServer } from 'node:http';
import { Server, WebSocketTransport, type ServerOptions } from 'colyseus';
import type { Logger } from 'pino';
import { LIMITS } from '../../shared/limits.ts';
import { ROOM_NAME } from '../../shared/wire/state.ts';
import { WorldRoom } from './world-room.ts';

/** Half a minute of silence ends a connection. The default of 9 s would drop a client that merely stalled. */
const PINGS = { pingInterval: 5000, pingMaxRetries: 5 };

/** Puts Colyseus on the server's sockets, and only those. `objectionTo` gives the reason to refuse one, if any. */
export async function attachColyseus(
  http: HttpServer,
  log: Logger,
  objectionTo: (host?: string, origin?: string) => string | undefined,
  cluster?: Pick<ServerOptions, 'presence' | 'driver' | 'publicAddress'>,
): Promise<Server> {
  const transport = new WebSocketTransport({
    server: http,
    maxPayload: LIMITS.messageBytes,
    ...PINGS,
    verifyClient: ({ req }, answer) => {
      const objection = objectionTo(req.headers.host, req.headers.origin);
      answer(objection === undefined, 403, objection);
    },
  });
  // Colyseus logs each client's mistakes as errors; its own faults reach `onUncaughtException`.
  const quietly = (...details: unknown[]): void => log.debug({ details }, 'Colyseus');
  const logger = { debug: quietly, trace: quietly, info: quietly, warn: quietly, error: quietly };
  const server = new Server({ transport, logger, greet: false, gracefullyShutdown: false, ...cluster });
  server.define(ROOM_NAME, WorldRoom);
  await server.serverless();
  // Its own routes reflect any origin, take bodies of any size, and let anyone create rooms.
  http.removeAllListeners('request');
  return server;
}
