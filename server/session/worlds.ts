import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMMONS_ID } from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { secondsToTicks } from '../../shared/time.ts';
import type { Scenario } from '../scenario/parse.ts';
import { World } from '../sim/world.ts';
import { Access } from './access.ts';
import { Game } from './game.ts';
import { Session, type Details, type Services } from './session.ts';

/** How long a caller waits for a world that is still warming up, before being told to try again. */
const PATIENCE_MS = 20_000;
const ID_BYTES = 10;

export interface NewWorld {
  id: string;
  seed: number;
  access: Access;
  /** Settles when it has warmed up. */
  opening: Promise<Session>;
}

interface Entry extends NewWorld {
  session?: Session;
  abort: AbortController;
}

/** Every world on this server. */
export class Worlds {
  private readonly entries = new Map<string, Entry>();

  constructor(
    readonly services: Services,
    private readonly serverKey: Uint8Array,
  ) {}

  /** Those that are open now. */
  get sessions(): Session[] {
    return [...this.entries.values()].flatMap(({ session }) => session ?? []);
  }

  create({ name, description, warmUpSeconds, setup }: Scenario, seed: number, id = newId()): NewWorld {
    const details = { name, description, warmUpSeconds, listed: id === COMMONS_ID, locked: false };
    return this.add(id, seed, details, (signal) =>
      this.services.scheduler.runInSlices(warmUp(setup, seed, warmUpSeconds), signal),
    );
  }

  /** A new world that starts where `source` was at `tick`. Nothing that was built there belongs to anyone. */
  async fork(source: Session, tick: number): Promise<NewWorld> {
    const { world } = await source.gameAt(tick);
    const details = { ...source.details, listed: false, locked: false };
    return this.add(newId(), world.seed, details, () => Promise.resolve(world));
  }

  accessTo(id: string): Access {
    return this.entry(id).access;
  }

  async open(id: string): Promise<Session> {
    const { session, opening } = this.entry(id);
    const opened = session ?? (await Promise.race([opening, sleep(PATIENCE_MS, undefined, { ref: false })]));
    if (!opened) throw new Refusal('This world is still warming up. Try again in a moment.', 503);
    return opened;
  }

  async delete(id: string): Promise<void> {
    if (id === COMMONS_ID) throw new Refusal('The commons cannot be deleted.', 403);
    await this.drop(this.entry(id), 'The host has deleted this world.');
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.values()].map((entry) => this.drop(entry)));
  }

  private entry(id: string): Entry {
    const entry = this.entries.get(id);
    if (!entry)
      throw new Refusal('There is no such world. Its link may be mistyped, or it was deleted.', 404);
    return entry;
  }

  private add(
    id: string,
    seed: number,
    details: Details,
    build: (signal: AbortSignal) => Promise<World>,
  ): Entry {
    if (this.entries.size >= LIMITS.worldsPerServer) {
      throw new Refusal(`This server has its limit of ${LIMITS.worldsPerServer} worlds.`, 429);
    }
    const access = new Access(this.serverKey, id);
    const abort = new AbortController();
    const opening = build(abort.signal).then((world) => {
      abort.signal.throwIfAborted();
      return (entry.session = new Session(id, details, access, new Game(world), this.services));
    });
    const entry: Entry = { id, seed, access, abort, opening };
    this.entries.set(id, entry);
    opening.catch((error: unknown) => {
      this.entries.delete(id);
      if (!abort.signal.aborted)
        this.services.log.error({ err: error, world: id }, 'A world failed to open.');
    });
    return entry;
  }

  private async drop({ id, abort, session }: Entry, reason?: string): Promise<void> {
    this.entries.delete(id);
    abort.abort(new Refusal(reason ?? 'The server is stopping.', 503));
    await session?.close(reason);
  }
}

/** Knowing a world's id lets one watch it, so it must not be guessable. */
function newId(): string {
  return randomBytes(ID_BYTES).toString('hex');
}

function* warmUp(setup: Scenario['setup'], seed: number, seconds: number): Generator<void, World> {
  const world = new World(setup, seed);
  while (world.tick < secondsToTicks(seconds)) {
    yield;
    world.step();
  }
  world.events.drain();
  return world;
}
