import { Refusal } from '../../shared/refusal.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import type { World } from './world.ts';

/** Applies a scenario's events as their ticks come. */
export class Script {
  private next = 0;
  /** Since the last report. No part of the state. */
  private skipped = 0;
  private firstSkipped = '';

  constructor(private readonly world: World) {}

  /** For a restored world, which has had the events before its tick. */
  resume(): void {
    const { setup, tick } = this.world;
    this.next = setup.script.findLastIndex((event) => event.tick < tick) + 1;
  }

  run(): void {
    const { world } = this;
    const { script } = world.setup;
    while (this.next < script.length && script[this.next].tick <= world.tick) {
      try {
        world.apply(script[this.next++].command);
      } catch (error) {
        // Players may have built over what the script counted on. Like theirs, its refused edit changes nothing.
        if (!(error instanceof Refusal)) throw error;
        if (this.skipped++ > 0) continue;
        this.firstSkipped = `The event at ${world.tick / TICKS_PER_SECOND} s was skipped. ${error.message}`;
      }
    }
  }

  /** Tells people of the events that the world has refused since it was last asked, if there were any. */
  reportSkipped(): string | undefined {
    const { skipped, firstSkipped } = this;
    if (skipped === 0) return undefined;
    this.skipped = 0;
    return skipped === 1 ? firstSkipped : `${firstSkipped} In all, ${skipped} events were skipped.`;
  }
}
