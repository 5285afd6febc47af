import type { Client } from 'colyseus';
import type { WebSocket } from 'ws';
import { Refusal } from '../../shared/refusal.ts';
import type { Reply } from '../../shared/replies.ts';
import type { Fields, RequestType } from '../../shared/requests.ts';
import { Player } from '../../shared/wire/state.ts';
import { Doorkeeper } from '../session/doorkeeper.ts';
import { SESSION_HANDLERS, type Caller, type ConnectionRequest, type Handlers } from '../session/handlers.ts';
import type { Person } from '../session/people.ts';
import type { Session } from '../session/session.ts';
import { refusalFor } from '../store/store.ts';
import type { Viewer } from '../sync/viewer.ts';

/** Unsent bytes at which a client's view is emptied, at which it is given back, and at which the client is dropped. */
export const BACKLOG_BYTES = { stalled: 256 * 1024, drained: 16 * 1024, hopeless: 2 * 1024 * 1024 };

const CONNECTION_HANDLERS: Handlers<ConnectionRequest, Connection> = {
  look: (rect, connection) => connection.look(rect),
  point: (pointer, connection) => connection.point(pointer),
  rekey: (_, { viewer }) => viewer.rekey(),
};
const HANDLERS: Handlers<RequestType, Connection> = { ...SESSION_HANDLERS, ...CONNECTION_HANDLERS };

/** One client in a room. */
export class Connection implements Caller {
  readonly player = new Player();
  /** Copied to `player` a few times a second, since each change goes to everyone. */
  pointer = { x: 0, y: 0, brush: 0 };
  private middle = { x: 0, y: 0 };
  private readonly doorkeeper = new Doorkeeper(this);

  constructor(
    readonly client: Client,
    readonly session: Session,
    readonly person: Person,
    readonly viewer: Viewer,
    readonly page?: string,
  ) {}

  async answer<T extends RequestType>(type: T, payload: unknown): Promise<Reply<T>> {
    try {
      const result = await HANDLERS[type](this.doorkeeper.check(type, payload), this);
      return { result } as Reply<T>;
    } catch (error) {
      if (error instanceof Refusal) {
        this.session.services.meter?.refused('socket', error.status);
        return { refused: error.message };
      }
      this.session.services.log.error({ err: error, world: this.session.id, type }, 'A request failed.');
      return { refused: refusalFor(error).message };
    }
  }

  look(rect: Fields<'look'>): void {
    this.viewer.look(rect);
    this.middle = { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
    this.point(this.pointer);
  }

  point(pointer: Fields<'point'>): void {
    this.pointer = pointer.brush > 0 ? pointer : { ...this.middle, brush: 0 };
  }

  /** A client that falls behind later gets fresh keys, never a queue. */
  applyBackpressure(): void {
    const socket = this.client.ref as WebSocket;
    const { stalled, drained, hopeless } = BACKLOG_BYTES;
    if (socket.bufferedAmount > hopeless) socket.terminate();
    else this.viewer.stalled = socket.bufferedAmount > (this.viewer.stalled ? drained : stalled);
  }
}
