import { clamp, type Rect, type Size } from './geometry.ts';

export const CHUNK_SHIFT = 5;
export const CHUNK_SIDE = 1 << CHUNK_SHIFT;

/** Cuts a grid into square chunks, numbered row by row. Those at the far edges may be smaller. */
export class ChunkGrid {
  readonly columns: number;
  readonly rows: number;
  readonly count: number;

  constructor(private readonly size: Size) {
    this.columns = Math.ceil(size.width / CHUNK_SIDE);
    this.rows = Math.ceil(size.height / CHUNK_SIDE);
    this.count = this.columns * this.rows;
  }

  at(x: number, y: number): number {
    return (y >> CHUNK_SHIFT) * this.columns + (x >> CHUNK_SHIFT);
  }

  rectOf(chunk: number): Rect {
    const x = (chunk % this.columns) * CHUNK_SIDE;
    const y = Math.floor(chunk / this.columns) * CHUNK_SIDE;
    const { width, height } = this.size;
    return { x, y, width: Math.min(CHUNK_SIDE, width - x), height: Math.min(CHUNK_SIDE, height - y) };
  }

  overlapping({ x, y, width, height }: Rect): number[] {
    const left = clamp(Math.floor(x / CHUNK_SIDE), 0, this.columns);
    const right = clamp(Math.ceil((x + width) / CHUNK_SIDE), 0, this.columns);
    const top = clamp(Math.floor(y / CHUNK_SIDE), 0, this.rows);
    const bottom = clamp(Math.ceil((y + height) / CHUNK_SIDE), 0, this.rows);
    const chunks: number[] = [];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) chunks.push(row * this.columns + column);
    }
    return chunks;
  }
}
