import { QUALITIES, type Preferences } from './preferences.ts';

/** Above the 33 ms at which browsers hold frames to save a battery. */
const LONG_FRAME_MS = 40;
const QUICK_FRAME_MS = 20;
const VERDICT_EVERY_MS = 2000;
const FEWEST_FRAMES_JUDGED = 3;
/** In verdicts. It doubles after each fall, so a machine on the edge does not flicker between two qualities. */
const FIRST_PATIENCE = 3;

/** Keeps `activeQuality` as near to the player's choice as frames allow. */
export class QualityGovernor {
  private judgedMs = 0;
  private frames = 0;
  private longFrames = 0;
  private quickFrames = 0;
  private quickVerdicts = 0;
  private patience = FIRST_PATIENCE;

  constructor(private readonly preferences: Preferences) {
    preferences.quality.subscribe((quality) => {
      preferences.activeQuality.value = quality;
      this.patience = FIRST_PATIENCE;
      this.quickVerdicts = 0;
      this.startAfresh();
    });
  }

  /** It counts frames, not their mean, so that one stall or a spell in a hidden tab changes nothing. */
  noteFrame(intervalMs: number): void {
    this.judgedMs += intervalMs;
    this.frames++;
    if (intervalMs > LONG_FRAME_MS) this.longFrames++;
    if (intervalMs < QUICK_FRAME_MS) this.quickFrames++;
    if (this.judgedMs < VERDICT_EVERY_MS || this.frames < FEWEST_FRAMES_JUDGED) return;
    this.judge();
    this.startAfresh();
  }

  private judge(): void {
    const { quality, activeQuality } = this.preferences;
    const level = QUALITIES.indexOf(activeQuality.value);
    this.quickVerdicts = this.quickFrames > 0.9 * this.frames ? this.quickVerdicts + 1 : 0;
    if (this.longFrames > this.frames / 2 && level > 0) {
      activeQuality.value = QUALITIES[level - 1];
      this.patience *= 2;
    } else if (this.quickVerdicts >= this.patience && level < QUALITIES.indexOf(quality.value)) {
      activeQuality.value = QUALITIES[level + 1];
      this.quickVerdicts = 0;
    }
  }

  private startAfresh(): void {
    this.judgedMs = this.frames = this.longFrames = this.quickFrames = 0;
  }
}
