import { inflateRawSync } from 'node:zlib';
import { Client, type Room, type SchemaSerializer } from 'colyseus.js';
import { Refusal } from '../shared/refusal.ts';
import type { Reply, Result } from '../shared/replies.ts';
import type { Fields, JoinOptions, RequestType } from '../shared/requests.ts';
import { ChangedStreams } from '../shared/wire/changed-streams.ts';
import { MOST_CHUNK_BYTES } from '../shared/wire/field-codec.ts';
import { Mirror } from '../shared/wire/mirror.ts';
import { PROTOCOL_VERSION, WorldState } from '../shared/wire/state.ts';

export interface Target {
  url: string;
  worldId: string;
  token?: string;
  headers?: Record<string, string>;
}

const JOIN_PATIENCE_MS = 30_000;
const INFLATE_OPTIONS = { maxOutputLength: MOST_CHUNK_BYTES, chunkSize: MOST_CHUNK_BYTES + 1 };

/** A connection to a world from Node, decoding through the same mirror as the browser. */
export class Link {
  readonly mirror: Mirror;
  bytesReceived = 0;
  connected = true;
  onPatch?: () => void;
  /** Told of a drop, a message that could not be decoded, or a refusal that nobody awaited. */
  onTrouble?: (cause: string) => void;

  private constructor(readonly room: Room<unknown, WorldState>) {
    this.mirror = new Mirror(room.state, (message) => inflateRawSync(message, INFLATE_OPTIONS));
    room.reconnection.enabled = false;
    const changed = new ChangedStreams((room.serializer as SchemaSerializer<WorldState>).decoder);
    room.onStateChange((state) => {
      if (!this.mirror.update(state, changed.take())) room.send('rekey');
      this.onPatch?.();
    });
    room.onMessage('refused', (cause: string) => this.onTrouble?.(cause));
    room.onLeave((code, reason) => {
      if (this.connected) this.onTrouble?.(`Dropped with code ${code}. ${reason ?? ''}`.trim());
      this.connected = false;
    });

    const { events } = room.connection;
    const dispatch = events.onmessage;
    events.onmessage = (message: MessageEvent<ArrayBuffer>) => {
      this.bytesReceived += message.data.byteLength;
      try {
        dispatch?.(message);
      } catch (error) {
        this.onTrouble?.(`Could not decode a message: ${(error as Error).message}`);
      }
    };
  }

  /** Resolves once the first state has come. */
  static async open({ url, worldId, token, headers }: Target, options: JoinOptions = {}): Promise<Link> {
    const joinOptions = { protocol: PROTOCOL_VERSION, token, ...options };
    const room = (await new Client(url, { headers }).joinById(worldId, joinOptions, WorldState)) as Room<
      unknown,
      WorldState
    >;
    room.onMessage('*', () => {});
    return new Promise((resolve, reject) => {
      room.onStateChange.once(() => queueMicrotask(() => resolve(new Link(room))));
      room.onLeave.once(() => reject(new Error('Dropped while joining.')));
      setTimeout(() => reject(new Error('No state came after joining.')), JOIN_PATIENCE_MS).unref();
    });
  }

  get state(): WorldState {
    return this.room.state;
  }

  tell<T extends RequestType>(type: T, fields: Fields<T>): void {
    this.room.send(type as string, fields);
  }

  /** Rejects with a `Refusal` if the server refuses. */
  async ask<T extends RequestType>(type: T, fields: Fields<T>, patienceMs?: number): Promise<Result<T>> {
    const reply: Reply<T> = await this.room.request(type as string, fields, { timeout: patienceMs });
    if ('refused' in reply) throw new Refusal(reply.refused);
    return reply.result;
  }

  close(): void {
    this.connected = false;
    this.room.connection.close(1000);
  }
}
