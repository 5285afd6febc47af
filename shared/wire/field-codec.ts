// A chunk of a field is its planes, one after another, padded so that it can be worked on four bytes at a time.
// A key is those bytes deflated, and a delta is their differences from the last ones, deflated.
import { inflateSync } from 'fflate';
import { CHUNK_SIDE } from '../chunks.ts';
import type { Size } from '../geometry.ts';
import { addToChecksum, EMPTY_CHECKSUM } from './checksum.ts';
import { PLANES } from './layers.ts';

/** Raw deflate. Programs in Node bring its own, which is faster than one in JavaScript. */
export type Deflate = (bytes: Uint8Array) => Uint8Array;
/** Its result has at most one byte more than `MOST_CHUNK_BYTES`. */
export type Inflate = (message: Uint8Array) => Uint8Array;

export const MOST_CHUNK_BYTES = CHUNK_SIDE * CHUNK_SIDE * PLANES.overview.length;

const TOP_BITS = 0x80808080 | 0;
const LOW_BITS = ~TOP_BITS;

const inflated = new Uint8Array(MOST_CHUNK_BYTES + 1);
const differences = new Uint8Array(MOST_CHUNK_BYTES);
const differenceWords = wordsOf(differences);

export const inflateInJavaScript: Inflate = (message) => inflateSync(message, { out: inflated });

export function chunkBytes({ width, height }: Size, planes: number): number {
  return 4 * Math.ceil((width * height * planes) / 4);
}

export function fieldChecksum(content: Uint8Array): number {
  const words = wordsOf(content);
  let checksum = EMPTY_CHECKSUM;
  for (let i = 0; i < words.length; i++) checksum = addToChecksum(checksum, words[i]);
  return checksum;
}

export function encodeFieldKey(content: Uint8Array, deflate: Deflate): Uint8Array {
  return deflate(content);
}

/** Brings `content` up to `latest`, and returns what does the same for a client, or nothing if they are equal. */
export function encodeFieldDelta(
  content: Uint8Array,
  latest: Uint8Array,
  deflate: Deflate,
): Uint8Array | undefined {
  const [was, now] = [wordsOf(content), wordsOf(latest)];
  let differs = 0;
  for (let i = 0; i < was.length; i++) differs |= differenceWords[i] = subtractBytes(now[i], was[i]);
  if (differs === 0) return undefined;
  content.set(latest);
  return deflate(differences.subarray(0, content.length));
}

export function applyFieldKey(content: Uint8Array, key: Uint8Array, inflate = inflateInJavaScript): void {
  applyFieldDelta(content.fill(0), key, inflate);
}

export function applyFieldDelta(content: Uint8Array, delta: Uint8Array, inflate = inflateInJavaScript): void {
  const bytes = inflate(delta);
  if (bytes.length !== content.length) {
    throw new RangeError(`A chunk of ${content.length} bytes came as ${bytes.length}.`);
  }
  differences.set(bytes);
  const words = wordsOf(content);
  for (let i = 0; i < words.length; i++) words[i] = addBytes(words[i], differenceWords[i]);
}

function wordsOf({ buffer, byteOffset, length }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length / 4);
}

/** Each of the four bytes on its own: the top bits are left out of the sum, so that no carry crosses over. */
function addBytes(a: number, b: number): number {
  return ((a & LOW_BITS) + (b & LOW_BITS)) ^ ((a ^ b) & TOP_BITS);
}

function subtractBytes(a: number, b: number): number {
  return ((a | TOP_BITS) - (b & LOW_BITS)) ^ ((a ^ ~b) & TOP_BITS);
}
