import type { Random } from './random.ts';
import type { Source } from './source.ts';

/** Squares of the map, each with a weight, to pick from at random. It keeps its memory when it is cleared. */
export class Places {
  count = 0;
  totalWeight = 0;
  private weightedColumns = 0;
  private sideTiles = 1;
  private corners = new Int32Array(256);
  private weightsSoFar = new Float64Array(256);

  /** By weight. */
  get middleX(): number {
    return this.count > 0 ? this.weightedColumns / this.totalWeight + this.sideTiles / 2 : 0;
  }

  clear(sideTiles: number): void {
    this.count = this.totalWeight = this.weightedColumns = 0;
    this.sideTiles = sideTiles;
  }

  add(column: number, row: number, weight: number): void {
    if (this.count === this.corners.length) this.grow();
    this.corners[this.count] = (row << 16) | column;
    this.weightsSoFar[this.count++] = this.totalWeight += weight;
    this.weightedColumns += column * weight;
  }

  /** Moves the source to a random point of a square, chosen by weight. */
  pick(source: Source, random: Random): void {
    const wanted = random.next() * this.totalWeight;
    let low = 0;
    for (let high = this.count - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.weightsSoFar[middle] > wanted) high = middle;
      else low = middle + 1;
    }
    source.x = (this.corners[low] & 0xffff) + random.next() * this.sideTiles;
    source.y = (this.corners[low] >> 16) + random.next() * this.sideTiles;
  }

  private grow(): void {
    const { corners, weightsSoFar, count } = this;
    (this.corners = new Int32Array(2 * count)).set(corners);
    (this.weightsSoFar = new Float64Array(2 * count)).set(weightsSoFar);
  }
}
