import type { Sky } from '../../shared/sky.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import type { WorldState } from '../../shared/wire/state.ts';
import type { AntMotion } from '../model/ant-motion.ts';
import type { Moment } from './engine.ts';
import type { Source } from './source.ts';

/** On a machine too slow for this, effects slow down instead of jumping. */
const LONGEST_FRAME_SECONDS = 0.25;

/** The engine's view of a live world. */
export class WorldMoment implements Moment {
  seconds = 0;
  worldSeconds = 0;
  sky: Sky;
  private tick: number;
  /** World time that a host has stepped through in a pause, and that is yet to be played. */
  private steppedSeconds = 0;

  constructor(
    state: WorldState,
    private readonly ants: AntMotion,
  ) {
    this.sky = state.sky;
    this.tick = state.clock.tick;
  }

  advance({ sky, clock }: WorldState, seconds: number): void {
    this.sky = sky;
    this.seconds = this.worldSeconds = Math.min(seconds, LONGEST_FRAME_SECONDS);
    const ticks = Math.max(0, clock.tick - this.tick);
    this.tick = clock.tick;
    this.steppedSeconds = clock.paused
      ? Math.min(LONGEST_FRAME_SECONDS, this.steppedSeconds + ticks / TICKS_PER_SECOND)
      : 0;
    if (!clock.paused) return;
    this.worldSeconds = Math.min(this.seconds, this.steppedSeconds);
    this.steppedSeconds -= this.worldSeconds;
  }

  followAnt(source: Source): boolean {
    const index = this.ants.indexOf(source.ant);
    if (index < 0) return false;
    source.x = this.ants.xAt(index);
    source.y = this.ants.yAt(index);
    return true;
  }
}
