import { SIGHT_TILES, WINDOW_SIDE } from '../terrain/sight.ts';
import { LEAF_SHIFT, LEAF_SIDE, MARK_SIZE } from './leaf-pool.ts';
import type { RegionTree } from './region-tree.ts';

// The compiler folds a module's own constants into the sensing loop, but not imported ones.
const [REACH, SHIFT, STRIDE] = [SIGHT_TILES, LEAF_SHIFT, MARK_SIZE];
const WITHIN_LEAF = LEAF_SIDE - 1;
const ROW_BITS = (1 << WINDOW_SIDE) - 1;

/** What the marks in a window add up to. All zero when there are none. */
export class Scent {
  found = false;
  /** The mean of their headings, by strength. */
  headingX = 0;
  headingY = 0;
  /** Their centre of strength, in tiles from the window's middle. */
  centreX = 0;
  centreY = 0;

  /** The hottest loop of the simulation, which is why it spells out `RegionTree.markAt` a row at a time. */
  gather({ leaves, depth }: RegionTree, marks: Float64Array, x: number, y: number, sight: number): void {
    let total = 0;
    let headingX = 0;
    let headingY = 0;
    let centreX = 0;
    let centreY = 0;
    for (let dy = -REACH; dy <= REACH; dy++, sight >>= 2 * REACH + 1) {
      const leafRow = ((y + dy) >> SHIFT) << depth;
      const cellRow = ((y + dy) & WITHIN_LEAF) << SHIFT;
      let rowTotal = 0;
      for (let dx = -REACH, bits = sight & ROW_BITS; bits !== 0; dx++, bits >>= 1) {
        if ((bits & 1) === 0) continue;
        const at = Math.imul(
          leaves[leafRow | ((x + dx) >> SHIFT)] | cellRow | ((x + dx) & WITHIN_LEAF),
          STRIDE,
        );
        const strength = marks[at];
        rowTotal += strength;
        centreX += strength * dx;
        headingX += marks[(at + 1) | 0];
        headingY += marks[(at + 2) | 0];
      }
      total += rowTotal;
      centreY += rowTotal * dy;
    }
    const share = total > 0 ? 1 / total : 0;
    this.found = total > 0;
    this.headingX = headingX * share;
    this.headingY = headingY * share;
    this.centreX = centreX * share;
    this.centreY = centreY * share;
  }
}
