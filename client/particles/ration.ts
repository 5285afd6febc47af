import type { Source } from './source.ts';

export interface RationRule {
  /** At once on the screen. */
  readonly most: number;
  /** At once from one cause, so that the commonest does not take every turn. */
  readonly mostOfAKind: number;
  readonly apartPixels: number;
  readonly seconds: number;
}

interface Turn {
  x: number;
  y: number;
  until: number;
  kind: unknown;
  /** Another kind wanted this place. It gets the next turn here, or a busy nest would show nothing but hearts. */
  contested: boolean;
}

/** Keeps something rare enough to read, however often its cause happens. */
export class Ration {
  private readonly turns: Turn[];

  constructor(private readonly rule: RationRule) {
    const unused = { x: 0, y: 0, until: -Infinity, kind: undefined, contested: false };
    this.turns = Array.from({ length: rule.most }, () => ({ ...unused }));
  }

  /** Returns whether it may show, and if so counts it. */
  grant(kind: unknown, { x, y }: Source, pixelsPerTile: number, nowSeconds: number): boolean {
    const { apartPixels, mostOfAKind, seconds } = this.rule;
    let oldest = this.turns[0];
    let ofKind = 0;
    for (const turn of this.turns) {
      const isOwn = turn.kind === kind;
      const until = isOwn && turn.contested ? turn.until + seconds : turn.until;
      if (until > nowSeconds && Math.hypot(turn.x - x, turn.y - y) * pixelsPerTile < apartPixels) {
        turn.contested ||= !isOwn;
        return false;
      }
      if (isOwn && turn.until > nowSeconds) ofKind++;
      if (turn.until < oldest.until) oldest = turn;
    }
    if (oldest.until > nowSeconds || ofKind >= mostOfAKind) return false;
    Object.assign(oldest, { x, y, kind, until: nowSeconds + seconds, contested: false });
    return true;
  }
}
