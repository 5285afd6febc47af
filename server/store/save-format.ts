// The one container for snapshots, log entries and world files. docs/storage.md has its layout.
import { createHash } from 'node:crypto';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { Refusal } from '../../shared/refusal.ts';
import { RULES_VERSION } from '../sim/rules.ts';

/** Raise it when the shape of what is saved changes, and make `unpack` bring the older shapes up to date. */
export const SAVE_VERSION = 1;

/** Like PNG's, it shows at once when a file has been treated as text. */
export const MAGIC = Buffer.from('\x89ANTS\r\n\0', 'latin1');
const [SAVE_VERSION_AT, CHECKSUM_AT, RULES_VERSION_AT, BODY_AT] = [8, 12, 44, 48];
const TEXT_LENGTH_BYTES = 4;
/** At this level Brotli is as small as the fastest deflate, in a quarter of the time. */
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 }, chunkSize: 256 * 1024 };

const ARRAY_TYPES = { Uint8Array, Int32Array, Float32Array, Float64Array };

export interface Unpacked<T = unknown> {
  value: T;
  rulesVersion: number;
}

/** The most that an untrusted save may hold once it is decompressed: in all, and in its JSON. */
export interface Caps {
  bytes: number;
  textBytes: number;
}

export function isSave(bytes: Uint8Array): boolean {
  return MAGIC.equals(bytes.subarray(0, MAGIC.length));
}

/** `value` is what JSON can hold, and typed arrays. */
export function pack(value: unknown, rulesVersion = RULES_VERSION): Uint8Array<ArrayBuffer> {
  const arrays: Uint8Array[] = [];
  const json = JSON.stringify(value, (_, child: unknown) => {
    if (!ArrayBuffer.isView(child)) return child;
    arrays.push(new Uint8Array(child.buffer, child.byteOffset, child.byteLength));
    return { $array: [child.constructor.name, child.byteLength] };
  });
  const text = Buffer.from(json);
  const textLength = Buffer.alloc(TEXT_LENGTH_BYTES);
  textLength.writeUInt32LE(text.length);
  return seal(Buffer.concat([textLength, text, ...arrays]), rulesVersion);
}

/** Compresses `content`, and puts the header before it. The result has a buffer of its own, to hand to a thread. */
export function seal(content: Uint8Array, rulesVersion = RULES_VERSION): Uint8Array<ArrayBuffer> {
  const body = brotliCompressSync(content, QUICKLY);
  const save = Buffer.alloc(BODY_AT + body.length);
  save.set(MAGIC);
  save.writeUInt32LE(SAVE_VERSION, SAVE_VERSION_AT);
  save.writeUInt32LE(rulesVersion, RULES_VERSION_AT);
  save.set(body, BODY_AT);
  save.set(checksumOf(save), CHECKSUM_AT);
  return save;
}

/** Throws a `Refusal` if the save is damaged, too large or too new. */
export function unpack(bytes: Uint8Array, caps?: Caps): Unpacked {
  const save = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (!isSave(save)) throw new Refusal('This is not an Antmosphere world file.');
  if (save.length < BODY_AT) throw damaged('it is cut short');
  const version = save.readUInt32LE(SAVE_VERSION_AT);
  const isIntact = checksumOf(save).equals(save.subarray(CHECKSUM_AT, RULES_VERSION_AT));
  if (!isIntact || version === 0) throw damaged('its checksum does not match');
  if (version > SAVE_VERSION) {
    throw new Refusal(
      `This world was saved by a newer Antmosphere, in save version ${version}, and this one reads up to ` +
        `version ${SAVE_VERSION}: upgrade to open it.`,
      TOO_NEW_STATUS,
    );
  }
  try {
    const content = brotliDecompressSync(save.subarray(BODY_AT), {
      ...QUICKLY,
      maxOutputLength: caps?.bytes,
    });
    return { value: parse(content, caps), rulesVersion: save.readUInt32LE(RULES_VERSION_AT) };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw caps && isTooLarge ? tooLarge('once decompressed', caps.bytes) : damaged('it cannot be decoded');
  }
}

/** Tells a save that must be left alone from one that is damaged. */
export const TOO_NEW_STATUS = 422;

export function damaged(cause: string): Refusal {
  return new Refusal(`This saved world is damaged: ${cause}.`);
}

export function tooLarge(when: string, limitBytes: number): Refusal {
  return new Refusal(`A world file is limited to ${limitBytes / 2 ** 20} MB ${when}.`, 413);
}

/** Covers both versions, so that a damaged version number is not taken for a newer one. */
function checksumOf(save: Buffer): Buffer {
  const hash = createHash('sha256').update(save.subarray(0, CHECKSUM_AT));
  return hash.update(save.subarray(RULES_VERSION_AT)).digest();
}

/** The arrays follow the JSON in the order in which it names them, so no byte can be used twice. */
function parse(content: Buffer, caps?: Caps): unknown {
  const textBytes = content.readUInt32LE();
  if (caps && textBytes > caps.textBytes) throw tooLarge('of events and devices', caps.textBytes);
  let at = TEXT_LENGTH_BYTES + textBytes;
  const text = content.toString('utf8', TEXT_LENGTH_BYTES, at);
  const value: unknown = JSON.parse(text, (_, child: { $array?: unknown } | null) => {
    if (!Array.isArray(child?.$array)) return child;
    const [type, byteLength] = child.$array as [keyof typeof ARRAY_TYPES, number];
    if (!Object.hasOwn(ARRAY_TYPES, type) || !Number.isInteger(byteLength) || byteLength < 0) {
      throw damaged('it names an unknown kind of array');
    }
    const { buffer } = new Uint8Array(content.subarray(at, (at += byteLength)));
    return new ARRAY_TYPES[type](buffer);
  });
  if (at !== content.length) throw damaged('its arrays do not fill it exactly');
  return value;
}
