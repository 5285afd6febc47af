// The two ways to a live session: from a new world, and from the store.
import { COMMONS_ID } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { World } from '../sim/world.ts';
import { causeOf, type Store } from '../store/store.ts';
import { Access } from './access.ts';
import { Game } from './game.ts';
import { loadGame } from './loading.ts';
import type { Person } from './people.ts';
import { previewOf, type LogEntry, type SavedSettings } from './saved-world.ts';
import { Saver } from './saver.ts';
import { Session, type Details, type Services } from './session.ts';

/** A new world's snapshot has the sequence number 0, and its warm-up this one. */
const WARM_UP_SEQUENCE = 1;

export interface Surroundings {
  services: Services;
  store: Store;
  signal: AbortSignal;
}

export interface Plan {
  id: string;
  details: Details;
  access: Access;
  opensAtTick: number;
}

/** The warm-up is stored as the log's first entry, so a world outlives a restart even before it has opened. */
export async function storeNew(plan: Plan, make: () => World, { store }: Surroundings): Promise<Game> {
  const { id, details, access, opensAtTick } = plan;
  const game = new Game(make());
  const snapshot = game.snapshot();
  const preview = previewOf(snapshot);
  const bytes = await store.codec.call('pack', snapshot);
  const settings: SavedSettings = { details, generations: access.generations, paused: false, speed: 1 };
  const entry: LogEntry = { tick: opensAtTick, actions: [] };
  try {
    await store.database.call('create', id, {
      settings,
      listed: details.listed,
      edited: id === COMMONS_ID,
      people: [],
      snapshot: { sequence: 0, bytes, preview, startsAfresh: true },
      log: { sequence: WARM_UP_SEQUENCE, entry },
    });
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
  { services, store, signal }: Surroundings,
): Promise<Session> {
  const { id, details, access, opensAtTick } = plan;
  const isWarm = game.world.tick >= opensAtTick;
  if (!isWarm) await services.scheduler.runInSlices(warmUp(game.world, opensAtTick), signal);
  const session = new Session(id, details, access, game, services, {
    sequence: WARM_UP_SEQUENCE,
    people: [],
  });
  session.saver = new Saver(session, store, isWarm ? 'atSnapshot' : 'atEndOfLog');
  return session;
}

export async function openSaved(id: string, serverKey: Uint8Array, around: Surroundings): Promise<Session> {
  const { services, store, signal } = around;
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
  });
  Object.assign(session.pace, { paused, speed });
  session.saver = new Saver(session, store, standing);
  if (orders) session.obey(orders);
  for (const note of notes) {
    session.note(note);
    services.log.warn({ world: id }, note);
  }
  return session;
}

export function* warmUp(world: World, untilTick: number): Generator<void, void> {
  while (world.tick < untilTick) {
    yield;
    world.step();
  }
  world.events.drain();
}
