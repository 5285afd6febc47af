import type { Rect, Size } from '../shared/geometry.ts';
import { randomBetween } from './jobs.ts';

/** The widths of view that bots take turns at: close up, a room or two, a district, and the whole map. */
const VIEW_WIDTHS_TILES = [40, 90, 150, Infinity];
const SCREEN_SHAPE = 9 / 16;
const PAN_TILES_PER_SECOND = 8;
const MEAN_SECONDS_AT_A_ZOOM = 30;

/** Pans from place to place, and now and then changes its zoom. */
export class RoamingCamera {
  private x: number;
  private y: number;
  private goal: { x: number; y: number };

  constructor(
    private readonly map: Size,
    private zoom: number,
  ) {
    ({ x: this.x, y: this.y } = this.anywhere());
    this.goal = this.anywhere();
  }

  get rect(): Rect {
    const width = VIEW_WIDTHS_TILES[this.zoom % VIEW_WIDTHS_TILES.length];
    if (width === Infinity) return { x: 0, y: 0, width: this.map.width, height: this.map.height };
    const height = width * SCREEN_SHAPE;
    return { x: this.x - width / 2, y: this.y - height / 2, width, height };
  }

  advance(seconds: number): void {
    if (Math.random() < seconds / MEAN_SECONDS_AT_A_ZOOM) this.zoom++;
    const [dx, dy] = [this.goal.x - this.x, this.goal.y - this.y];
    const share = (PAN_TILES_PER_SECOND * seconds) / Math.hypot(dx, dy);
    if (share >= 1) {
      this.goal = this.anywhere();
    } else {
      this.x += dx * share;
      this.y += dy * share;
    }
  }

  private anywhere(): { x: number; y: number } {
    return { x: randomBetween(0, this.map.width), y: randomBetween(0, this.map.height) };
  }
}
