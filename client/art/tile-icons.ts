import { TILES } from '../../shared/tiles.ts';
import { newPen, paintAt, placed, type Pen } from './pen.ts';
import { FAN_BLADES, FAN_HUB, TILE_ART } from './tile-art.ts';

const ICON_PIXELS = 96;

/** By tile id, as 0xRRGGBB. */
export const TILE_COLOURS: readonly number[] = TILE_ART.map(({ colour }) => colour);

export function tileIcon(tile: number): HTMLCanvasElement {
  const { blows } = TILES[tile];
  const paint = (pen: Pen): void => {
    if (blows) pen.rotate(Math.atan2(blows[1], blows[0]));
    TILE_ART[tile].paint(pen);
    if (blows) placed(pen, FAN_HUB.x, 0, 0, FAN_HUB.radius, () => FAN_BLADES.paint(pen));
  };
  const pen = newPen(ICON_PIXELS);
  paintAt(pen, { pixels: ICON_PIXELS, paint }, 0, 0);
  return pen.canvas;
}
