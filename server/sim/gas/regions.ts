import { CHUNK_SHIFT, ChunkGrid } from '../../../shared/chunks.ts';
import type { GasField } from './gas-field.ts';
import type { Sweep } from './sweep.ts';

/** A region is a slice of one chunk: wide, since the sweep is fastest along rows, and low, to fit rooms. */
const HEIGHT_SHIFT = 3;
export const REGION_WIDTH = 1 << CHUNK_SHIFT;
export const REGION_HEIGHT = 1 << HEIGHT_SHIFT;
/** A gust is a flow of 2 ** 15 units, a thirty-second of an atmosphere, or more through any face. */
const GUST_SHIFT = 15;

/**
 * Knows where air can move. A region sleeps only while none of its faces, those on its border included,
 * has a flow or would gain one. Stepping it would change nothing, so sleep is exact.
 */
export class Regions {
  readonly revisions: Uint32Array;
  private readonly chunks: ChunkGrid;
  private readonly columns: number;
  private readonly awake: Uint8Array;
  /** As of the last tick's end. Between ticks flows can only be stopped, so it errs on the safe side. */
  private readonly gusty: Uint8Array;
  /** The awake regions, in no order. */
  private readonly awakeList: number[] = [];
  private readonly awakeInBand: Int32Array;

  constructor(private readonly field: GasField) {
    this.chunks = new ChunkGrid(field);
    this.revisions = new Uint32Array(this.chunks.count);
    this.columns = this.chunks.columns;
    this.awakeInBand = new Int32Array(Math.ceil(field.height / REGION_HEIGHT));
    this.awake = new Uint8Array(this.columns * this.awakeInBand.length);
    this.gusty = new Uint8Array(this.awake.length);
  }

  isAwakeAt(x: number, y: number): boolean {
    return this.awake[this.at(x, y)] === 1;
  }

  isGustyAt(x: number, y: number): boolean {
    return this.gusty[this.at(x, y)] === 1;
  }

  /** To be told of every change to a tile that does not come from a step. */
  disturb(x: number, y: number): void {
    this.wake(this.at(x, y));
    this.revisions[this.chunks.at(x, y)]++;
  }

  wakeAll(): void {
    for (let region = 0; region < this.awake.length; region++) this.wake(region);
  }

  /** Wakes each sleeping region that air is about to enter or leave. */
  wakeNeighbours(): void {
    const { awake, awakeList, columns } = this;
    const { width, height } = this.field;
    for (let i = awakeList.length - 1; i >= 0; i--) {
      const region = awakeList[i];
      const left = this.leftOf(region);
      const top = this.topOf(region);
      const right = Math.min(width, left + REGION_WIDTH);
      const bottom = Math.min(height, top + REGION_HEIGHT);
      if (left > 0 && !awake[region - 1] && this.stirsX(left, top, bottom)) this.wake(region - 1);
      if (right < width && !awake[region + 1] && this.stirsX(right, top, bottom)) this.wake(region + 1);
      if (top > 0 && !awake[region - columns] && this.stirsY(top, left, right)) this.wake(region - columns);
      if (bottom < height && !awake[region + columns] && this.stirsY(bottom, left, right)) {
        this.wake(region + columns);
      }
    }
  }

  /** Sweeps the awake regions, joined up side by side, and returns how many tiles they hold. */
  sweepAwake(sweep: Sweep): number {
    const { awake, awakeInBand, columns } = this;
    const { width, height } = this.field;
    let tiles = 0;
    for (let band = 0; band < awakeInBand.length; band++) {
      if (awakeInBand[band] === 0) continue;
      const top = band * REGION_HEIGHT;
      const bottom = Math.min(height, top + REGION_HEIGHT);
      for (let column = 0; column < columns; column++) {
        if (!awake[band * columns + column]) continue;
        const left = column * REGION_WIDTH;
        while (column < columns && awake[band * columns + column]) column++;
        const right = Math.min(width, column * REGION_WIDTH);
        for (let y = top; y < bottom; y++) sweep.stepSpan(y, left, right);
        tiles += (right - left) * (bottom - top);
      }
    }
    return tiles;
  }

  /** Ends a tick: notes where air may have changed, and lets the regions that have come to rest sleep. */
  settle(): void {
    const { awakeList } = this;
    let kept = 0;
    for (const region of awakeList) {
      const left = this.leftOf(region);
      const top = this.topOf(region);
      this.revisions[this.chunks.at(left, top)]++;
      const flowBits = this.flowBitsIn(left, top);
      this.gusty[region] = Number(flowBits >> GUST_SHIFT !== 0);
      if (flowBits === 0 && this.staysAtRest(left, top)) {
        this.awake[region] = 0;
        this.awakeInBand[top >> HEIGHT_SHIFT]--;
      } else awakeList[kept++] = region;
    }
    awakeList.length = kept;
  }

  /** The sizes of the flows through all of a region's faces, or-ed together. It stops at the first gust. */
  private flowBitsIn(left: number, top: number): number {
    const { width, height, flowX, flowY } = this.field;
    const right = Math.min(width, left + REGION_WIDTH);
    const bottom = Math.min(height, top + REGION_HEIGHT);
    let bits = 0;
    for (let x = left; x < right; x++) bits |= Math.abs(flowY[bottom * width + x]);
    for (let y = top; y < bottom && bits >> GUST_SHIFT === 0; y++) {
      const end = y * width + right;
      for (let index = y * width + left; index < end; index++) {
        bits |= Math.abs(flowX[index + y]) | Math.abs(flowY[index]);
      }
      bits |= Math.abs(flowX[end + y]);
    }
    return bits;
  }

  private staysAtRest(left: number, top: number): boolean {
    const right = Math.min(this.field.width, left + REGION_WIDTH);
    const bottom = Math.min(this.field.height, top + REGION_HEIGHT);
    for (let x = left; x <= right; x++) if (this.stirsX(x, top, bottom)) return false;
    for (let y = top; y <= bottom; y++) if (this.stirsY(y, left, right)) return false;
    return true;
  }

  /** Whether air is about to cross this upright line of faces. */
  private stirsX(x: number, top: number, bottom: number): boolean {
    for (let y = top; y < bottom; y++) if (this.field.nextFlowX(x, y) !== 0) return true;
    return false;
  }

  private stirsY(y: number, left: number, right: number): boolean {
    for (let x = left; x < right; x++) if (this.field.nextFlowY(x, y) !== 0) return true;
    return false;
  }

  private wake(region: number): void {
    if (this.awake[region]) return;
    this.awake[region] = 1;
    this.awakeList.push(region);
    this.awakeInBand[this.topOf(region) >> HEIGHT_SHIFT]++;
  }

  private at(x: number, y: number): number {
    return (y >> HEIGHT_SHIFT) * this.columns + (x >> CHUNK_SHIFT);
  }

  private leftOf(region: number): number {
    return (region % this.columns) << CHUNK_SHIFT;
  }

  private topOf(region: number): number {
    return (region / this.columns) << HEIGHT_SHIFT;
  }
}
