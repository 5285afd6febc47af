import type { Size } from '../../../shared/geometry.ts';

/** An ant deposits, senses, steers and breathes on one tick in this many. */
export const STEER_EVERY_TICKS = 4;

/** Everything that is known of an ant, as one array for each fact. */
class AntColumns {
  ids = new Int32Array();
  x = new Float32Array();
  y = new Float32Array();
  /** A unit vector. */
  headingX = new Float32Array();
  headingY = new Float32Array();
  /** Tiles a tick. */
  pace = new Float32Array();
  /** `AntLook` bits. */
  looks = new Uint8Array();
  /** 1 while it is going home without a load, to eat or sleep. */
  homing = new Uint8Array();
  /** The strength of its next deposit. */
  scent = new Float64Array();
  /** The dead-end rule's watch: where it began (moved along by any wind), its steers, and the tiles walked. */
  watchX = new Float32Array();
  watchY = new Float32Array();
  watchSteers = new Uint8Array();
  watchWalked = new Float32Array();
  /** For how many more steers it ignores marks. */
  blindSteers = new Uint8Array();
  /** 1 when rested, 0 when it suffocates. */
  breath = new Float32Array();
  /** How many steers a full breath lasts in vacuum. */
  staminaSteers = new Uint8Array();
  bornTick = new Int32Array();
  wakesTick = new Int32Array();
  starvesTick = new Int32Array();
  diesTick = new Int32Array();
}

type ColumnName = keyof AntColumns;
type Column = AntColumns[ColumnName];
const COLUMN_NAMES = Object.keys(new AntColumns()) as ColumnName[];

export interface AntsSnapshot {
  columns: Record<ColumnName, Column>;
  /** The ids of the dead, oldest first. */
  freeIds: Int32Array;
}

const SORT_BLOCK_SHIFT = 4;

/** The living ants, dense from 0 to `count - 1`. An ant's index may change on any tick; its id never does. */
export class Ants extends AntColumns {
  count = 0;
  /** By tile: how many ants are on it. */
  readonly crowd: Int32Array;
  private readonly width: number;
  private readonly blockColumns: number;
  private readonly blockStarts: Int32Array;
  /** A ring, with as many places as the columns. */
  private freeIds = new Int32Array();
  private firstFree = 0;
  private freeCount = 0;
  private destinations = new Int32Array();
  /** One unused column of each type, for sorting into. */
  private readonly spares = new Map<unknown, Column>();

  constructor({ width, height }: Size) {
    super();
    this.width = width;
    this.crowd = new Int32Array(width * height);
    this.blockColumns = (width >> SORT_BLOCK_SHIFT) + 1;
    this.blockStarts = new Int32Array(this.blockColumns * ((height >> SORT_BLOCK_SHIFT) + 1));
  }

  tileOf(ant: number): number {
    return (this.y[ant] | 0) * this.width + (this.x[ant] | 0);
  }

  /**
   * For work that each ant needs once in `period` ticks: the first ant whose turn it is, and the one after the
   * last. A turn is a run of indices, and so of neighbours, who read the same marks.
   */
  turnStart(tick: number, period: number): number {
    return ((this.count * (tick % period)) / period) | 0;
  }

  turnEnd(tick: number, period: number): number {
    return ((this.count * ((tick % period) + 1)) / period) | 0;
  }

  /** A blank ant in the middle of `tile`. This may replace the columns. */
  add(tile: number): number {
    if (this.count === this.ids.length) this.reserve(Math.ceil(1.5 * this.count) + 16);
    const ant = this.count++;
    this.ids[ant] = this.freeCount > 0 ? this.takeFreeId() : ant;
    this.crowd[0]++;
    this.moveTo(ant, tile);
    return ant;
  }

  /** The last ant takes over its index. */
  remove(ant: number): void {
    this.crowd[this.tileOf(ant)]--;
    this.freeIds[(this.firstFree + this.freeCount++) % this.freeIds.length] = this.ids[ant];
    const last = --this.count;
    for (const name of COLUMN_NAMES) {
      this[name][ant] = this[name][last];
      this[name][last] = 0;
    }
  }

  moveTo(ant: number, tile: number): void {
    this.crowd[this.tileOf(ant)]--;
    this.crowd[tile]++;
    this.x[ant] = (tile % this.width) + 0.5;
    this.y[ant] = ((tile / this.width) | 0) + 0.5;
  }

  reserve(capacity: number): void {
    if (capacity <= this.ids.length) return;
    for (const name of COLUMN_NAMES) {
      const column = blankLike(this[name], capacity);
      column.set(this[name]);
      this.setColumn(name, column);
    }
    const waiting = this.waitingIds();
    this.freeIds = new Int32Array(capacity);
    this.freeIds.set(waiting);
    this.firstFree = 0;
    this.destinations = new Int32Array(capacity);
    this.spares.clear();
  }

  /** Puts neighbours side by side in memory, so that the marks one reads are in the cache for the next. */
  sortByPlace(): void {
    const { count, destinations, blockStarts } = this;
    blockStarts.fill(0);
    for (let ant = 0; ant < count; ant++) destinations[ant] = blockStarts[this.blockOf(ant)]++;
    for (let block = 0, start = 0; block < blockStarts.length; block++) {
      const size = blockStarts[block];
      blockStarts[block] = start;
      start += size;
    }
    for (let ant = 0; ant < count; ant++) destinations[ant] += blockStarts[this.blockOf(ant)];
    for (const name of COLUMN_NAMES) {
      const column = this[name];
      const sorted = this.spares.get(column.constructor) ?? blankLike(column, column.length);
      for (let ant = 0; ant < count; ant++) sorted[destinations[ant]] = column[ant];
      sorted.fill(0, count);
      this.setColumn(name, sorted);
      this.spares.set(column.constructor, column);
    }
  }

  /** The state, in views that the next tick overwrites. */
  state(): AntsSnapshot {
    const columns = Object.fromEntries(
      COLUMN_NAMES.map((name) => [name, this[name].subarray(0, this.count)]),
    );
    return { columns: columns as AntsSnapshot['columns'], freeIds: this.waitingIds() };
  }

  /** Fills an empty store. */
  restore({ columns, freeIds }: AntsSnapshot): void {
    this.reserve(columns.ids.length + freeIds.length);
    for (const name of COLUMN_NAMES) this[name].set(columns[name]);
    this.count = columns.ids.length;
    this.freeIds.set(freeIds);
    this.freeCount = freeIds.length;
    for (let ant = 0; ant < this.count; ant++) this.crowd[this.tileOf(ant)]++;
  }

  private blockOf(ant: number): number {
    return (this.y[ant] >> SORT_BLOCK_SHIFT) * this.blockColumns + (this.x[ant] >> SORT_BLOCK_SHIFT);
  }

  private setColumn(name: ColumnName, column: Column): void {
    (this as AntsSnapshot['columns'])[name] = column;
  }

  private takeFreeId(): number {
    const id = this.freeIds[this.firstFree];
    this.firstFree = (this.firstFree + 1) % this.freeIds.length;
    this.freeCount--;
    return id;
  }

  private waitingIds(): Int32Array {
    const { freeIds, firstFree } = this;
    return new Int32Array(this.freeCount).map((_, i) => freeIds[(firstFree + i) % freeIds.length]);
  }
}

function blankLike(column: Column, length: number): Column {
  return new (column.constructor as new (length: number) => Column)(length);
}
