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
    const { source } = this;
    const perSecond = emission.perSecond * source.amount;
    const warms = !this.isWarm && emission.warmUpSeconds > 0;
    this.isWarm = perSecond > 0;
    const secondsLeft = emission.loops * emission.loopSeconds - this.age;
    this.owed += perSecond * (warms ? emission.warmUpSeconds : Math.min(frame.seconds, secondsLeft));
    for (; this.owed >= 1; this.owed--) {
      if (this.spread && !this.spread.locate(source)) continue;
      if (spawner.trickle(emission, source, this.index) && warms) spawner.backdateNewest(emission, frame.sky);
    }
  }
}
