import type { EventKind, WorldEvent } from '../../../shared/events.ts';
import type { World } from '../world.ts';

/** Reports an event where the ant is, and returns its record if it is among those kept. */
export function tellOf({ ants, events }: World, ant: number, kind: EventKind): WorldEvent | undefined {
  const event = events.claim(kind);
  if (event) {
    event.x = ants.x[ant];
    event.y = ants.y[ant];
  }
  return event;
}
