import type { WorldEvent } from '../../shared/events.ts';
import { Mirror } from '../../shared/wire/mirror.ts';
import type { WorldState } from '../../shared/wire/state.ts';
import { Camera } from './camera.ts';
import { Previews } from './previews.ts';

/** All that the page knows of its world. The connection feeds it, even in a hidden tab; everything else reads it. */
export class LiveWorld {
  readonly mirror: Mirror;
  readonly camera: Camera;
  readonly previews = new Previews();
  private readonly patchListeners = new Set<() => void>();
  private readonly eventListeners = new Set<(event: WorldEvent) => void>();

  /** Colyseus changes `state` in place, and a reconnection replaces it. */
  constructor(public state: WorldState) {
    this.mirror = new Mirror(state);
    this.camera = new Camera(this.mirror);
  }

  /** Returns false if the streams' keys must be asked for again. */
  receivePatch(state: WorldState): boolean {
    this.state = state;
    const intact = this.mirror.update(state);
    for (const listener of this.patchListeners) listener();
    return intact;
  }

  /** Events are handed on at once and never stored, so nothing piles up while no frames are drawn. */
  receiveEvents(events: readonly WorldEvent[]): void {
    for (const listener of this.eventListeners) events.forEach((event) => listener(event));
  }

  onPatch(listener: () => void): () => void {
    this.patchListeners.add(listener);
    return () => this.patchListeners.delete(listener);
  }

  onEvent(listener: (event: WorldEvent) => void): () => void {
    this.eventListeners.add(listener);
    return () => this.eventListeners.delete(listener);
  }
}
