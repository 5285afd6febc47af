import type { Rect, Size } from '../../../shared/geometry.ts';
import { EMPTY_LEAF, LEAF_SHIFT, LEAF_SIDE, type LeafPool } from './leaf-pool.ts';

/**
 * The shape of one trail's region quadtree. Its nodes lie level by level in one array, each holding the number of
 * marks below it, so a query descends only where there are marks, and an ant reaches its leaf in one step.
 */
export class RegionTree {
  /** The tree is `2 ** depth` leaves across. */
  readonly depth: number;
  /** Row by row, each leaf's place in the pool. */
  readonly leaves: Int32Array;
  private readonly counts: Int32Array;

  constructor(
    { width, height }: Size,
    private readonly pool: LeafPool,
  ) {
    this.depth = 32 - Math.clz32((Math.max(width, height) - 1) >> LEAF_SHIFT);
    this.leaves = new Int32Array(1 << (2 * this.depth));
    this.counts = new Int32Array(2 * this.leaves.length);
  }

  get markCount(): number {
    return this.counts[nodeAt(0, 0, 0)];
  }

  /** Where in the pool the tile's mark is. It is blank if the tile has none. */
  markAt(x: number, y: number): number {
    const leaf = this.leaves[((y >> LEAF_SHIFT) << this.depth) + (x >> LEAF_SHIFT)];
    return leaf + ((y & (LEAF_SIDE - 1)) << LEAF_SHIFT) + (x & (LEAF_SIDE - 1));
  }

  /** Counts a mark in (1) or out (-1), taking a leaf for the first in a block and giving it back after the last. */
  count(x: number, y: number, change: number): void {
    const { depth, counts, leaves } = this;
    const column = x >> LEAF_SHIFT;
    const row = y >> LEAF_SHIFT;
    for (let up = 0; up <= depth; up++) counts[nodeAt(depth - up, column >> up, row >> up)] += change;
    const slot = (row << depth) + column;
    if (leaves[slot] === EMPTY_LEAF) leaves[slot] = this.pool.take();
    else if (counts[nodeAt(depth, column, row)] === 0) {
      this.pool.giveBack(leaves[slot]);
      leaves[slot] = EMPTY_LEAF;
    }
  }

  /** Visits each leaf that holds a mark and overlaps `rect`, with the tile at its top left. */
  visitLeaves(rect: Rect, visit: (leaf: number, left: number, top: number) => void): void {
    this.descend(0, 0, 0, rect, visit);
  }

  private descend(
    level: number,
    column: number,
    row: number,
    rect: Rect,
    visit: (leaf: number, left: number, top: number) => void,
  ): void {
    if (this.counts[nodeAt(level, column, row)] === 0) return;
    const side = LEAF_SIDE << (this.depth - level);
    const left = column * side;
    const top = row * side;
    if (left >= rect.x + rect.width || left + side <= rect.x) return;
    if (top >= rect.y + rect.height || top + side <= rect.y) return;
    if (level === this.depth) return visit(this.leaves[(row << level) + column], left, top);
    for (let child = 0; child < 4; child++) {
      this.descend(level + 1, 2 * column + (child & 1), 2 * row + (child >> 1), rect, visit);
    }
  }
}

/** The `4 ** level` nodes of a level start at that same index. */
function nodeAt(level: number, column: number, row: number): number {
  return (1 << (2 * level)) + (row << level) + column;
}
