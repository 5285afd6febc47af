export const LEAF_SHIFT = 3;
export const LEAF_SIDE = 1 << LEAF_SHIFT;
export const LEAF_TILES = LEAF_SIDE * LEAF_SIDE;

/** A mark is three doubles: its strength, and its summed heading in x and y. */
export const MARK_SIZE = 3;

/** Always blank. It stands in for every leaf that holds no mark, so that reading needs no test. */
export const EMPTY_LEAF = 0;

/** Storage for the quadtree's leaves. A leaf is named by the number of its first mark. */
export class LeafPool {
  marks = new Float64Array(4 * LEAF_TILES * MARK_SIZE);
  /** For each mark, the tick from which its lifetime is counted. */
  refreshedTicks = new Int32Array(4 * LEAF_TILES);
  private free = new Int32Array(4);
  private freeCount = 0;
  private end = LEAF_TILES;

  constructor(private readonly mostLeaves: number) {}

  /** A blank leaf. This may replace the arrays. */
  take(): number {
    if (this.freeCount > 0) return this.free[--this.freeCount];
    if (this.end === this.refreshedTicks.length) this.grow();
    this.end += LEAF_TILES;
    return this.end - LEAF_TILES;
  }

  /** The leaf must be blank again. */
  giveBack(leaf: number): void {
    this.free[this.freeCount++] = leaf;
  }

  private grow(): void {
    const { marks, refreshedTicks } = this;
    const leaves = Math.min(2 * this.free.length, this.mostLeaves + 1);
    this.free = new Int32Array(leaves);
    this.marks = new Float64Array(leaves * LEAF_TILES * MARK_SIZE);
    this.marks.set(marks);
    this.refreshedTicks = new Int32Array(leaves * LEAF_TILES);
    this.refreshedTicks.set(refreshedTicks);
  }
}
