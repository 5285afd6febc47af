import { ChunkGrid } from '../chunks.ts';
import type { Size } from '../geometry.ts';
import { chunkBytes } from './field-codec.ts';
import { cellsOf, cellTilesOf, PLANES, type FieldLayer } from './layers.ts';
import { CALM_LEVEL } from './levels.ts';

export type PlaneName<L extends FieldLayer> = (typeof PLANES)[L][number];

/** A client's copy of one layer, over the whole map. Chunks out of view keep what they last held. */
export class Field<L extends FieldLayer = FieldLayer> {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly cellTiles: number;
  readonly chunks: ChunkGrid;
  /** Levels (see `levels.ts`), row by row. */
  readonly planes: Record<PlaneName<L>, Uint8Array>;
  /** Grows with every change. */
  revision = 0;
  /** By chunk: the `revision` of its last change, or 0 if it has never arrived. */
  readonly revisions: Uint32Array;
  /** By chunk: 1 while the server is keeping it current. */
  readonly live: Uint8Array;
  private readonly planesInOrder: DataView[];

  constructor(layer: L, map: Size) {
    ({ width: this.width, height: this.height } = cellsOf(layer, map));
    this.cellTiles = cellTilesOf(layer, map);
    this.chunks = new ChunkGrid(this);
    const planes = PLANES[layer].map((name) => {
      const atRest = name === 'windX' || name === 'windY' ? CALM_LEVEL : 0;
      return [name, new Uint8Array(this.width * this.height).fill(atRest)] as const;
    });
    this.planes = Object.fromEntries(planes) as Record<string, Uint8Array>;
    this.planesInOrder = planes.map(([, plane]) => new DataView(plane.buffer));
    this.revisions = new Uint32Array(this.chunks.count);
    this.live = new Uint8Array(this.chunks.count);
  }

  /** The index in a plane of a place on the map, given in tiles. */
  cellAt(x: number, y: number): number {
    return ((y / this.cellTiles) | 0) * this.width + ((x / this.cellTiles) | 0);
  }

  bytesIn(chunk: number): number {
    return chunkBytes(this.chunks.rectOf(chunk), this.planesInOrder.length);
  }

  store(chunk: number, content: Uint8Array): void {
    const { x, y, width, height } = this.chunks.rectOf(chunk);
    const source = new DataView(content.buffer, content.byteOffset);
    let from = 0;
    for (const plane of this.planesInOrder) {
      for (let row = y; row < y + height; row++) {
        let to = row * this.width + x;
        const end = to + width;
        for (; to + 4 <= end; to += 4, from += 4) plane.setInt32(to, source.getInt32(from, true), true);
        while (to < end) plane.setUint8(to++, source.getUint8(from++));
      }
    }
    this.revisions[chunk] = ++this.revision;
    this.live[chunk] = 1;
  }
}
