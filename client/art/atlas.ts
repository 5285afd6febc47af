import { ANT_FRAMES } from './ant-art.ts';
import { ARROW, GLOW } from './light-art.ts';
import { PARTICLE_ART } from './particle-art.ts';
import { newPen, paintAt, type Art } from './pen.ts';
import { FAN_BLADES, TILE_ART } from './tile-art.ts';

const SIDE_PIXELS = 2048;
/** Keeps neighbours from bleeding into each other in the smaller mipmaps. */
const MARGIN_PIXELS = 8;

/** A square of the atlas, in shares of its side. */
export interface Sprite {
  readonly left: number;
  readonly top: number;
  readonly side: number;
}

/** In rows, from the largest down. */
function pack(arts: Art[]): Map<Art, Sprite> {
  const sprites = new Map<Art, Sprite>();
  let [x, y, bottom] = [0, 0, 0];
  for (const art of new Set(arts.toSorted((a, b) => b.pixels - a.pixels))) {
    const cell = art.pixels + 2 * MARGIN_PIXELS;
    if (x + cell > SIDE_PIXELS) [x, y] = [0, bottom];
    bottom = Math.max(bottom, y + cell);
    if (bottom > SIDE_PIXELS) throw new Error('The atlas is full.');
    const [left, top, side] = [x + MARGIN_PIXELS, y + MARGIN_PIXELS, art.pixels].map((n) => n / SIDE_PIXELS);
    sprites.set(art, { left, top, side });
    x += cell;
  }
  return sprites;
}

const SPRITES = pack([
  ...TILE_ART.filter(({ placing }) => placing !== 'surface'),
  ...ANT_FRAMES,
  ...Object.values<Art>(PARTICLE_ART),
  FAN_BLADES,
  GLOW,
  ARROW,
]);

export function spriteOf(art: Art): Sprite {
  const sprite = SPRITES.get(art);
  if (!sprite) throw new Error('This art is in none of the tables that the atlas packs.');
  return sprite;
}

export function paintAtlas(): HTMLCanvasElement {
  const pen = newPen(SIDE_PIXELS);
  for (const [art, { left, top }] of SPRITES) paintAt(pen, art, left * SIDE_PIXELS, top * SIDE_PIXELS);
  return pen.canvas;
}
