// Clients that misbehave, to show that the others do not suffer for it. Their own troubles are not errors.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { LIMITS } from '../shared/limits.ts';
import { REQUESTS } from '../shared/requests.ts';
import { Link, type Target } from './link.ts';

const ACT_EVERY_MS = 10;
const REJOIN_AFTER_MS = 250;
/** The first byte of the Colyseus frames that carry a message. */
const FRAME_CODES = [13, 17, 21];

const wholeMapOf = ({ mirror: { width, height } }: Link): { x: 0; y: 0; width: number; height: number } => ({
  x: 0,
  y: 0,
  width,
  height,
});

const MISCHIEF: Record<string, (link: Link, turn: number) => void> = {
  /** Four times the message limit, and of the costliest kinds that leave the map as it is. */
  flooding(link) {
    const side = Math.sqrt(LIMITS.strokeAreaTiles);
    link.tell('edit', {
      edit: { type: 'wipe', trail: 'food', shape: { kind: 'rect', x: 0, y: 0, width: side, height: side } },
    });
    link.tell('look', { x: Math.random() * link.mirror.width, y: 0, width: 100, height: 100 });
    link.tell('rekey', {});
    link.tell('chat', { text: 'x'.repeat(LIMITS.chatLength) });
  },
  stalled(link, turn) {
    if (turn > 0) return;
    link.tell('look', wholeMapOf(link));
    socketOf(link).pause();
  },
  rubbish(link, turn) {
    const types = Object.keys(REQUESTS);
    link.room.send(types[turn % types.length], { edit: [null], x: 'NaN', text: {}, width: -1 });
    if (turn % 50 < 49) return;
    const frame = randomBytes(1 + (turn % 97));
    frame[0] = FRAME_CODES[turn % FRAME_CODES.length];
    link.room.connection.send(frame);
  },
};

function socketOf({ room }: Link): WebSocket {
  return (room.connection.transport as unknown as { ws: WebSocket }).ws;
}

/** One client for each kind of mischief, which comes back whenever it is dropped, until `stop` fires. */
export async function misbehave(target: Target, stop: AbortSignal): Promise<void> {
  const clients = Object.entries(MISCHIEF).map(async ([name, act]) => {
    while (!stop.aborted) {
      const link = await Link.open(target, { name }).catch(() => undefined);
      for (let turn = 0; link?.connected && !stop.aborted; turn++) {
        act(link, turn);
        await sleep(ACT_EVERY_MS);
      }
      link?.close();
      await sleep(REJOIN_AFTER_MS);
    }
  });
  await Promise.all(clients);
}
