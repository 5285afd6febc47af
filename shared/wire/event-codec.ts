import { EVENT_KINDS, type WorldEvent } from '../events.ts';
import { clamp } from '../geometry.ts';

const FIELDS = 6;
const UNITS_PER_TILE = 16;
const UNITS_PER_ONE = 128;

export function encodeEvents(events: readonly WorldEvent[]): Uint8Array {
  const fields = new Int16Array(events.length * FIELDS);
  let at = 0;
  const write = (value: number): void => {
    fields[at++] = clamp(Math.round(value), -0x8000, 0x7fff);
  };
  for (const { kind, x, y, dx, dy, value } of events) {
    write(EVENT_KINDS.indexOf(kind));
    write(x * UNITS_PER_TILE);
    write(y * UNITS_PER_TILE);
    write(dx * UNITS_PER_ONE);
    write(dy * UNITS_PER_ONE);
    write(value * UNITS_PER_ONE);
  }
  return new Uint8Array(fields.buffer);
}

export function decodeEvents(message: Uint8Array): WorldEvent[] {
  const fields = new Int16Array(Uint8Array.from(message).buffer, 0, message.length >> 1);
  const events: WorldEvent[] = [];
  for (let at = 0; at + FIELDS <= fields.length; at += FIELDS) {
    const kind = EVENT_KINDS[fields[at]];
    if (!kind) throw new RangeError(`There is no event of kind ${fields[at]}.`);
    events.push({
      kind,
      x: fields[at + 1] / UNITS_PER_TILE,
      y: fields[at + 2] / UNITS_PER_TILE,
      dx: fields[at + 3] / UNITS_PER_ONE,
      dy: fields[at + 4] / UNITS_PER_ONE,
      value: fields[at + 5] / UNITS_PER_ONE,
    });
  }
  return events;
}
