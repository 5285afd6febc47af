import { constants, deflateRawSync } from 'node:zlib';
import type { Rect } from '../../shared/geometry.ts';
import {
  chunkBytes,
  encodeFieldDelta,
  encodeFieldKey,
  fieldChecksum,
  MOST_CHUNK_BYTES,
} from '../../shared/wire/field-codec.ts';
import type { Stream } from '../../shared/wire/state.ts';
import { Source } from './source.ts';

export interface FieldSampler {
  planes: number;
  /** Writes the planes of these cells into `out`, which starts as zeros. */
  sample(cells: Rect, out: Uint8Array): void;
  /** Differs whenever the chunk may have changed. Without it, the chunk is sampled every time. */
  revisionOf?(chunk: number): number;
}

/** Differences are mostly runs, and a small window spares zlib from clearing 256 kB for each message. */
const DEFLATE_OPTIONS = { strategy: constants.Z_RLE, windowBits: 9, memLevel: 6, chunkSize: 4096 };
const deflate = (bytes: Uint8Array): Uint8Array => deflateRawSync(bytes, DEFLATE_OPTIONS);

const NOTHING = new Uint8Array(0);
const scratch = new Uint8Array(MOST_CHUNK_BYTES);

export class FieldSource extends Source {
  private content = NOTHING;
  private revision?: number;

  constructor(
    stream: Stream,
    private readonly sampler: FieldSampler,
    private readonly chunk: number,
    private readonly cells: Rect,
  ) {
    super(stream);
  }

  /** With a `tolerance`, in levels, smaller changes wait for a refresh that has none. Returns the bytes sent. */
  refresh(tolerance = 0): number {
    if (!this.watched) return 0;
    if (this.revision !== undefined && this.revision === this.sampler.revisionOf?.(this.chunk)) return 0;
    const latest = this.sample();
    if (tolerance > 0 && isWithin(tolerance, this.content, latest)) {
      this.forgetRevision();
      return 0;
    }
    const delta = encodeFieldDelta(this.content, latest, deflate);
    if (delta) this.publish(delta);
    return delta?.length ?? 0;
  }

  /** Makes the next refresh look at the world, whatever its revision says. */
  forgetRevision(): void {
    this.revision = undefined;
  }

  protected open(): void {
    this.content = this.sample().slice();
  }

  protected close(): void {
    this.content = NOTHING;
  }

  protected encodeKey(): Uint8Array {
    return encodeFieldKey(this.content, deflate);
  }

  protected checksum(): number {
    return fieldChecksum(this.content);
  }

  private sample(): Uint8Array<ArrayBuffer> {
    const latest = scratch.subarray(0, chunkBytes(this.cells, this.sampler.planes)).fill(0);
    this.sampler.sample(this.cells, latest);
    this.revision = this.sampler.revisionOf?.(this.chunk);
    return latest;
  }
}

function isWithin(tolerance: number, a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - b[i]) > tolerance) return false;
  return true;
}
