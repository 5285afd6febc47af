import { fileURLToPath } from 'node:url';
import compression from 'compression';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import helmet from 'helmet';
import {
  COMMONS_ID,
  LOADTEST_KEY_HEADER,
  type RedeemedCode,
  type ScenarioListing,
  type ServerReport,
} from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { ROOM_NAME } from '../../shared/wire/state.ts';
import { builtInNames, loadBuiltIn } from '../scenario/built-in.ts';
import { thumbnailOf } from '../scenario/thumbnail.ts';
import type { Services } from '../session/session.ts';
import type { Worlds } from '../session/worlds.ts';
import { refusalFor } from '../store/store.ts';
import { AddressLimits } from './address-limits.ts';
import type { Forwarding } from './forwarding.ts';
import type { LoadtestPass } from './loadtest-pass.ts';
import { objectionTo, type Names } from './origins.ts';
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

export interface AppParts extends Names {
  worlds: Worlds;
  scenarioReader: ScenarioReader;
  /** The proxies whose forwarded headers are believed. */
  trustProxy?: string[];
  loadtestPass: LoadtestPass;
  retentionDays?: number;
  /** If other processes may share the worlds. */
  forwarding?: Forwarding;
  /** Why it is not ready for players, if it is not. */
  ailment: () => string | undefined;
  reachableAddresses: () => string[];
  headCounts: () => Promise<Map<string, number>>;
  reserveSeat: (worldId: string, joinOptions: unknown) => Promise<unknown>;
}

export function createApp(parts: AppParts): Express {
  const { worlds, publicUrl, loadtestPass, forwarding, reachableAddresses, reserveSeat } = parts;
  const app = express().set('trust proxy', parts.trustProxy ?? false);
  const limits = new AddressLimits(loadtestPass);
  let scenarios: ScenarioListing[] | undefined;

  app.use(securityHeaders);
  app.use(({ headers }, _, next) => {
    const objection = objectionTo(parts, headers);
    next(objection && new Refusal(objection, 403));
  });
  if (forwarding) app.use(forwarding.restoreSender);
  if (publicUrl && publicUrl.pathname !== '/') app.use(dropPrefix(publicUrl.pathname));
  app.use(['/api', '/matchmake'], limits.counting('requestsPerAddress'), ({ headers }, _, next) => {
    const isWrong = LOADTEST_KEY_HEADER in headers && !loadtestPass.isShownIn(headers);
    next(isWrong ? new Refusal("That is not this server's load-test key.", 403) : undefined);
  });
  app.use(compression());

  app.get('/healthz', (_, response) => {
    const ailment = parts.ailment();
    if (ailment) throw new Refusal(ailment, 503);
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

  app.use('/api/worlds', worldRoutes({ ...parts, limits }));
  app.get('/api/scenarios', (_, response) =>
    response.json((scenarios ??= builtInNames().flatMap(listingOf))),
  );
  app.get('/api/server', (_, response) => {
    const { turnedOff = [] } = worlds.services;
    response.json({ addresses: reachableAddresses(), turnedOff, limits: LIMITS } satisfies ServerReport);
  });
  app.get('/api/codes/:code', async (request, response) => {
    limits.spend(request, 'codesPerAddress');
    response.json({
      link: await worlds.services.inviteCodes.redeem(request.params.code),
    } satisfies RedeemedCode);
  });

  app.use('/assets', express.static(`${CLIENT_FOLDER}/assets`, { immutable: true, maxAge: '1y' }));
  app.use(express.static(CLIENT_FOLDER));
  app.use((_request, _response, next) => next(new Refusal('There is nothing at this address.', 404)));
  if (forwarding) app.use(forwarding.passOn);
  app.use(answerErrors(worlds.services));
  return app;
}

/** Some proxies take the sub-path off before they pass a request on, and some do not. */
function dropPrefix(prefix: string): RequestHandler {
  return (request, response, next) => {
    const { url, path } = request;
    // The page's addresses are relative, so its own must end in a slash.
    if (`${path}/` === prefix) return response.redirect(308, prefix + url.slice(path.length));
    if (url.startsWith(prefix)) request.url = url.slice(prefix.length - 1);
    next();
  };
}

/** Nothing, if the operator's limits leave no room for it. */
function listingOf(id: string): ScenarioListing[] {
  try {
    const { name, description, setup } = loadBuiltIn(id);
    return [{ id, name, description, thumbnail: thumbnailOf(setup) }];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** A `Refusal`, like an error from Express's body parsers, has a `status` and a message that is fit to show. */
function answerErrors(services: Services): ErrorRequestHandler {
  return (error: Error & { status?: number; limit?: number }, _request, response, _next) => {
    const { status = 500, limit, message } = error;
    if (status === 500) {
      services.log.error({ err: error }, 'A request failed.');
      const refusal = refusalFor(error);
      return void response.status(refusal.status).json({ error: refusal.message });
    }
    services.meter?.refused('http', status);
    response
      .status(status)
      .json({ error: limit ? `The body is over the size limit of ${limit} bytes.` : message });
  };
}
