import { fileURLToPath } from 'node:url';
import compression from 'compression';
import express, { type ErrorRequestHandler, type Express } from 'express';
import helmet from 'helmet';
import type { Logger } from 'pino';
import { COMMONS_ID, type RedeemedCode, type ScenarioListing, type ServerReport } from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { ROOM_NAME } from '../../shared/wire/state.ts';
import { builtInNames, loadBuiltIn } from '../scenario/built-in.ts';
import type { Worlds } from '../session/worlds.ts';
import { AddressLimits } from './address-limits.ts';
import { objectionTo } from './origins.ts';
import { thumbnailOf } from '../scenario/thumbnail.ts';
import type { ScenarioReader } from './scenario-reader.ts';
import { worldRoutes } from './world-routes.ts';

const CLIENT_FOLDER = fileURLToPath(new URL('../../dist/client', import.meta.url));

/** The page runs only its own scripts, and talks only to this server. It must also work on a LAN's plain HTTP. */
const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      // Phaser makes its first textures from data addresses.
      imgSrc: ["'self'", 'data:', 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'self'"],
    },
  },
  // On plain HTTP, browsers log an error for the first two. The last is the business of whoever runs the TLS.
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  strictTransportSecurity: false,
});

export interface AppParts {
  worlds: Worlds;
  scenarioReader: ScenarioReader;
  allowedHosts: readonly string[];
  reachableAddresses: () => string[];
  reserveSeat: (worldId: string, joinOptions: unknown) => Promise<unknown>;
}

export function createApp(parts: AppParts): Express {
  const { worlds, scenarioReader, allowedHosts, reachableAddresses, reserveSeat } = parts;
  const app = express();
  const limits = new AddressLimits();
  let scenarios: ScenarioListing[] | undefined;

  app.use(securityHeaders);
  app.use(({ headers }, _, next) => {
    const objection = objectionTo(allowedHosts, headers.host, headers.origin);
    next(objection && new Refusal(objection, 403));
  });
  app.use(['/api', '/matchmake'], limits.counting('requestsPerAddress'));
  app.use(compression());

  app.get('/healthz', (_, response) => {
    if (!worlds.sessions.some(({ id }) => id === COMMONS_ID))
      throw new Refusal('The commons is warming up.', 503);
    response.json({ ready: true });
  });

  // The route that the Colyseus SDK calls. Joining by the room's name leads to the commons.
  app.post(
    '/matchmake/:method/:target',
    express.json({ limit: LIMITS.joinOptionsBytes }),
    async (request, response) => {
      limits.spend(request, 'joinsPerAddress');
      const { method, target } = request.params;
      const byName = (method === 'join' || method === 'joinOrCreate') && target === ROOM_NAME;
      if (method !== 'joinById' && !byName) {
        throw new Refusal('Join a world by its id. Worlds are created only through POST /api/worlds.', 403);
      }
      response.json(await reserveSeat(byName ? COMMONS_ID : target, request.body));
    },
  );

  app.use('/api/worlds', worldRoutes({ worlds, limits, scenarioReader }));
  app.get('/api/scenarios', (_, response) => response.json((scenarios ??= builtInNames().map(listingOf))));
  app.get('/api/server', (_, response) =>
    response.json({ addresses: reachableAddresses() } satisfies ServerReport),
  );
  app.get('/api/codes/:code', async (request, response) => {
    limits.spend(request, 'codesPerAddress');
    response.json({
      link: await worlds.services.inviteCodes.redeem(request.params.code),
    } satisfies RedeemedCode);
  });

  app.use('/assets', express.static(`${CLIENT_FOLDER}/assets`, { immutable: true, maxAge: '1y' }));
  app.use(express.static(CLIENT_FOLDER));
  app.use((_request, _response, next) => next(new Refusal('There is nothing at this address.', 404)));
  app.use(answerErrors(worlds.services.log));
  return app;
}

function listingOf(id: string): ScenarioListing {
  const { name, description, setup } = loadBuiltIn(id);
  return { id, name, description, thumbnail: thumbnailOf(setup) };
}

/** A `Refusal`, like an error from Express's body parsers, has a `status` and a message that is fit to show. */
function answerErrors(log: Logger): ErrorRequestHandler {
  return (error: Error & { status?: number; limit?: number }, _request, response, _next) => {
    const { status = 500, limit, message } = error;
    if (status === 500) log.error({ err: error }, 'A request failed.');
    const cause = limit ? `The body is over the size limit of ${limit} bytes.` : message;
    response.status(status).json({ error: status === 500 ? 'The server failed to do that.' : cause });
  };
}
