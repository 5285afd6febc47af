import { Router, text, type Request } from 'express';
import { z } from 'zod';
import {
  COMMONS_ID,
  WORLD_FILE_EXTENSION,
  type TimingReport,
  type WorldListing,
  type WorldReport,
} from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { csvOf } from '../scenario/csv.ts';
import { thumbnailOf } from '../scenario/thumbnail.ts';
import { writeScenario } from '../scenario/write.ts';
import { recordsIn } from '../session/charts.ts';
import { parseOrRefuse, refuseIfOff } from '../session/doorkeeper.ts';
import type { Preview, SavedSettings } from '../session/saved-world.ts';
import type { Session } from '../session/session.ts';
import { sampleWorld } from '../sim/sample.ts';
import type { Summary } from '../store/world-database.ts';
import type { WorldFile } from '../store/world-file.ts';
import { receiveWorldFiles } from './uploads.ts';
import { createWorld, type WorldParts } from './world-creation.ts';

const MOST_LISTED = 100;
const MOST_ASKED_FOR = 1000;
const SAMPLE_LIFETIME_MS = 500;
const FILE_LIFETIME_MS = 2000;
const THUMBNAIL_LIFETIME_MS = 5000;

const LIST_QUERY = z.object({ ids: z.string().optional() });
const TIMING_QUERY = z.object({ seconds: z.coerce.number().positive().default(10) });

/** `/api/worlds`. */
export function worldRoutes(parts: WorldParts): Router {
  const { worlds, limits } = parts;
  const routes = Router();
  const sampleOf = remembered(SAMPLE_LIFETIME_MS, ({ world }) => sampleWorld(world));
  const pictureOf = remembered(THUMBNAIL_LIFETIME_MS, ({ world }) => thumbnailOf(world));
  const fileOf = remembered(FILE_LIFETIME_MS, ({ details: { name, description, warmUpSeconds }, world }) => {
    const file: WorldFile = { name, description, warmUpSeconds, world: world.snapshot() };
    return worlds.store.codec.call('pack', file);
  });
  const openForDownload = async (request: Request<{ id: string }>): Promise<Session> => {
    const session = await worlds.open(request.params.id);
    limits.spendOnMap(request, session.world);
    return session;
  };

  routes.post(
    '/',
    ({ headers }, _, next) => {
      if (!limits.pass.isShownIn(headers)) refuseIfOff('creation', worlds.services);
      next();
    },
    limits.counting('worldsPerAddress'),
    receiveWorldFiles(),
    text({ type: () => true, limit: LIMITS.scenarioBytes }),
    async (request, response) => {
      response.status(201).json(await createWorld(parts, request));
    },
  );

  routes.get('/', async (request, response) => {
    const ids = parseOrRefuse(LIST_QUERY, request.query).ids?.split(',').slice(0, MOST_ASKED_FOR);
    const [stored, headCounts] = await Promise.all([
      worlds.store.database.call('summaries', MOST_LISTED, ids),
      parts.headCounts(),
    ]);
    const { sessions } = worlds;
    const loaded = sessions
      .filter(({ id, isListed }) => ids?.includes(id) ?? isListed)
      .sort((a, b) => b.players - a.players)
      .slice(0, MOST_LISTED)
      .map((session): WorldListing => {
        const { id, details, players, world } = session;
        return { id, name: details.name, players, ants: world.ants.count, thumbnail: pictureOf(session) };
      });
    const others = stored
      .filter(({ id }) => !sessions.some((session) => session.id === id))
      .map((summary) => listingOf(summary, headCounts.get(summary.id)));
    const showsAll = ids || !worlds.services.turnedOff?.includes('listing');
    const shown = [...loaded, ...others].filter(({ id }) => showsAll || id === COMMONS_ID);
    response.json(shown.sort((a, b) => b.players - a.players).slice(0, MOST_LISTED));
  });

  routes.get('/:id', async ({ params }, response) => {
    const session = await worlds.open(params.id);
    response.json({ ...sampleOf(session), edits: session.game.edits } satisfies WorldReport);
  });

  routes.get('/:id/timing', async ({ params, query }, response) => {
    const { pace } = await worlds.open(params.id);
    const timing = pace.timing(parseOrRefuse(TIMING_QUERY, query).seconds);
    const serverMemoryMB = Math.round(process.resourceUsage().maxRSS / 1024);
    response.json({ ...timing, serverMemoryMB } satisfies TimingReport);
  });

  routes.get('/:id/scenario', async (request, response) => {
    const { details, world } = await openForDownload(request);
    response.attachment(fileName(details.name, 'yaml')).send(writeScenario(details.name, world));
  });

  routes.get('/:id/file', async (request, response) => {
    const session = await openForDownload(request);
    const file = await fileOf(session);
    response.attachment(fileName(session.details.name, WORLD_FILE_EXTENSION));
    // It is compressed already, and doing so again would take longer than all the rest.
    response.set({ 'cache-control': 'no-transform', 'content-length': file.length }).end(file);
  });

  routes.get('/:id/figures.csv', async (request, response) => {
    const { details, charts } = await worlds.open(request.params.id);
    limits.spend(request, 'chartRecordsPerAddress', recordsIn(charts.rows));
    response.attachment(fileName(details.name, 'csv')).send(csvOf(charts.rows));
  });

  routes.delete('/:id', async (request, response) => {
    const token = request.get('authorization')?.replace(/^Bearer /i, '') ?? '';
    if ((await worlds.accessTo(request.params.id)).roleOf(token) !== 'host') {
      throw new Refusal("Deleting a world takes its host's token.", 403);
    }
    await worlds.delete(request.params.id);
    response.status(204).end();
  });

  return routes;
}

function listingOf({ id, settings, preview }: Summary, players = 0): WorldListing {
  return { id, name: (settings as SavedSettings).details.name, players, ...(preview as Preview) };
}

function fileName(worldName: string, extension: string): string {
  return `${worldName.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'world'}.${extension}`;
}

/** Spares a large world from being read whole for every request. An edit, a rewind or a pause is seen at once. */
function remembered<T>(lifetimeMs: number, read: (session: Session) => T): (session: Session) => T {
  const readings = new WeakMap<Session, { value: T; version: string; expiresAt: number }>();
  return (session) => {
    const { timeline, pace, world } = session;
    const version = `${timeline.sequence}/${pace.paused ? world.tick : 'running'}`;
    let reading = readings.get(session);
    if (reading?.version !== version || reading.expiresAt < performance.now()) {
      reading = { value: read(session), version, expiresAt: performance.now() + lifetimeMs };
      readings.set(session, reading);
    }
    return reading.value;
  };
}
