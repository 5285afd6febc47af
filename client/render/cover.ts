import type { QuadBatch } from './gpu.ts';
import type { MapTexture } from './map-texture.ts';
import type { View } from './view.ts';

/** For the shader of a layer that is drawn through a `Cover`. */
export const ON_THE_MAP = {
  attributes: ['aBounds'],
  vertex: /* glsl */ `
    varying vec2 vPlace;
    void main() {
      vPlace = min(cornerOf(aBounds, aCorner), uMap);
      gl_Position = clipOf(vPlace);
    }
  `,
};

/** Smaller blocks would cost more as quads than they save in pixels. */
const LEAST_BLOCK_PIXELS = 12;

export interface Need {
  /** A cell has something to draw unless these bits of its four bytes, with red lowest, are `blank`. */
  bits: number;
  blank?: number;
  /** How many cells before and after a block can show in it, by being smoothed. */
  before: number;
  after: number;
  /** The layer also fills all that lies beyond the map. */
  beyond?: boolean;
}

/**
 * Strips that cover only those parts of the view in which a layer has something to draw.
 * Without a GPU a shader costs as much where it draws nothing, and most layers are mostly nothing.
 */
export class Cover {
  private readonly cells: Int32Array;
  /** In cells: what the strips were last worked out for. */
  private readonly known = { left: 0, top: 0, right: 0, bottom: 0, block: 0, revision: -1 };
  private quads?: QuadBatch;

  constructor(
    private readonly source: MapTexture,
    private readonly need: Need,
  ) {
    this.cells = new Int32Array(source.bytes.buffer);
  }

  draw(quads: QuadBatch, view: View): void {
    const { known, source } = this;
    const { cellTiles } = source;
    const block = Math.ceil(LEAST_BLOCK_PIXELS / view.pixelsPerTile / cellTiles);
    const left = (block * Math.floor(view.left / cellTiles / block)) | 0;
    const top = (block * Math.floor(view.top / cellTiles / block)) | 0;
    const right = (block * Math.ceil(view.right / cellTiles / block)) | 0;
    const bottom = (block * Math.ceil(view.bottom / cellTiles / block)) | 0;
    const moved =
      left !== known.left || top !== known.top || right !== known.right || bottom !== known.bottom;
    if (moved || block !== known.block || source.revision !== known.revision || quads !== this.quads) {
      known.left = left;
      known.top = top;
      known.right = right;
      known.bottom = bottom;
      known.block = block;
      known.revision = source.revision;
      this.quads = quads;
      quads.upload(this.layStrips(quads));
    }
    quads.draw();
  }

  private layStrips(quads: QuadBatch): number {
    const { left, top, right, bottom, block } = this.known;
    const { cellTiles } = this.source;
    let count = 0;
    for (let y = top; y < bottom; y += block) {
      for (let x = left; x < right; x += block) {
        if (!this.isNeeded(x, y, block)) continue;
        const floats = quads.reserve(count + 1);
        floats[4 * count] = x * cellTiles;
        floats[4 * count + 1] = y * cellTiles;
        do x += block;
        while (x < right && this.isNeeded(x, y, block));
        floats[4 * count + 2] = x * cellTiles;
        floats[4 * count + 3] = (y + block) * cellTiles;
        count++;
      }
    }
    return count;
  }

  private isNeeded(left: number, top: number, block: number): boolean {
    const { bits, blank = 0, before, after, beyond = false } = this.need;
    const { width, height } = this.source.texture;
    if (left < 0 || top < 0 || left >= width || top >= height) return beyond;
    if (beyond && (left + block >= width || top + block >= height || left === 0 || top === 0)) return true;
    const right = Math.min(width, left + block + after);
    const bottom = Math.min(height, top + block + after);
    for (let y = Math.max(0, top - before); y < bottom; y++) {
      for (let x = Math.max(0, left - before); x < right; x++)
        if ((this.cells[y * width + x] & bits) !== blank) return true;
    }
    return false;
  }
}
