import type { Source } from './source.ts';

export interface RationRule {
  /** At once on the screen. */
  readonly most: number;
  /** At once from one cause, so that the commonest does not take every turn. */
  readonly mostOfAKind: number;
  readonly apartPixels: number;
  readonly seconds: number;
}

/** Keeps something rare enough to read, however often its cause happens. */
export class Ration {
  private readonly turns: { x: number; y: number; until: number; kind: unknown }[];

  constructor(private readonly rule: RationRule) {
    this.turns = Array.from({ length: rule.most }, () => ({ x: 0, y: 0, until: -Infinity, kind: undefined }));
  }

  /** Returns whether it may show, and if so counts it. */
  grant(kind: unknown, { x, y }: Source, pixelsPerTile: number, nowSeconds: number): boolean {
    let free;
    let ofKind = 0;
    for (const turn of this.turns) {
      if (turn.until <= nowSeconds) free = turn;
      else if (Math.hypot(turn.x - x, turn.y - y) * pixelsPerTile < this.rule.apartPixels) return false;
      else if (turn.kind === kind) ofKind++;
    }
    if (!free || ofKind >= this.rule.mostOfAKind) return false;
    Object.assign(free, { x, y, kind, until: nowSeconds + this.rule.seconds });
    return true;
  }
}
