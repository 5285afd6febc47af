import type { Rect } from '../../shared/geometry.ts';
import type { Field } from '../../shared/wire/field.ts';
import { Cover } from './cover.ts';
import type { Gpu, QuadBatch } from './gpu.ts';
import { cellByCell, MapTexture } from './map-texture.ts';
import type { View } from './view.ts';

const FADE_SECONDS = 0.5;

/** For shaders: the two channels of a sample, part of the way from what they were to what they are. */
export const FADING_GLSL = /* glsl */ `
  uniform float uFade;
  vec2 faded(vec4 cell) { return mix(cell.ba, cell.rg, uFade); }
`;

/** Two channels of a field that is sent only now and then, and would otherwise be seen to step. */
export class FadingTexture {
  private fade = 1;
  private readonly cover: Cover;
  readonly cells: MapTexture;

  /** `paint` writes red and green. */
  constructor(
    gpu: Gpu,
    field: Pick<Field, 'width' | 'height' | 'cellTiles' | 'chunks' | 'revisions'>,
    paint: (chunk: Rect, bytes: Uint8Array) => void,
  ) {
    const painted = new Uint32Array(field.chunks.count);
    const keepAsOld = cellByCell(field.width, (_x, _y, bytes, at) => {
      bytes[at + 2] = bytes[at];
      bytes[at + 3] = bytes[at + 1];
    });
    this.cells = new MapTexture(gpu, field, 'smooth', {
      // A chunk comes up twice for each change: to start its fade, and to end it.
      stampAt: (x, y) => field.revisions[field.chunks.at(x, y)] + painted[field.chunks.at(x, y)],
      paint: (rect, bytes) => {
        const chunk = field.chunks.at(rect.x, rect.y);
        this.fade = 0;
        keepAsOld(rect, bytes);
        if (painted[chunk] !== field.revisions[chunk]) paint(rect, bytes);
        painted[chunk] = field.revisions[chunk];
      },
    });
    // Below 8 of 255, nothing shows.
    this.cover = new Cover(this.cells, { bits: ~0x07070707, before: 1, after: 1 });
  }

  /** Draws a shader that samples `cells`, wherever they hold anything. */
  draw(quads: QuadBatch, view: View): void {
    this.fade = Math.min(1, this.fade + view.elapsedSeconds / FADE_SECONDS);
    if (this.fade === 1) this.cells.refresh(view);
    quads.uniforms.uFade = this.fade;
    this.cover.draw(quads, view);
  }
}
