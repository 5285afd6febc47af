import type { WorldEvent } from '../../shared/events.ts';
import { encodeEvents } from '../../shared/wire/event-codec.ts';
import type { WorldState } from '../../shared/wire/state.ts';
import type { World } from '../sim/world.ts';
import { EventRelay } from './event-relay.ts';
import { Sources } from './sources.ts';
import { Viewer } from './viewer.ts';
import { writeFigures, writeWorldFields } from './world-fields.ts';

/** Turns a world into Schema state. The caller sends a patch after each `update`, and one before the first. */
export class WorldSync {
  private readonly sources: Sources;
  private readonly relay = new EventRelay();
  private readonly viewers = new Set<Viewer>();
  private antsMoved = false;

  constructor(
    private readonly state: WorldState,
    world: World,
  ) {
    this.sources = new Sources(state, world);
    writeWorldFields(state, world);
    writeFigures(state, world);
  }

  addViewer(): Viewer {
    const viewer = new Viewer(this.sources);
    this.viewers.add(viewer);
    return viewer;
  }

  removeViewer(viewer: Viewer): void {
    if (this.viewers.delete(viewer)) viewer.close();
  }

  /** `beats` is the twentieths of a second, by the clock, since the last update. */
  update(world: World, events: readonly WorldEvent[], beats = 1): void {
    const { state, viewers } = this;
    for (const viewer of viewers) viewer.plan(this.antsMoved);
    const antFrameBefore = state.antFrame;
    this.sources.refresh(world, beats);
    for (const viewer of viewers) viewer.admit();

    this.antsMoved = state.antFrame !== antFrameBefore;
    this.relay.gather(events, this.antsMoved);
    writeWorldFields(state, world);
    if (this.antsMoved) writeFigures(state, world);
  }

  /** The `events` message that follows this update's patch, if there is any. */
  eventsFor(viewer: Viewer): Uint8Array | undefined {
    const events = this.relay.pickFor(viewer);
    return events.length > 0 ? encodeEvents(events) : undefined;
  }
}
