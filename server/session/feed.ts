import type { FeedEntry } from '../../shared/replies.ts';

const MOST_KEPT = 60;
/** When a crowd breaches faster than anyone can read, only the latest are sent. */
const MOST_BREACHES_AT_ONCE = 8;

type Unnumbered<Entry> = Entry extends FeedEntry ? Omit<Entry, 'id'> : never;

/** A world's chat, breaches and notes: the recent ones for newcomers, and what is still to be sent. */
export class Feed {
  private kept: FeedEntry[] = [];
  private readonly unsent = new Set<FeedEntry>();
  private lastId = 0;

  get recent(): FeedEntry[] {
    return this.kept;
  }

  add<Fields extends Unnumbered<FeedEntry>>(fields: Fields): Fields & { id: number } {
    const entry = { ...fields, id: ++this.lastId };
    const numbered = entry as FeedEntry;
    this.kept.push(numbered);
    this.unsent.add(numbered);
    // Each kind has its own room, so that breaches do not push the chat out.
    const ofKind = this.kept.filter(({ kind }) => kind === entry.kind);
    if (ofKind.length > MOST_KEPT) {
      this.kept = this.kept.filter((other) => other !== ofKind[0]);
      this.unsent.delete(ofKind[0]);
    }
    return entry;
  }

  /** Call it after changing an entry in place. */
  resend(entry: FeedEntry): void {
    if (this.kept.includes(entry)) this.unsent.add(entry);
  }

  takeUnsent(withBreaches: boolean): FeedEntry[] {
    const taken = [...this.unsent].filter(({ kind }) => withBreaches || kind !== 'breach');
    for (const entry of taken) this.unsent.delete(entry);
    taken.sort((a, b) => a.id - b.id);
    const skipped = taken.filter(({ kind }) => kind === 'breach').slice(0, -MOST_BREACHES_AT_ONCE);
    return taken.filter((entry) => !skipped.includes(entry));
  }
}
