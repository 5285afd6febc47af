import { signal } from '@preact/signals';
import { Client, CloseCode, type Room, type SchemaSerializer } from 'colyseus.js';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import {
  FINAL_CLOSE_CODES,
  WRONG_PROTOCOL_STATUS,
  type Notices,
  type Reply,
  type Result,
} from '../../shared/replies.ts';
import { costInTiles } from '../../shared/request-costs.ts';
import type { Fields, JoinOptions, RequestType } from '../../shared/requests.ts';
import { ChangedStreams } from '../../shared/wire/changed-streams.ts';
import { decodeEvents } from '../../shared/wire/event-codec.ts';
import { PROTOCOL_VERSION, WorldState } from '../../shared/wire/state.ts';
import { Inbox } from '../model/inbox.ts';
import { LiveWorld } from '../model/live-world.ts';
import { identity, randomSecret, recall } from '../model/memory.ts';
import { measureLine, type LineFigures } from './line-meter.ts';
import { Pacer } from './pacer.ts';
import { adoptServerSettings } from './server-settings.ts';

export type Status =
  | { kind: 'joining' | 'live' }
  /** It is trying again. `cause` is given if the server turned the last try away. */
  | { kind: 'lost'; cause?: string }
  | { kind: 'ended'; cause: string; remedy: Remedy };

type Remedy = 'reload' | 'leave';

type WorldRoom = Room<unknown, WorldState>;

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
/** Behind a proxy, a request may go to a process that hangs. The next is likely to find another. */
const REJOIN_PATIENCE_MS = 10_000;
/** Rewinding a large world takes long, and edits wait for it. A dead line is noticed much sooner, and ends the wait. */
const REPLY_PATIENCE_MS = 600_000;
const FINAL_JOIN_STATUSES = [400, 403, 404, WRONG_PROTOCOL_STATUS];

/** The page's line to its world. It joins again by itself, as the same player, whenever the line drops. */
export class Connection {
  readonly status = signal<Status>({ kind: 'joining' });
  readonly line = signal<LineFigures | undefined>();
  readonly inbox = new Inbox();
  private readonly credentials = { identity: identity(), page: randomSecret() };
  private room?: WorldRoom;
  private world?: LiveWorld;
  private pacer?: Pacer;
  private failures = 0;
  private opened?: (world: LiveWorld) => void;

  constructor(
    readonly worldId: string,
    public token?: string,
  ) {}

  /** Resolves with the first state. If that never comes, `status` says why. */
  open(): Promise<LiveWorld> {
    void this.join();
    return new Promise((resolve) => (this.opened = resolve));
  }

  /** Leaves for good, and tells the player why. */
  end(cause: string, remedy: Remedy): void {
    this.status.value = { kind: 'ended', cause, remedy };
    void this.room?.leave();
  }

  /** For what is sent often and needs no answer. */
  tell<T extends RequestType>(type: T, fields: Fields<T>): void {
    this.room?.send<Fields<T>>(type, fields);
  }

  async request<T extends RequestType>(type: T, fields: Fields<T>): Promise<Reply<T>> {
    const cost = costInTiles(type, fields);
    if (cost > 0) await this.pacer?.turnFor(cost);
    if (!this.room) return { refused: 'There is no connection to the server, so nothing was changed.' };
    return this.room
      .request<Fields<T>, Reply<T>>(type, fields, { timeout: REPLY_PATIENCE_MS })
      .catch(() => ({ refused: 'The server did not answer.' }));
  }

  /** For what the page asks by itself: a refusal gives nothing, and is not shown. */
  async query<T extends RequestType>(type: T, fields: Fields<T>): Promise<Result<T> | undefined> {
    const reply = await this.request(type, fields);
    return 'result' in reply ? reply.result : undefined;
  }

  /** For what the player asks: a refusal is shown. `then` runs only if it was done. */
  ask<T extends RequestType>(type: T, fields: Fields<T>, then?: (result: Result<T>) => void): void {
    void this.request(type, fields).then((reply) =>
      'refused' in reply ? this.inbox.say(reply.refused) : then?.(reply.result),
    );
  }

  private async join(): Promise<void> {
    const patience = this.world && AbortSignal.timeout(REJOIN_PATIENCE_MS);
    const client = new Client(new URL('.', location.href).href, {
      fetchFn: (url, init) => fetch(url, { ...init, signal: patience }),
    });
    try {
      await adoptServerSettings(patience);
      const profile = recall('profile');
      const options: JoinOptions = {
        protocol: PROTOCOL_VERSION,
        ...this.credentials,
        ...profile,
        name: profile?.name.slice(0, LIMITS.nameLength),
        token: this.token,
      };
      this.attend(await client.joinById<WorldState>(this.worldId, options, WorldState));
    } catch (error) {
      if (error instanceof Refusal) return this.retry(error.status === 429 ? error.message : undefined);
      const { code = 0, message } = error as Error & { code?: number };
      if (!FINAL_JOIN_STATUSES.includes(code))
        return this.retry([429, 503].includes(code) ? message : undefined);
      this.end(message, code === WRONG_PROTOCOL_STATUS ? 'reload' : 'leave');
    }
  }

  private attend(room: WorldRoom): void {
    // The SDK's own reconnection fails in a connection's first seconds, and after a restart.
    room.reconnection.enabled = false;
    this.pacer = new Pacer();
    this.inbox.startAgain();
    const notices: { [N in keyof Notices]: (notice: Notices[N]) => void } = {
      events: (bytes) => this.world?.receiveEvents(decodeEvents(bytes)),
      feed: (entries) => this.inbox.receiveFeed(entries),
      ping: (ping) => this.inbox.receivePing(ping),
      refused: (cause) => this.inbox.say(cause),
    };
    for (const [type, receive] of Object.entries(notices)) room.onMessage<never>(type, receive);
    const changed = new ChangedStreams((room.serializer as SchemaSerializer<WorldState>).decoder);
    room.onStateChange((state) => this.receive(room, state, changed.take()));
    const stopMeasuring = measureLine(room, {
      onFigures: (figures) => (this.line.value = figures),
      // With this code the SDK reports the close at once, without waiting for a server that is gone.
      onSilence: () => room.connection.close(CloseCode.MAY_TRY_RECONNECT),
    });
    room.onLeave((code, reason) => {
      stopMeasuring();
      this.room = undefined;
      if (Object.values<number>(FINAL_CLOSE_CODES).includes(code)) this.end(reason ?? '', 'leave');
      else if (this.status.value.kind !== 'ended') this.retry();
    });
  }

  private receive(room: WorldRoom, state: WorldState, touchedStreams: Set<string>): void {
    const world = (this.world ??= new LiveWorld(state));
    world.sessionId = room.sessionId;
    // A new connection's first state also ends the streams of the old one.
    if (!world.receivePatch(state, this.room === room ? touchedStreams : undefined))
      void this.request('rekey', {});
    if (this.room === room) return;
    this.room = room;
    this.failures = 0;
    this.status.value = { kind: 'live' };
    this.opened?.(world);
  }

  private retry(cause?: string): void {
    this.status.value = { kind: 'lost', cause };
    const waitMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    // Spread out, so that a whole class does not come back in one instant.
    setTimeout(() => void this.join(), waitMs * (0.5 + Math.random() / 2));
  }
}
