import type { Sky } from '../../shared/sky.ts';
import { STOPS_AIR, Tile } from '../../shared/tiles.ts';
import type { LastingCause } from './effect.ts';
import type { Spread } from './emitter.ts';
import type { Engine } from './engine.ts';
import type { Places } from './places.ts';
import { tileOf } from './probe.ts';
import type { Source } from './source.ts';

/** Spreads a lasting cause's emitter over its places. */
export class CauseSpread implements Spread {
  private amount = 0;
  private scale = 1;

  constructor(
    readonly cause: LastingCause,
    private readonly places: Places,
    private readonly engine: Engine,
  ) {}

  /** After each survey. */
  reconsider(sky: Sky): void {
    const { count, totalWeight } = this.places;
    this.amount = count > 0 ? this.cause.amount(totalWeight, sky) : 0;
    this.scale = this.cause.scale?.(totalWeight) ?? 1;
  }

  measure(source: Source): void {
    source.amount = this.amount;
    source.scale = this.scale;
  }

  locate(source: Source): boolean {
    this.places.pick(source, this.engine.random);
    const { tile, windX, windY } = this.engine.probe.read(tileOf(source.x), tileOf(source.y));
    source.force = source.aim(windX, windY);
    // A cell of the overview can take in some of the hull, and some of what is outside.
    return tile !== Tile.space && !STOPS_AIR[tile];
  }
}
