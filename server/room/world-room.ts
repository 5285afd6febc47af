import { Encoder } from '@colyseus/schema';
import { CloseCode, Room, type Client, type RoomException } from 'colyseus';
import type { WorldEvent } from '../../shared/events.ts';
import { LIMITS } from '../../shared/limits.ts';
import { FINAL_CLOSE_CODES, type Notices } from '../../shared/replies.ts';
import { REQUESTS, type RequestType } from '../../shared/requests.ts';
import { MOST_BYTES_AN_ANT } from '../../shared/wire/ant-codec.ts';
import { ANT_ID_COUNT } from '../../shared/wire/ant-list.ts';
import { WorldState } from '../../shared/wire/state.ts';
import type { Audience, Session } from '../session/session.ts';
import { WorldSync } from '../sync/world-sync.ts';
import { Connection } from './connection.ts';
import { writePlayer, writeSessionFields } from './session-fields.ts';

// Schema grows its buffer between objects, but never within one, so it must hold the largest key there can be.
Encoder.BUFFER_SIZE = ANT_ID_COUNT * MOST_BYTES_AN_ANT;

const BEATS_BETWEEN_POINTERS = 2;
/** Up to this multiple of the message limit a client is refused with the cause; past it, Colyseus drops it. */
const FLOOD_FACTOR = 5;

/** What `Matchmaker` puts in a seat, once it has admitted the person. Colyseus hands on a copy. */
export interface Seat {
  personId: string;
  page?: string;
  tokenWasStale: boolean;
}

/** Carries a session to its clients, and their requests to it. */
export class WorldRoom extends Room<{ state: WorldState }> implements Audience {
  override state = new WorldState();
  override autoDispose = false;
  /** Patches go out after each turn. On a timer of their own, two turns between patches would lose a delta. */
  override patchRate = null;
  override maxMessagesPerSecond = FLOOD_FACTOR * LIMITS.messagesPerSecond;
  readonly connections = new Map<string, Connection>();
  private session!: Session;
  private sync!: WorldSync;
  private beatsSincePointers = 0;

  get size(): number {
    return this.connections.size;
  }

  override onCreate({ session }: { session: Session }): void {
    this.roomId = session.id;
    this.maxClients = LIMITS.playersPerWorld;
    this.session = session;
    this.sync = new WorldSync(this.state, session.world);
    this.publish([], 0);
    session.audience = this;

    for (const type of Object.keys(REQUESTS) as RequestType[]) {
      this.onMessage(type, (client, payload: unknown, { id }): unknown =>
        this.answer(client, type, payload, id !== undefined),
      );
    }
    this.onMessage('*', (client) => client.send('refused', 'There is no such type of message.'));
  }

  override onJoin(client: Client, { personId, page, tokenWasStale }: Seat): void {
    const { session } = this;
    const person = session.people.withId(personId);
    if (page !== undefined) {
      const isGhost = (other: Connection): boolean => other.person === person && other.page === page;
      this.kick(isGhost, FINAL_CLOSE_CODES.replaced, 'This page has connected again.');
    }
    // An empty room is not kept current, and the newcomer's first state must be.
    if (this.size === 0) this.publish([], 0);
    const connection = new Connection(client, session, person, this.sync.addViewer(), page);
    // With a view of its own a client gets a copy of each patch, and not a buffer that the next one overwrites.
    client.view = connection.viewer.view;
    this.connections.set(client.sessionId, connection);
    writePlayer(connection.player, person, session);
    this.state.players.set(client.sessionId, connection.player);
    client.send('feed', session.feed.recent);
    if (tokenWasStale)
      client.send('refused', `This link has been replaced, so you are a ${person.role} here.`);
  }

  override onLeave({ sessionId }: Client): void {
    const connection = this.connections.get(sessionId);
    if (!connection) return;
    this.connections.delete(sessionId);
    this.state.players.delete(sessionId);
    this.sync.removeViewer(connection.viewer);
  }

  override onUncaughtException(error: RoomException): void {
    this.session.services.log.error({ err: error.cause, world: this.roomId }, 'A room failed.');
  }

  publish(events: readonly WorldEvent[], beats: number): void {
    const { session, sync, connections } = this;
    this.beatsSincePointers = (this.beatsSincePointers + 1) % BEATS_BETWEEN_POINTERS;
    for (const connection of connections.values()) {
      connection.applyBackpressure();
      writePlayer(connection.player, connection.person, session);
      if (this.beatsSincePointers === 0) connection.player.assign(connection.pointer);
    }
    writeSessionFields(this.state, session);
    sync.update(session.world, events, beats);
    this.broadcastPatch();
    for (const { client, viewer } of connections.values()) {
      const message = sync.eventsFor(viewer);
      if (message) client.sendBytes('events', message);
    }
  }

  tell<T extends keyof Notices>(type: T, notice: Notices[T]): void {
    this.broadcast(type as string, notice);
  }

  expel(personId: string, reason: string): void {
    this.kick(({ person }) => person.id === personId, FINAL_CLOSE_CODES.removed, reason);
  }

  sendAway(): void {
    this.kick(() => true, CloseCode.SERVER_SHUTDOWN, 'This world may be moving to another server.');
  }

  async dismiss(reason?: string): Promise<void> {
    if (reason) this.kick(() => true, FINAL_CLOSE_CODES.deleted, reason);
    this.session.audience = undefined;
    await this.disconnect(CloseCode.SERVER_SHUTDOWN);
  }

  private async answer(
    client: Client,
    type: RequestType,
    payload: unknown,
    awaitsReply: boolean,
  ): Promise<unknown> {
    const reply = await this.connections.get(client.sessionId)?.answer(type, payload);
    if (reply && 'refused' in reply && !awaitsReply) client.send('refused', reply.refused);
    return reply;
  }

  private kick(matches: (connection: Connection) => boolean, code: number, reason: string): void {
    for (const { client } of [...this.connections.values()].filter(matches)) {
      this.kickClient(client.sessionId, code, reason);
    }
  }
}
