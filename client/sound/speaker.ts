import type { LiveWorld } from '../model/live-world.ts';
import type { Preferences } from '../model/preferences.ts';
import { Soundscape, type AirInView } from './soundscape.ts';

const FOLLOW_AIR_EVERY_MS = 100;

/** Plays a world's sound from the player's first gesture on, except while it is muted or the tab is hidden. */
export class Speaker {
  /** Browsers allow none before a gesture. */
  context: AudioContext | undefined;
  private soundscape: Soundscape | undefined;
  private hasHadGesture = false;

  constructor(
    private readonly world: LiveWorld,
    private readonly preferences: Preferences,
    private readonly inView: AirInView,
  ) {
    // A touch counts as a gesture only when it ends.
    for (const gesture of ['mousedown', 'pointerup', 'keydown']) {
      addEventListener(gesture, () => this.noteGesture(), { capture: true });
    }
    document.addEventListener('visibilitychange', () => this.startOrStop());
    preferences.muted.subscribe(() => this.startOrStop());
    world.onEvent((event) => this.playing?.hear(event));
    setInterval(() => this.playing?.followAir(), FOLLOW_AIR_EVERY_MS);
  }

  private get isWanted(): boolean {
    return !this.preferences.muted.peek() && !document.hidden;
  }

  /** A suspended context would save up all that it was given, and play it at once when it resumes. */
  private get playing(): Soundscape | undefined {
    return this.isWanted && this.context?.state === 'running' ? this.soundscape : undefined;
  }

  private noteGesture(): void {
    this.hasHadGesture = true;
    this.startOrStop();
  }

  private startOrStop(): void {
    if (!this.isWanted) {
      void this.context?.suspend();
    } else if (this.context) {
      void this.context.resume();
    } else if (this.hasHadGesture) {
      this.context = new AudioContext();
      this.soundscape = new Soundscape(this.context, this.world, this.inView);
    }
  }
}
