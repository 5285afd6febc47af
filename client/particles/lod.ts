import type { Camera } from '../model/camera.ts';

/** Detail falls in a straight line from each band's start to its end. */
const BANDS = [
  { from: 0, to: 20, detailFrom: 1, detailTo: 1 },
  { from: 20, to: 50, detailFrom: 1, detailTo: 0.6 },
  { from: 50, to: 80, detailFrom: 0.6, detailTo: 0.3 },
  { from: 80, to: 100, detailFrom: 0.3, detailTo: 0.1 },
];

const GROUND_LEVEL_PIXELS_PER_TILE = 96;
const HEIGHT_PER_HALVING = 6;
const DISTANCE_TO_CORNER = 15;

/** The share of particles to show. A `scale` under 1 makes it fall more slowly within each band. */
export function detailAt(distance: number, scale = 1): number {
  for (let i = 0; i < BANDS.length; i++) {
    const { from, to, detailFrom, detailTo } = BANDS[i];
    if (distance < to)
      return detailFrom + ((detailTo - detailFrom) * (distance - from) * scale) / (to - from);
  }
  return 0;
}

/**
 * Zoom counts as height, by its logarithm, and the rest is measured in screens, never in tiles.
 * So all that is on screen is within 60, even with the largest map on a phone, and a breach there is in range.
 */
export class Viewpoint {
  private x = 0;
  private y = 0;
  height = 0;
  private distancePerTile = 0;

  follow({ x, y, pixelsPerTile, viewport: { width, height } }: Camera): void {
    this.x = x;
    this.y = y;
    this.height = HEIGHT_PER_HALVING * Math.max(0, Math.log2(GROUND_LEVEL_PIXELS_PER_TILE / pixelsPerTile));
    this.distancePerTile = (2 * DISTANCE_TO_CORNER * pixelsPerTile) / Math.sqrt(width ** 2 + height ** 2);
  }

  distanceTo(place: { x: number; y: number }): number {
    const aside = ((place.x - this.x) ** 2 + (place.y - this.y) ** 2) * this.distancePerTile ** 2;
    return Math.sqrt(aside + this.height ** 2);
  }
}
