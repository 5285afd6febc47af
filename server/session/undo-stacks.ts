import { LIMITS } from '../../shared/limits.ts';
import { PATCH_ROW_LENGTH, type AuthorNumber, type Patch } from './authorship.ts';

export type Direction = 'undo' | 'redo';

export interface UndoStep {
  author: AuthorNumber;
  direction: Direction;
  /** The world's number for the stroke, which only grows. */
  stroke: number;
  /** The client's number for the drag, while more of its pieces may come. */
  drag?: number;
  patches: readonly Patch[];
}

const tilesIn = ({ patches }: UndoStep): number =>
  patches.reduce((sum, patch) => sum + patch.length / PATCH_ROW_LENGTH, 0);

/** Each author's strokes to undo and to redo, within one budget for the world. */
export class UndoStacks {
  private readonly byAuthor = new Map<AuthorNumber, Record<Direction, UndoStep[]> & { tiles: number }>();
  private tiles = 0;

  /** `saved` is from `snapshot()`. */
  constructor(saved: readonly UndoStep[] = []) {
    for (const step of saved) this.push(step);
  }

  top(author: AuthorNumber, direction: Direction): UndoStep | undefined {
    return this.byAuthor.get(author)?.[direction].at(-1);
  }

  pop(author: AuthorNumber, direction: Direction): UndoStep | undefined {
    return this.remove(author, direction, -1);
  }

  push(step: UndoStep): void {
    const stacks = this.byAuthor.get(step.author) ?? { undo: [], redo: [], tiles: 0 };
    // Set anew, so that the map runs from the author who has been idle longest.
    this.byAuthor.delete(step.author);
    this.byAuthor.set(step.author, stacks);
    stacks[step.direction].push(step);
    stacks.tiles += tilesIn(step);
    this.tiles += tilesIn(step);
    if (stacks[step.direction].length > LIMITS.undoStrokes) this.remove(step.author, step.direction, 0);
    if (this.byAuthor.size > 2 * LIMITS.playersPerWorld) this.forget(this.byAuthor.keys().next().value ?? 0);
    while (this.tiles > LIMITS.undoTilesPerWorld) this.trimLargest();
  }

  forget(author: AuthorNumber, directions: Direction[] = ['undo', 'redo']): void {
    for (const direction of directions) while (this.pop(author, direction));
  }

  snapshot(): UndoStep[] {
    return [...this.byAuthor.values()].flatMap(({ undo, redo }) => [...undo, ...redo]);
  }

  /** Whoever holds the most gives way, so that one player's huge strokes do not cost the others their undo. */
  private trimLargest(): void {
    const [author, { undo }] = [...this.byAuthor].reduce((a, b) => (b[1].tiles > a[1].tiles ? b : a));
    this.remove(author, undo.length > 0 ? 'undo' : 'redo', 0);
  }

  private remove(author: AuthorNumber, direction: Direction, position: number): UndoStep | undefined {
    const stacks = this.byAuthor.get(author);
    const step = stacks?.[direction].splice(position, 1).at(0);
    if (!stacks || !step) return undefined;
    stacks.tiles -= tilesIn(step);
    this.tiles -= tilesIn(step);
    if (stacks.undo.length + stacks.redo.length === 0) this.byAuthor.delete(author);
    return step;
  }
}
