import type { Adjustment, Edit } from '../../shared/commands.ts';
import { Refusal } from '../../shared/refusal.ts';
import { Tile } from '../../shared/tiles.ts';
import { World, type StepPhase, type TileChange, type WorldSnapshot } from '../sim/world.ts';
import { Authorship, type AuthorNumber } from './authorship.ts';
import { Charges, type ChargesSnapshot } from './charges.ts';
import { UndoStacks, type Direction, type UndoStep } from './undo-stacks.ts';

export type Deed =
  | { type: 'edit'; edit: Edit; drag?: number }
  | { type: 'adjust'; adjustment: Adjustment }
  | { type: Direction }
  | { type: 'charge'; x: number; y: number }
  | { type: 'countdown' }
  | { type: 'revert'; target: AuthorNumber };

export type Action = Deed & { author: AuthorNumber };

export interface GameSnapshot {
  world: WorldSnapshot;
  authorship: Int32Array;
  undoSteps: UndoStep[];
  charges: ChargesSnapshot;
  strokes: number;
  edits: number;
}

/** All that a rewind takes back: the world, who built what, undo and charges. A pure function of its actions. */
export class Game {
  readonly authorship: Authorship;
  readonly undoStacks: UndoStacks;
  readonly charges: Charges;
  /** Players' edits so far, undo and redo included. */
  edits: number;
  private strokes: number;

  constructor(
    readonly world: World,
    saved?: Omit<GameSnapshot, 'world'>,
  ) {
    this.authorship = new Authorship(world, saved?.authorship);
    this.undoStacks = new UndoStacks(saved?.undoSteps);
    this.charges = new Charges(world, saved?.charges);
    this.edits = saved?.edits ?? 0;
    this.strokes = saved?.strokes ?? 0;
  }

  static restore(snapshot: GameSnapshot): Game {
    return new Game(World.restore(snapshot.world), snapshot);
  }

  /** For when a log cannot be replayed: its actions are applied with no time passing, as far as they still can be. */
  static salvage(snapshot: GameSnapshot, log: readonly { action: Action }[]): Game {
    const game = Game.restore(snapshot);
    for (const { action } of log) {
      try {
        game.apply(action);
        if (action.type === 'countdown') game.blast();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    return game;
  }

  /** Throws a `Refusal`, having changed nothing, if it cannot be done. */
  apply(action: Action): void {
    switch (action.type) {
      case 'edit':
        this.record(this.world.apply(action.edit), action.author, action.drag);
        this.edits++;
        return;
      case 'undo':
      case 'redo':
        this.takeBack(action.author, action.type);
        this.edits++;
        return;
      case 'adjust':
        this.world.apply(action.adjustment);
        return;
      case 'charge':
        return this.charges.toggle(action.author, action.x, action.y);
      case 'countdown':
        return this.charges.startCountdown(action.author);
      case 'revert':
        this.authorship.revert(action.target, ++this.strokes);
        this.undoStacks.forget(action.target);
        return this.charges.removeWhere(({ author }) => author === action.target);
    }
  }

  /** `onBlast` is told whose charges went off, before the world steps on. */
  step(onBlast?: (authors: AuthorNumber[]) => void, onPhaseEnd?: (phase: StepPhase) => void): void {
    if (this.charges.areDue) {
      const authors = this.blast();
      onBlast?.(authors);
    }
    this.world.step(onPhaseEnd);
  }

  snapshot(): GameSnapshot {
    return {
      world: this.world.snapshot(),
      authorship: this.authorship.snapshot(),
      undoSteps: this.undoStacks.snapshot(),
      charges: this.charges.snapshot(),
      strokes: this.strokes,
      edits: this.edits,
    };
  }

  private record(changes: readonly TileChange[], author: AuthorNumber, drag?: number): void {
    if (changes.length === 0) return;
    const { undoStacks } = this;
    const goesOn = drag !== undefined && undoStacks.top(author, 'undo')?.drag === drag;
    const earlier = goesOn ? undoStacks.pop(author, 'undo') : undefined;
    const stroke = earlier?.stroke ?? ++this.strokes;
    const patches = [...(earlier?.patches ?? []), this.authorship.sign(changes, author, stroke)];
    undoStacks.forget(author, ['redo']);
    undoStacks.push({ author, direction: 'undo', stroke, drag, patches });
  }

  private takeBack(author: AuthorNumber, direction: Direction): void {
    const step = this.undoStacks.pop(author, direction);
    if (!step) throw new Refusal(`There is nothing to ${direction}.`);
    const inverse = this.authorship.takeBack(step.patches);
    if (inverse.length === 0) return;
    const opposite = direction === 'undo' ? 'redo' : 'undo';
    this.undoStacks.push({ author, direction: opposite, stroke: step.stroke, patches: [inverse] });
  }

  /** One edit for the air, but a stroke of its own for each author to undo. */
  private blast(): AuthorNumber[] {
    const authors = [...new Set(this.charges.placed.map(({ author }) => author))];
    const broken = this.charges.spend();
    const indices = [...broken.keys()];
    const changes = this.world.apply({ type: 'setTiles', indices, tiles: indices.map(() => Tile.floor) });
    for (const author of authors) {
      const own = changes.filter(({ index }) => broken.get(index) === author);
      this.record(own, author);
    }
    return authors;
  }
}
