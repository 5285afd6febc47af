import { EVENT_KINDS, type EventKind, type WorldEvent } from '../../shared/events.ts';
import { Random } from './random.ts';

export const EVENTS_KEPT_PER_KIND = 64;

interface Reservoir {
  seen: number;
  events: WorldEvent[];
}

/** Keeps a fair sample of each kind of event until it is drained. It is no part of a world's state. */
export class EventLog {
  private readonly random = new Random(0, 0);
  private readonly reservoirs = new Map<EventKind, Reservoir>();

  constructor(private readonly mapWidth: number) {
    for (const kind of EVENT_KINDS) {
      const blank = (): WorldEvent => ({ kind, x: 0.5, y: 0.5, dx: 0.5, dy: 0.5, value: 0.5 });
      this.reservoirs.set(kind, { seen: 0, events: Array.from({ length: EVENTS_KEPT_PER_KIND }, blank) });
    }
  }

  /** A record for the caller to give a place, or nothing if this event is not among those kept. */
  claim(kind: EventKind): WorldEvent | undefined {
    const reservoir = this.reservoirs.get(kind)!;
    const seen = reservoir.seen++;
    const slot = seen < EVENTS_KEPT_PER_KIND ? seen : this.random.below(seen + 1) >>> 0;
    if (slot >= EVENTS_KEPT_PER_KIND) return undefined;
    const event = reservoir.events[slot];
    event.dx = event.dy = event.value = 0;
    return event;
  }

  atTile(kind: EventKind, index: number, value: number): WorldEvent | undefined {
    const event = this.claim(kind);
    if (event) {
      event.x = (index % this.mapWidth) + 0.5;
      event.y = Math.floor(index / this.mapWidth) + 0.5;
      event.value = value;
    }
    return event;
  }

  drain(): WorldEvent[] {
    const drained: WorldEvent[] = [];
    for (const reservoir of this.reservoirs.values()) {
      const kept = Math.min(reservoir.seen, EVENTS_KEPT_PER_KIND);
      for (let i = 0; i < kept; i++) drained.push({ ...reservoir.events[i] });
      reservoir.seen = 0;
    }
    return drained;
  }
}
