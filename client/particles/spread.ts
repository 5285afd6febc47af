import type { Sky } from '../../shared/sky.ts';
import { STOPS_AIR, Tile } from '../../shared/tiles.ts';
import type { LastingCause } from './effect.ts';
import type { Spread } from './emitter.ts';
import type { Engine } from './engine.ts';
import type { Places } from './places.ts';
import { tileOf } from './probe.ts';
import type { Source } from './source.ts';
import type { Survey } from './survey.ts';

/** Spreads a lasting cause's emitter over its places. */
export class CauseSpread implements Spread {
  hasMoved = false;
  private readonly places: Places;
  private amount = 0;
  private scale = 1;

  constructor(
    readonly cause: LastingCause,
    private readonly survey: Survey,
    private readonly engine: Engine,
  ) {
    this.places = survey.places[cause.among];
  }

  /** After each survey. */
  reconsider(sky: Sky): void {
    const { count, totalWeight } = this.places;
    this.amount = count > 0 ? this.cause.amount(totalWeight, sky) : 0;
    this.scale = this.cause.scale?.(totalWeight) ?? 1;
    this.hasMoved = this.survey.hasMoved;
    if (this.hasMoved && this.cause.emission.warmUpSeconds > 0) this.dropThoseLeftBehind();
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

  isOnNewGround({ x, y }: Source): boolean {
    return !this.survey.coveredBefore(tileOf(x), tileOf(y));
  }

  /** They would hold on to the budget that the new ground needs. */
  private dropThoseLeftBehind(): void {
    const { pool } = this.engine;
    const { x, y, lifetime } = pool.particles;
    const group = pool.group(this.cause.emission.part);
    for (let i = 0; i < group.count; i++) {
      const slot = group.slots[i];
      if (!this.survey.covers(tileOf(x[slot]), tileOf(y[slot]))) lifetime[slot] = 0;
    }
    pool.sweep(group);
  }
}
