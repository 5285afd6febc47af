import { TRAILS } from '../../../shared/colony.ts';
import type { Rect, Size } from '../../../shared/geometry.ts';
import { secondsToTicks, TICKS_PER_SECOND } from '../../../shared/time.ts';
import type { Tuning } from '../../../shared/tuning.ts';
import type { Hasher } from '../hasher.ts';
import { EMPTY_LEAF, LEAF_SHIFT, LEAF_SIDE, LEAF_TILES, LeafPool, MARK_SIZE } from './leaf-pool.ts';
import { RegionTree } from './region-tree.ts';
import type { Scent } from './scent.ts';

export const FOOD_TRAIL = TRAILS.indexOf('food');
export const HOME_TRAIL = TRAILS.indexOf('home');

/** By trail: how long a mark lasts unrefreshed. */
export const LIFETIME_TICKS = TRAILS.map((trail) => secondsToTicks({ food: 30, home: 120 }[trail]));

/** A power of two, so that rescaling loses nothing. */
const RESCALE_AT = 2 ** 64;

/** A deposit. The heading is a unit vector, or zero. */
export interface Mark {
  strength: number;
  headingX: number;
  headingY: number;
}

/** How many seconds' worth of extra wear a tile's marks took in the last second. */
export type Erosion = (x: number, y: number) => number;

type Fading = Pick<Tuning, 'trailFadeSeconds'>;

export interface PheromoneSnapshot {
  /** Every value in `marks` is this many times its true size. */
  scale: number;
  trails: { tiles: Int32Array; marks: Float64Array; refreshedTicks: Int32Array }[];
}

/** The only store of marks: at most one of each trail on a tile, into which deposits merge. */
export class PheromoneQuadtree {
  /** Decay touches no mark. Instead, each deposit counts for more than the last by the factor that they faded. */
  private scale = 1;
  private readonly pool: LeafPool;
  private readonly trees: RegionTree[];
  private readonly everywhere: Rect;

  constructor({ width, height }: Size) {
    this.everywhere = { x: 0, y: 0, width, height };
    this.pool = new LeafPool(TRAILS.length * Math.ceil(width / LEAF_SIDE) * Math.ceil(height / LEAF_SIDE));
    this.trees = TRAILS.map(() => new RegionTree(this.everywhere, this.pool));
  }

  markCount(trail: number): number {
    return this.trees[trail].markCount;
  }

  /** `mark.strength` must be above zero. */
  insert(trail: number, x: number, y: number, mark: Mark, tick: number): void {
    const place = this.placeFor(trail, x, y);
    const { marks, refreshedTicks } = this.pool;
    const strength = mark.strength * this.scale;
    const at = place * MARK_SIZE;
    marks[at] += strength;
    marks[at + 1] += strength * mark.headingX;
    marks[at + 2] += strength * mark.headingY;
    refreshedTicks[place] = tick;
  }

  /** Whether there was a mark to remove. */
  remove(trail: number, x: number, y: number): boolean {
    const { marks, refreshedTicks } = this.pool;
    const place = this.trees[trail].markAt(x, y);
    const at = place * MARK_SIZE;
    if (marks[at] === 0) return false;
    marks[at] = marks[at + 1] = marks[at + 2] = refreshedTicks[place] = 0;
    this.trees[trail].count(x, y, -1);
    return true;
  }

  strengthAt(trail: number, x: number, y: number): number {
    return this.pool.marks[this.trees[trail].markAt(x, y) * MARK_SIZE] / this.scale;
  }

  hasMark(trail: number, x: number, y: number): boolean {
    return this.pool.marks[this.trees[trail].markAt(x, y) * MARK_SIZE] > 0;
  }

  /** Fills `totals` with the running total of strength on the first `count` tiles, for a weighted draw. */
  accumulate(trail: number, indices: Int32Array, count: number, totals: Float64Array): void {
    const { width } = this.everywhere;
    for (let i = 0, total = 0; i < count; i++) {
      const place = this.trees[trail].markAt(indices[i] % width, (indices[i] / width) | 0);
      totals[i] = total += this.pool.marks[place * MARK_SIZE];
    }
  }

  queryRange(trail: number, rect: Rect, visit: (x: number, y: number, strength: number) => void): void {
    const { marks } = this.pool;
    const fade = 1 / this.scale;
    this.visitMarks(trail, rect, (place, x, y) => visit(x, y, marks[place * MARK_SIZE] * fade));
  }

  /** Sums the marks on those tiles of the window round (x, y) whose bits are set in `sight`. */
  sense(trail: number, x: number, y: number, sight: number, scent: Scent): void {
    scent.gather(this.trees[trail], this.pool.marks, x, y, sight);
  }

  /** Fades every mark by one tick, and sweeps a twentieth of the leaves for marks that have expired. */
  decay(tick: number, fading: Fading, erosion: Erosion): void {
    // This is exp(1 / ticks) to five places or better, and unlike `Math.exp` is the same on every machine.
    this.scale *= 1 + 1 / (fading.trailFadeSeconds * TICKS_PER_SECOND - 0.5);
    if (this.scale >= RESCALE_AT) this.rescale();
    for (let trail = 0; trail < this.trees.length; trail++) {
      const { leaves, markCount } = this.trees[trail];
      if (markCount === 0) continue;
      for (let slot = tick % TICKS_PER_SECOND; slot < leaves.length; slot += TICKS_PER_SECOND) {
        if (leaves[slot] !== EMPTY_LEAF) this.sweepLeaf(trail, slot, tick, fading, erosion);
      }
    }
  }

