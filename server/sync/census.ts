import { CHUNK_SHIFT, type ChunkGrid } from '../../shared/chunks.ts';
import type { AntCensus } from '../../shared/wire/ant-codec.ts';
import { ANT_ID_COUNT, ANT_UNITS_PER_TILE } from '../../shared/wire/ant-list.ts';
import type { World } from '../sim/world.ts';

/** Every ant's place at the last ant frame, in the wire's units: by id, and grouped by chunk. */
export class Census implements AntCensus {
  readonly x = new Int16Array(ANT_ID_COUNT);
  readonly y = new Int16Array(ANT_ID_COUNT);
  readonly looks = new Uint8Array(ANT_ID_COUNT);
  readonly chunks = new Int16Array(ANT_ID_COUNT);
  private readonly idsByChunk = new Int32Array(ANT_ID_COUNT);
  /** Chunk c's ids run from `starts[c]` to `starts[c + 1]`. */
  private readonly starts: Int32Array;
  private idsInUse = 0;

  constructor(private readonly grid: ChunkGrid) {
    this.starts = new Int32Array(grid.count + 2);
  }

  take({ count, ids, x, y, looks }: World['ants']): void {
    const { chunks, starts, idsByChunk } = this;
    const { columns } = this.grid;
    chunks.fill(-1, 0, this.idsInUse);
    starts.fill(0);
    let highestId = 0;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      const chunk = (y[i] >> CHUNK_SHIFT) * columns + (x[i] >> CHUNK_SHIFT);
      this.x[id] = x[i] * ANT_UNITS_PER_TILE;
      this.y[id] = y[i] * ANT_UNITS_PER_TILE;
      this.looks[id] = looks[i];
      chunks[id] = chunk;
      starts[chunk + 2]++;
      if (id > highestId) highestId = id;
    }
    this.idsInUse = highestId + 1;
    // A counting sort, whose cursors end up as the starts.
    for (let chunk = 2; chunk < starts.length; chunk++) starts[chunk] += starts[chunk - 1];
    for (let i = 0; i < count; i++) idsByChunk[starts[chunks[ids[i]] + 1]++] = ids[i];
  }

  countIn(chunk: number): number {
    return this.starts[chunk + 1] - this.starts[chunk];
  }

  idsIn(chunk: number): Int32Array {
    return this.idsByChunk.subarray(this.starts[chunk], this.starts[chunk + 1]);
  }
}
