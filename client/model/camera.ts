import { clamp, type Rect, type Size } from '../../shared/geometry.ts';

const MOST_PIXELS_PER_TILE = 96;

/** A place on the map in tiles, or on the screen in pixels. */
export interface Place {
  x: number;
  y: number;
}

/** In pixels. */
export interface Edges {
  top: number;
  right: number;
  bottom: number;
}

/** Which part of the map is on screen. Screen places are CSS pixels from the canvas's top left. */
export class Camera {
  /** The middle of the view, in tiles. */
  x = 0;
  y = 0;
  pixelsPerTile = 8;
  viewport: Size = { width: 1, height: 1 };
  private covered: Edges = { top: 0, right: 0, bottom: 0 };
  /** Where `showWholeMap` last put it. */
  private fitted?: Place & { pixelsPerTile: number };

  constructor(private readonly map: Size) {}

  /** The tiles at the view's left and top edges. */
  get left(): number {
    return this.x - this.viewport.width / 2 / this.pixelsPerTile;
  }

  get top(): number {
    return this.y - this.viewport.height / 2 / this.pixelsPerTile;
  }

  get visible(): Rect {
    const { width, height } = this.viewport;
    return {
      x: this.left,
      y: this.top,
      width: width / this.pixelsPerTile,
      height: height / this.pixelsPerTile,
    };
  }

  /** The zoom at which the whole map just fits. */
  get fittingPixelsPerTile(): number {
    const { width, height } = this.viewport;
    const { top, right, bottom } = this.covered;
    const clearWidth = Math.max(width / 5, width - right);
    const clearHeight = Math.max(height / 5, height - top - bottom);
    return Math.min(clearWidth / this.map.width, clearHeight / this.map.height);
  }

  /** Whether it is still where `showWholeMap` put it. */
  get showsWholeMap(): boolean {
    const { fitted } = this;
    return fitted?.x === this.x && fitted.y === this.y && fitted.pixelsPerTile === this.pixelsPerTile;
  }

  /** Says what the panels now cover. A view of the whole map stays one; any other is the player's, and is left alone. */
  keepClearOf(covered: Edges): void {
    this.covered = covered;
    if (this.showsWholeMap) this.showWholeMap();
  }

  toWorld(screenX: number, screenY: number): Place {
    return { x: this.left + screenX / this.pixelsPerTile, y: this.top + screenY / this.pixelsPerTile };
  }

  toScreen(x: number, y: number): Place {
    return { x: (x - this.left) * this.pixelsPerTile, y: (y - this.top) * this.pixelsPerTile };
  }

  showWholeMap(): void {
    this.zoomTo(this.fittingPixelsPerTile);
    const { map, covered, pixelsPerTile } = this;
    this.x = (map.width + covered.right / pixelsPerTile) / 2;
    this.y = (map.height + (covered.bottom - covered.top) / pixelsPerTile) / 2;
    this.fitted = { x: this.x, y: this.y, pixelsPerTile };
  }

  moveTo(x: number, y: number): void {
    this.x = clamp(x, 0, this.map.width);
    this.y = clamp(y, 0, this.map.height);
  }

  /** Keeps the place under this screen point where it is. */
  zoomTo(pixelsPerTile: number, screenX = this.viewport.width / 2, screenY = this.viewport.height / 2): void {
    const before = this.toWorld(screenX, screenY);
    this.pixelsPerTile = clamp(
      pixelsPerTile,
      Math.min(8, this.fittingPixelsPerTile / 2),
      MOST_PIXELS_PER_TILE,
    );
    const after = this.toWorld(screenX, screenY);
    this.moveTo(this.x + before.x - after.x, this.y + before.y - after.y);
  }
}