  snapshot(): PheromoneSnapshot {
    const { pool, everywhere } = this;
    const trails = this.trees.map(({ markCount }, trail) => {
      const tiles = new Int32Array(markCount);
      const marks = new Float64Array(markCount * MARK_SIZE);
      const refreshedTicks = new Int32Array(markCount);
      let next = 0;
      this.visitMarks(trail, everywhere, (place, x, y) => {
        copyMark(pool.marks, place, marks, next);
        refreshedTicks[next] = pool.refreshedTicks[place];
        tiles[next++] = y * everywhere.width + x;
      });
      return { tiles, marks, refreshedTicks };
    });
    return { scale: this.scale, trails };
  }

  /** Fills an empty tree. */
  restore({ scale, trails }: PheromoneSnapshot): void {
    const { width } = this.everywhere;
    this.scale = scale;
    trails.forEach(({ tiles, marks, refreshedTicks }, trail) => {
      for (let i = 0; i < tiles.length; i++) {
        const place = this.placeFor(trail, tiles[i] % width, (tiles[i] / width) | 0);
        copyMark(marks, i, this.pool.marks, place);
        this.pool.refreshedTicks[place] = refreshedTicks[i];
      }
    });
  }

  /** Goes by place on the map, so that the order of leaves in the pool does not show. */
  hashInto(hasher: Hasher): void {
    const words = new Int32Array(this.pool.marks.buffer);
    const wordsPerMark = 2 * MARK_SIZE;
    hasher.add(this.scale);
    for (const tree of this.trees) {
      hasher.addWord(tree.markCount);
      tree.visitLeaves(this.everywhere, (leaf, left, top) => {
        hasher.addWord(top * this.everywhere.width + left);
        hasher.addWords(words, leaf * wordsPerMark, (leaf + LEAF_TILES) * wordsPerMark);
        hasher.addWords(this.pool.refreshedTicks, leaf, leaf + LEAF_TILES);
      });
    }
  }

  /** The place of the tile's mark, which the caller must then give a strength. */
  private placeFor(trail: number, x: number, y: number): number {
    const tree = this.trees[trail];
    const place = tree.markAt(x, y);
    if (this.pool.marks[place * MARK_SIZE] !== 0) return place;
    tree.count(x, y, 1);
    return tree.markAt(x, y);
  }

  private visitMarks(trail: number, rect: Rect, visit: (place: number, x: number, y: number) => void): void {
    const { marks } = this.pool;
    this.trees[trail].visitLeaves(rect, (leaf, left, top) => {
      const right = Math.min(left + LEAF_SIDE, rect.x + rect.width);
      const bottom = Math.min(top + LEAF_SIDE, rect.y + rect.height);
      for (let y = Math.max(top, Math.ceil(rect.y)); y < bottom; y++) {
        for (let x = Math.max(left, Math.ceil(rect.x)); x < right; x++) {
          const place = leaf + ((y - top) << LEAF_SHIFT) + x - left;
          if (marks[place * MARK_SIZE] !== 0) visit(place, x, y);
        }
      }
    });
  }

  private sweepLeaf(trail: number, slot: number, tick: number, fading: Fading, erosion: Erosion): void {
    const { leaves, depth } = this.trees[trail];
    const { marks, refreshedTicks } = this.pool;
    const leaf = leaves[slot];
    const left = (slot & ((1 << depth) - 1)) << LEAF_SHIFT;
    const top = (slot >> depth) << LEAF_SHIFT;
    const fadeSeconds = fading.trailFadeSeconds;
    const expiredTick = tick - LIFETIME_TICKS[trail];
    for (let cell = 0; cell < LEAF_TILES; cell++) {
      const place = leaf + cell;
      const at = place * MARK_SIZE;
      if (marks[at] === 0) continue;
      const x = left + (cell & (LEAF_SIDE - 1));
      const y = top + (cell >> LEAF_SHIFT);
      const wornSeconds = erosion(x, y);
      if (wornSeconds > 0) {
        refreshedTicks[place] -= wornSeconds * TICKS_PER_SECOND;
        for (let i = at; i < at + MARK_SIZE; i++) marks[i] *= fadeSeconds / (fadeSeconds + wornSeconds);
      }
      if (refreshedTicks[place] <= expiredTick) this.remove(trail, x, y);
    }
  }

  private rescale(): void {
    const { marks } = this.pool;
    for (let i = 0; i < marks.length; i++) marks[i] *= 1 / RESCALE_AT;
    this.scale /= RESCALE_AT;
  }
}

function copyMark(from: Float64Array, fromPlace: number, to: Float64Array, toPlace: number): void {
  const source = fromPlace * MARK_SIZE;
  const target = toPlace * MARK_SIZE;
  to[target] = from[source];
  to[target + 1] = from[source + 1];
  to[target + 2] = from[source + 2];
}
