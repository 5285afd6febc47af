import type { EventKind, WorldEvent } from '../../shared/events.ts';
import { contains } from '../../shared/geometry.ts';
import type { Viewer } from './viewer.ts';

/** These go out promptly, and at any zoom. The number is the most of the kind in one message. */
const URGENT: Partial<Record<EventKind, number>> = {
  breach: 6,
  glassBurst: 8,
  built: 12,
  broken: 12,
  doorMoved: 4,
};
/** The ants' own events go out with their positions, so that each shows where its ant is. */
const MOST_DEATHS = 16;
const MOST_OF_AN_EMOTION = 4;

/** Gathers a world's events, and picks a bounded few for each view. */
export class EventRelay {
  private readonly waiting = new Map<EventKind, WorldEvent[]>();
  private sentLastTime = false;
  private due: [EventKind, WorldEvent[]][] = [];

  /** Call it once a patch. */
  gather(events: readonly WorldEvent[], antsMoved: boolean): void {
    for (const event of events) {
      const ofKind = this.waiting.get(event.kind);
      if (ofKind) ofKind.push(event);
      else this.waiting.set(event.kind, [event]);
    }
    // In a busy world there are always some, and a message with every patch would double the writes to sockets.
    this.due = [...this.waiting].filter(([kind]) => antsMoved || (kind in URGENT && !this.sentLastTime));
    this.sentLastTime = this.due.length > 0;
    for (const [kind] of this.due) this.waiting.delete(kind);
  }

  pickFor({ rect, coarse, stalled }: Viewer): WorldEvent[] {
    if (!rect || stalled) return [];
    return this.due.flatMap(([kind, events]) => {
      const most = URGENT[kind] ?? (kind === 'died' ? MOST_DEATHS : coarse ? 0 : MOST_OF_AN_EMOTION);
      if (most === 0) return [];
      const inView = events.filter(({ x, y }) => contains(rect, x, y));
      return thinned(inView, most);
    });
  }
}

/** Evenly spaced, so that a long wall throws up dust along its whole length. */
function thinned<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / most)]);
}
