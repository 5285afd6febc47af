// A chunk of a field is its planes, one after another, padded so that it can be worked on four bytes at a time.
// A delta is their differences from the last ones, and a key their differences from zeros. Its first byte says
// whether the rest is all the differences, deflated, or a list of the few that are not zero.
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

const Form = { deflated: 0, listed: 1 } as const;
/** An ordinary edit changes no more words than this. Every client gets each edit, and a list costs no inflating. */
const MOST_LISTED_WORDS = 8;
const LISTED_ENTRY_BYTES = 3;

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
  return deflated(content, deflate);
}

/** Brings `content` up to `latest`, and returns what does the same for a client, or nothing if they are equal. */
export function encodeFieldDelta(
  content: Uint8Array,
  latest: Uint8Array,
  deflate: Deflate,
): Uint8Array | undefined {
  const [was, now] = [wordsOf(content), wordsOf(latest)];
  let changedWords = 0;
  for (let i = 0; i < was.length; i++) {
    differenceWords[i] = subtractBytes(now[i], was[i]);
    changedWords += Number(now[i] !== was[i]);
  }
  if (changedWords === 0) return undefined;
  content.set(latest);
  const bytes = differences.subarray(0, content.length);
  return changedWords <= MOST_LISTED_WORDS ? listed(bytes) : deflated(bytes, deflate);
}

export function applyFieldKey(content: Uint8Array, key: Uint8Array, inflate = inflateInJavaScript): void {
  applyFieldDelta(content.fill(0), key, inflate);
}

export function applyFieldDelta(content: Uint8Array, delta: Uint8Array, inflate = inflateInJavaScript): void {
  if (delta[0] === Form.listed) return applyList(content, delta);
  const bytes = inflate(delta.subarray(1));
  if (bytes.length !== content.length) {
    throw new RangeError(`A chunk of ${content.length} bytes came as ${bytes.length}.`);
  }
  differences.set(bytes);
  const words = wordsOf(content);
  for (let i = 0; i < words.length; i++) words[i] = addBytes(words[i], differenceWords[i]);
}

function deflated(bytes: Uint8Array, deflate: Deflate): Uint8Array {
  const body = deflate(bytes);
  const message = new Uint8Array(1 + body.length);
  message[0] = Form.deflated;
  message.set(body, 1);
  return message;
}

function listed(bytes: Uint8Array): Uint8Array {
  const message: number[] = [Form.listed];
  for (let i = 0; i < bytes.length; i++) if (bytes[i] !== 0) message.push(i & 0xff, i >> 8, bytes[i]);
  return Uint8Array.from(message);
}

function applyList(content: Uint8Array, message: Uint8Array): void {
  for (let at = 1; at + LISTED_ENTRY_BYTES <= message.length; at += LISTED_ENTRY_BYTES) {
    content[message[at] | (message[at + 1] << 8)] += message[at + 2];
  }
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
