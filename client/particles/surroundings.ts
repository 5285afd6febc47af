import { clamp, type Size } from '../../shared/geometry.ts';
import type { Camera } from '../model/camera.ts';

/** What starts just off the screen drifts onto it. */
const MARGIN_TILES = 4;

/** The whole tiles that are on the screen or near it. `right` and `bottom` are just past them. */
export class Surroundings {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  frame({ x, y, left, top }: Camera, map: Size): this {
    this.left = clamp(Math.floor(left) - MARGIN_TILES, 0, map.width) | 0;
    this.top = clamp(Math.floor(top) - MARGIN_TILES, 0, map.height) | 0;
    this.right = clamp(Math.ceil(2 * x - left) + MARGIN_TILES, 0, map.width) | 0;
    this.bottom = clamp(Math.ceil(2 * y - top) + MARGIN_TILES, 0, map.height) | 0;
    return this;
  }

  holds(column: number, row: number): boolean {
    return column >= this.left && column < this.right && row >= this.top && row < this.bottom;
  }

  equals({ left, top, right, bottom }: Surroundings): boolean {
    return left === this.left && top === this.top && right === this.right && bottom === this.bottom;
  }
}
