// The two ways to a live session: from a new world, and from the store.
import { COMMONS_ID } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { World } from '../sim/world.ts';
import { causeOf, type Store } from '../store/store.ts';
import type { Term } from '../store/term.ts';
import { noSuchWorld } from '../store/world-database.ts';
import { Access } from './access.ts';
import { Game } from './game.ts';
import { loadGame } from './loading.ts';
import { obey } from './orders.ts';
import type { Person } from './people.ts';
import { previewOf, type LogEntry, type SavedSettings } from './saved-world.ts';
import { Saver } from './saver.ts';
import { Session, type Details, type Services } from './session.ts';

/** A new world's snapshot has the sequence number 0, and its warm-up this one. */
const WARM_UP_SEQUENCE = 1;

export interface Surroundings {
  services: Services;
  store: Store;
  serverKey: Uint8Array;
  term: Term;
  signal: AbortSignal;
}

export interface Plan {
  id: string;
  details: Details;
  access: Access;
  opensAtTick: number;
}

/** The warm-up is stored as the log's first entry, so a world outlives a restart even before it has opened. */
export async function storeNew(plan: Plan, make: () => World, { store, term }: Surroundings): Promise<Game> {
  const { id, details, access, opensAtTick } = plan;
  const game = new Game(make());
  const snapshot = game.snapshot();
  const preview = previewOf(snapshot);
  const bytes = await store.codec.call('pack', snapshot);
  const settings: SavedSettings = { details, generations: access.generations, paused: false, speed: 1 };
  const entry: LogEntry = { tick: opensAtTick, actions: [] };
  try {
    await store.database.call(
      'create',
      id,
      {
        settings,
        listed: details.listed,
        edited: id === COMMONS_ID,
        people: [],
        snapshot: { sequence: 0, bytes, preview, startsAfresh: true },
        log: { sequence: WARM_UP_SEQUENCE, entry },
      },
      term.number,
    );
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw Object.assign(new Refusal(`No world can be made, because ${causeOf(error)}.`, 503), {
      cause: error,
    });
  }
  return game;
}

export async function openNew(
  plan: Plan,
  game: Game,
  { services, store, term, signal }: Surroundings,
): Promise<Session> {
  const { id, details, access, opensAtTick } = plan;
  const isWarm = game.world.tick >= opensAtTick;
  if (!isWarm) await services.scheduler.runInSlices(warmUp(game.world, opensAtTick), signal);
  const session = new Session(id, details, access, game, services, {
    sequence: WARM_UP_SEQUENCE,
    people: [],
    term,
  });
  session.saver = new Saver(session, store, isWarm ? 'atSnapshot' : 'atEndOfLog');
  return session;
}

export async function openSaved(id: string, around: Surroundings): Promise<Session> {
  const { services, store, serverKey, term, signal } = around;
  const stored = await store.database.call('read', id);
  const { game, sequence, standing, notes } = await loadGame(store, stored, (job) =>
    services.scheduler.runInSlices(job, signal),
  );
  const orders = (await store.database.call('ordersFor', [id])).get(id);
  const { details, generations, paused, speed } = stored.settings as SavedSettings;
  const access = new Access(serverKey, id, generations);
  const session = new Session(id, details, access, game, services, {
    sequence,
    people: stored.people as Person[],
    term,
  });
  Object.assign(session.pace, { paused, speed });
  session.saver = new Saver(session, store, standing);
  if (orders) obey(session, orders);
  for (const note of notes) {
    session.feed.add({ kind: 'note', tick: game.world.tick, text: note, isWarning: true });
    services.log.warn({ world: id }, note);
  }
  return session;
}

/** A world's tokens as the store has them, with any new host link that the operator has ordered. */
export async function storedAccess({ database }: Store, serverKey: Uint8Array, id: string): Promise<Access> {
  const [summary] = await database.call('summaries', 1, [id]);
  if (!summary) throw noSuchWorld();
  const orders = (await database.call('ordersFor', [id])).get(id);
  const { builder, host } = (summary.settings as SavedSettings).generations;
  return new Access(serverKey, id, { builder, host: Math.max(host, orders?.hostGeneration ?? 0) });
}

export function* warmUp(world: World, untilTick: number): Generator<void, void> {
  while (world.tick < untilTick) {
    yield;
    world.step();
  }
  world.events.drain();
}
