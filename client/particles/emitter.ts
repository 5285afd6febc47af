import type { Emission } from './emission.ts';
import type { Frame } from './part.ts';
import { Source } from './source.ts';
import type { Spawner } from './spawner.ts';

/** What steers an emitter that covers an area, such as the rain. */
export interface Spread {
  /** Sets the source's `amount` for this frame. */
  measure(source: Source): void;
  /** Moves the source to where the next particle starts. Returns false if that is no place for one. */
  locate(source: Source): boolean;
  /** Set when it has spread to new ground, which the emitter then warms up. */
  hasMoved: boolean;
  isOnNewGround(source: Source): boolean;
}

/** An emission that is under way. A fixed number of these are used again and again. */
export class Emitter {
  emission: Emission | undefined;
  readonly source = new Source();
  private spread: Spread | undefined;
  private age = 0;
  private loopsBegun = 0;
  /** The part of a particle that is left over from earlier frames. */
  private owed = 0;
  private isWarm = false;

  constructor(readonly index: number) {}

  get isSpent(): boolean {
    const { emission } = this;
    return (
      !emission || (this.loopsBegun >= emission.loops && this.age >= emission.loops * emission.loopSeconds)
    );
  }

  start(emission: Emission, source: Source, spread?: Spread): void {
    this.emission = emission;
    this.spread = spread;
    this.source.copy(source);
    this.age = this.loopsBegun = 0;
    // So that a short stream begins with a particle, not a wait.
    this.owed = spread ? 0 : 1;
    this.isWarm = false;
  }

  stop(): void {
    this.loopsBegun = this.age = Infinity;
  }

  run(spawner: Spawner, frame: Frame): void {
    const { emission, source } = this;
    if (!emission || this.isSpent) return;
    this.spread?.measure(source);
    while (this.loopsBegun < emission.loops && (this.loopsBegun === 0 || this.isNextLoopDue(emission))) {
      this.loopsBegun++;
      spawner.burst(emission, source, this.index);
    }
    if (emission.perSecond > 0) this.stream(emission, spawner, frame);
    this.age += frame.seconds;
  }

  private isNextLoopDue({ loopSeconds }: Emission): boolean {
    return this.age >= this.loopsBegun * loopSeconds;
  }

  private stream(emission: Emission, spawner: Spawner, frame: Frame): void {
    const { source, spread } = this;
    const perSecond = emission.perSecond * source.amount;
    if (emission.warmUpSeconds > 0 && (!this.isWarm || spread?.hasMoved))
      this.warmUp(emission, spawner, frame);
    if (spread) spread.hasMoved = false;
    // A cause that comes and goes warms up again only once all of its particles have gone.
    this.isWarm = perSecond > 0 || spawner.aliveFrom(this.index) > 0;
    this.owed += perSecond * Math.min(frame.seconds, emission.loops * emission.loopSeconds - this.age);
    for (; this.owed >= 1; this.owed--) {
      if (!spread || spread.locate(source)) spawner.trickle(emission, source, this.index);
    }
  }

  private warmUp(emission: Emission, spawner: Spawner, { sky }: Frame): void {
    const { source, spread } = this;
    for (let left = emission.perSecond * source.amount * emission.warmUpSeconds; left >= 1; left--) {
      if (spread && (!spread.locate(source) || (this.isWarm && !spread.isOnNewGround(source)))) continue;
      if (spawner.trickle(emission, source, this.index)) spawner.backdateNewest(emission, sky);
    }
  }
}
