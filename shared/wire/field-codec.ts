// A chunk of a field is its planes, one after another. A key is those bytes deflated, and a delta is
// their differences from the last ones, deflated.
import { inflateSync } from 'fflate';
import { CHUNK_SIDE } from '../chunks.ts';
import { PLANES } from './layers.ts';

/** Raw deflate. The server brings Node's own, which is faster than one in JavaScript. */
export type Deflate = (bytes: Uint8Array) => Uint8Array;

export const MOST_CHUNK_BYTES = CHUNK_SIDE * CHUNK_SIDE * PLANES.overview.length;

/** One byte more than any chunk needs, so that a message that inflates too far is seen to. */
const scratch = new Uint8Array(MOST_CHUNK_BYTES + 1);

export function encodeFieldKey(content: Uint8Array, deflate: Deflate): Uint8Array {
  return deflate(content);
}

/** Brings `content` up to `latest`, and returns what does the same for a client, or nothing if they are equal. */
export function encodeFieldDelta(
  content: Uint8Array,
  latest: Uint8Array,
  deflate: Deflate,
): Uint8Array | undefined {
  let differs = 0;
  for (let i = 0; i < content.length; i++) differs |= scratch[i] = latest[i] - content[i];
  if (differs === 0) return undefined;
  content.set(latest);
  return deflate(scratch.subarray(0, content.length));
}

export function applyFieldKey(content: Uint8Array, key: Uint8Array): void {
  content.set(inflate(key, content.length));
}

export function applyFieldDelta(content: Uint8Array, delta: Uint8Array): void {
  const differences = inflate(delta, content.length);
  for (let i = 0; i < content.length; i++) content[i] += differences[i];
}

function inflate(message: Uint8Array, length: number): Uint8Array {
  const bytes = inflateSync(message, { out: scratch });
  if (bytes.length !== length) throw new RangeError(`A chunk of ${length} bytes came as ${bytes.length}.`);
  return bytes;
}
