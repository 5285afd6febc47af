import type { TileChange, World } from '../sim/world.ts';

/** A player's number in the world's roster. 0 is nobody. */
export type AuthorNumber = number;

/** What is known of each tile: the stroke that last changed it, whose that was, and what lay there before them. */
const [STROKE, AUTHOR, TILE_BENEATH, AUTHOR_BENEATH] = [0, 1, 2, 3];
const MARK_LENGTH = 4;

/** One tile of a patch: where, the stroke that must still be on top there, and the tile and mark to put back. */
const [INDEX, EXPECTED_STROKE, TILE, MARK] = [0, 1, 2, 3];
export const PATCH_ROW_LENGTH = MARK + MARK_LENGTH;

/** Rows that take tiles back to how they were. Never changed once made, so snapshots can share it. */
export type Patch = Int32Array;

/** Remembers who last changed each tile, so that an undo can leave other people's work alone. */
export class Authorship {
  private readonly marks: Int32Array;

  /** `saved` is from `snapshot()`. */
  constructor(
    private readonly world: World,
    saved: Int32Array = new Int32Array(0),
  ) {
    this.marks = new Int32Array(world.tiles.length * MARK_LENGTH);
    for (let at = 0; at < saved.length; at += 1 + MARK_LENGTH) {
      this.marks.set(saved.subarray(at + 1, at + 1 + MARK_LENGTH), saved[at] * MARK_LENGTH);
    }
  }

  authorOf(index: number): AuthorNumber {
    return this.marks[index * MARK_LENGTH + AUTHOR];
  }

  /** Signs changes that have been made, and returns the patch that undoes them. */
  sign(changes: readonly TileChange[], author: AuthorNumber, stroke: number): Patch {
    const patch = new Int32Array(changes.length * PATCH_ROW_LENGTH);
    changes.forEach(({ index, before }, row) => {
      const mark = this.markOf(index);
      const at = row * PATCH_ROW_LENGTH;
      patch[at + INDEX] = index;
      patch[at + EXPECTED_STROKE] = stroke;
      patch[at + TILE] = before;
      patch.set(mark, at + MARK);
      mark[STROKE] = stroke;
      if (mark[AUTHOR] === author) return;
      mark[AUTHOR_BENEATH] = mark[AUTHOR];
      mark[TILE_BENEATH] = before;
      mark[AUTHOR] = author;
    });
    return patch;
  }

  /** Applies patches, last first, as one edit, skipping tiles changed since. Returns the patch that undoes that. */
  takeBack(patches: readonly Patch[]): Patch {
    const tiles = new Map<number, number>();
    const inverse: number[] = [];
    for (const patch of patches.toReversed()) {
      for (let at = patch.length - PATCH_ROW_LENGTH; at >= 0; at -= PATCH_ROW_LENGTH) {
        const index = patch[at + INDEX];
        const mark = this.markOf(index);
        if (mark[STROKE] !== patch[at + EXPECTED_STROKE]) continue;
        inverse.push(index, patch[at + MARK + STROKE], tiles.get(index) ?? this.world.tiles[index], ...mark);
        tiles.set(index, patch[at + TILE]);
        mark.set(patch.subarray(at + MARK, at + PATCH_ROW_LENGTH));
      }
    }
    this.setTiles(tiles);
    return Int32Array.from(inverse);
  }

  /** Puts back what lay under all of one author's tiles, however long ago they were placed. */
  revert(author: AuthorNumber, stroke: number): void {
    const { marks } = this;
    const original = this.world.setup.tiles;
    const tiles = new Map<number, number>();
    for (let index = 0, at = 0; at < marks.length; index++, at += MARK_LENGTH) {
      if (marks[at + AUTHOR] === author) {
        tiles.set(index, marks[at + TILE_BENEATH]);
        marks.set([stroke, marks[at + AUTHOR_BENEATH], original[index], 0], at);
      } else if (marks[at + AUTHOR_BENEATH] === author) {
        // Or reverting whoever built on top would bring this author's tile back.
        marks.set([original[index], 0], at + TILE_BENEATH);
      }
    }
    this.setTiles(tiles);
  }

  /** For each tile that anyone has changed: its index, then its mark. */
  snapshot(): Int32Array {
    const { marks } = this;
    const changed: number[] = [];
    for (let at = 0; at < marks.length; at += MARK_LENGTH) if (marks[at + STROKE] !== 0) changed.push(at);
    const saved = new Int32Array(changed.length * (1 + MARK_LENGTH));
    let to = 0;
    for (const at of changed) {
      saved[to++] = at / MARK_LENGTH;
      for (let field = 0; field < MARK_LENGTH; field++) saved[to++] = marks[at + field];
    }
    return saved;
  }

  private markOf(index: number): Int32Array {
    return this.marks.subarray(index * MARK_LENGTH, (index + 1) * MARK_LENGTH);
  }

  private setTiles(tiles: Map<number, number>): void {
    if (tiles.size > 0)
      this.world.apply({ type: 'setTiles', indices: [...tiles.keys()], tiles: [...tiles.values()] });
  }
}
