import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { WorldEvent } from '../../shared/events.ts';
import { Mirror } from '../../shared/wire/mirror.ts';
import type { Player, WorldState } from '../../shared/wire/state.ts';
import { Camera } from './camera.ts';
import { Previews } from './previews.ts';

/** All that the page knows of its world. The connection feeds it, even in a hidden tab; everything else reads it. */
export class LiveWorld {
  readonly mirror: Mirror;
  readonly camera: Camera;
  readonly previews = new Previews();
  /** This page's key in `state.players`. */
  sessionId = '';
  readonly role = this.watch(() => this.me?.role ?? 'watcher');
  readonly mayBuild = this.watch(
    ({ locked }) => this.me?.role === 'host' || (this.me?.role === 'builder' && !locked),
  );
  /** Wrapped afresh for each patch, since the state itself stays the same object. */
  private readonly patched;
  private readonly patchListeners = new Set<() => void>();
  private readonly eventListeners = new Set<(event: WorldEvent) => void>();

  /** Colyseus changes `state` in place, and a reconnection replaces it. */
  constructor(public state: WorldState) {
    this.patched = signal({ state });
    this.mirror = new Mirror(state);
    this.camera = new Camera(this.mirror);
  }

  get me(): Player | undefined {
    return this.state.players.get(this.sessionId);
  }

  /** Returns false if the streams' keys must be asked for again. */
  receivePatch(state: WorldState, touchedStreams?: Iterable<string>): boolean {
    this.state = state;
    const intact = this.mirror.update(state, touchedStreams);
    for (const listener of this.patchListeners) listener();
    this.patched.value = { state };
    return intact;
  }

  /** Events are handed on at once and never stored, so nothing piles up while no frames are drawn. */
  receiveEvents(events: readonly WorldEvent[]): void {
    for (const listener of this.eventListeners) events.forEach((event) => listener(event));
  }

  /** A signal of plain data picked from the state. It changes when that data does, not with every patch. */
  watch<T>(pick: (state: WorldState) => T): ReadonlySignal<T> {
    let last: { picked: T; json: string } | undefined;
    return computed(() => {
      const picked = pick(this.patched.value.state);
      const json = JSON.stringify(picked);
      if (!last || last.json !== json) last = { picked, json };
      return last.picked;
    });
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
