import { Game } from './game.ts';
import type { Session } from './session.ts';

/** A world that fails again this soon is paused. */
const REPEATED_FAULT_MS = 10 * 60_000;
/** One that fails even while it is paused is tried only this often. */
const REST_AFTER_FAULTS_MS = 5000;

/** What becomes of a world that throws. The fault stays in that world. */
export class Faults {
  /** For the players, while the world is paused for its faults. */
  warning = '';
  private lastMs = -Infinity;
  private restsUntilMs = -Infinity;

  constructor(private readonly session: Session) {}

  get isResting(): boolean {
    return this.session.services.scheduler.now() < this.restsUntilMs;
  }

  /** Goes back to its last save, which is the newest keyframe and what was built since. */
  recoverFrom(error: unknown): void {
    const { session } = this;
    const { id, timeline, services } = session;
    const nowMs = services.scheduler.now();
    services.log.error({ err: error, world: id }, 'A world failed, and goes back to its last save.');
    let isRepeated = nowMs - this.lastMs < REPEATED_FAULT_MS;
    this.lastMs = nowMs;
    if (this.warning) this.restsUntilMs = nowMs + REST_AFTER_FAULTS_MS;
    try {
      session.goBackTo(Game.salvage(timeline.newest.snapshot, timeline.actionsAfter(timeline.newest)));
    } catch (err) {
      services.log.error({ err, world: id }, 'A world could not go back to its last save.');
      isRepeated = true;
    }
    if (!isRepeated)
      return session.note('The world hit a fault, and went back a few seconds. What you built is safe.');
    session.pace.pause(true);
    this.warning = 'This world failed twice, so it has been paused. What you built is safe.';
  }
}
