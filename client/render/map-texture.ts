import { CHUNK_SIDE, ChunkGrid } from '../../shared/chunks.ts';
import type { Rect, Size } from '../../shared/geometry.ts';
import type { Gpu, Texture } from './gpu.ts';
import type { View } from './view.ts';

/** Cells beside the view bleed into it when they are smoothed. */
const MARGIN_CELLS = 2;

export interface CellPainter {
  /** Any number that changes whenever the chunk with this corner must be painted again. */
  stampAt(x: number, y: number): number;
  /** Writes four bytes a cell. */
  paint(chunk: Rect, bytes: Uint8Array): void;
}

/** A texture with a cell for each tile, or each few. Only chunks that are in view and have changed cost anything. */
export class MapTexture {
  readonly texture: Texture;
  readonly bytes: Uint8Array;
  readonly cellTiles: number;
  /** Grows with every upload. */
  revision = 0;
  private readonly chunks: { rect: Rect; stamp: number }[];

  constructor(
    private readonly gpu: Gpu,
    size: Size & { cellTiles?: number },
    sampling: 'smooth' | 'exact',
    private readonly painter: CellPainter,
  ) {
    this.bytes = new Uint8Array(4 * size.width * size.height);
    this.texture = gpu.cells(this.bytes, size, sampling);
    this.cellTiles = size.cellTiles ?? 1;
    const grid = new ChunkGrid(size);
    this.chunks = Array.from({ length: grid.count }, (_, chunk) => ({ rect: grid.rectOf(chunk), stamp: -1 }));
  }

  refresh(view: View): void {
    const { cellTiles, painter } = this;
    const margin = MARGIN_CELLS * cellTiles;
    let top = Infinity;
    let bottom = 0;
    for (let i = 0; i < this.chunks.length; i++) {
      const chunk = this.chunks[i];
      const { x, y, height } = chunk.rect;
      if (!view.shows(x * cellTiles - margin, y * cellTiles - margin, CHUNK_SIDE * cellTiles + 2 * margin))
        continue;
      const stamp = painter.stampAt(x, y);
      if (stamp === chunk.stamp) continue;
      chunk.stamp = stamp;
      painter.paint(chunk.rect, this.bytes);
      top = Math.min(top, y);
      bottom = y + height;
    }
    if (top >= bottom) return;
    this.gpu.uploadRows(this.texture, top, bottom);
    this.revision++;
  }
}

/** A painter's `paint`, from a function that writes one cell at byte `at`. */
export function cellByCell(
  width: number,
  paintCell: (x: number, y: number, bytes: Uint8Array, at: number) => void,
): CellPainter['paint'] {
  return (chunk, bytes) => {
    for (let y = chunk.y; y < chunk.y + chunk.height; y++) {
      for (let x = chunk.x; x < chunk.x + chunk.width; x++) paintCell(x, y, bytes, 4 * (y * width + x));
    }
  };
}
