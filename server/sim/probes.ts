import { contains, type Rect, type Size } from '../../shared/geometry.ts';

export interface Probe {
  name: string;
  rect: Rect;
  entries: number;
  foodTaken: number;
}

/** Named rects that count what ants do in them. */
export class Probes {
  readonly list: Probe[] = [];
  private readonly width: number;
  /** By tile: how many probes cover it. */
  readonly cover: Uint8Array;

  constructor({ width, height }: Size) {
    this.width = width;
    this.cover = new Uint8Array(width * height);
  }

  add(probe: Probe): void {
    this.list.push({ ...probe, rect: { ...probe.rect } });
    this.changeCover(probe.rect, 1);
  }

  remove(name: string): void {
    const place = this.list.findIndex((probe) => probe.name === name);
    if (place >= 0) this.changeCover(this.list.splice(place, 1)[0].rect, -1);
  }

  countEntry(from: number, to: number): void {
    if (this.cover[to] === 0) return;
    for (const probe of this.list) if (this.covers(probe, to) && !this.covers(probe, from)) probe.entries++;
  }

  countFoodTaken(index: number): void {
    if (this.cover[index] === 0) return;
    for (const probe of this.list) if (this.covers(probe, index)) probe.foodTaken++;
  }

  private covers({ rect }: Probe, index: number): boolean {
    return contains(rect, index % this.width, (index / this.width) | 0);
  }

  private changeCover({ x, y, width, height }: Rect, change: number): void {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) this.cover[row * this.width + column] += change;
    }
  }
}
