import type { WorldEvent } from '../../shared/events.ts';
import type { Author, FeedEntry } from '../../shared/replies.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { UNITS_PER_ATM } from '../sim/gas/gas-grid.ts';
import type { World } from '../sim/world.ts';
import type { Feed } from './feed.ts';

/** The pieces of one drag through a wall are one breach. */
const SAME_BREACH_TICKS = secondsToTicks(2);
/** Ants go on suffocating for this long after the air has gone. */
const AFTERMATH_TICKS = secondsToTicks(25);
const LEAST_LEAK_ATM = 0.002;
const MOST_FOLLOWED = 200;
const MOST_HOLES = 32;
const MARK_GAP_TICKS = secondsToTicks(5);

interface Followed {
  entry: Extract<FeedEntry, { kind: 'breach' }>;
  holes: number[];
  openedTick: number;
  leakedTick: number;
  airLost: number;
  antsLost: number;
}

/**
 * Tells the feed who breached what, and what it cost. The world books its losses as totals, so those are
 * shared out: air by the wind through each breach's holes, and ants by the air that each has lost.
 */
export class Breaches {
  /** For the timeline. */
  ticks: number[] = [];
  private followed: Followed[] = [];
  private booked: { air: number; ants: number };

  constructor(
    private readonly feed: Feed,
    world: World,
  ) {
    this.booked = lossesOf(world);
  }

  /** `events` came of something that `by` did; of the world's own doing, if that is nobody. */
  notice(world: World, events: readonly WorldEvent[], by: Author[]): void {
    const openings = events.filter(({ kind }) => kind === 'breach');
    if (openings.length === 0) return;
    const { tick } = world;
    if (tick - (this.ticks.at(-1) ?? -Infinity) >= MARK_GAP_TICKS) this.ticks.push(tick);
    if (by.length === 0) return;
    const breach = this.continued(by, tick) ?? this.open(openings[0], by, tick);
    const holes = openings.map(({ x, y }) => Math.floor(y) * world.width + Math.floor(x));
    breach.holes = [...new Set([...breach.holes, ...holes])].slice(0, MOST_HOLES);
    breach.openedTick = tick;
  }

  /** Call it often: a leak that ends between two calls is blamed for nothing. */
  shareOutLosses(world: World): void {
    const { gas, tick } = world;
    const losses = lossesOf(world);
    const leaks = this.followed.map(({ holes }) =>
      holes.reduce((sum, hole) => sum + Math.abs(gas.windX(hole)) + Math.abs(gas.windY(hole)), 0),
    );
    const allLeaks = leaks.reduce((sum, leak) => sum + leak, LEAST_LEAK_ATM);
    this.followed.forEach((breach, i) => {
      breach.airLost += ((losses.air - this.booked.air) * leaks[i]) / allLeaks;
      if (leaks[i] > LEAST_LEAK_ATM) breach.leakedTick = tick;
    });
    const blameOf = ({ airLost }: Followed): number => airLost + 1;
    const allBlame = this.followed.reduce((sum, breach) => sum + blameOf(breach), 0);
    for (const breach of this.followed) {
      breach.antsLost += ((losses.ants - this.booked.ants) * blameOf(breach)) / allBlame;
      this.report(breach);
    }
    this.booked = losses;
    this.followed = this.followed.filter(({ leakedTick }) => tick - leakedTick < AFTERMATH_TICKS);
  }

  forgetBefore(tick: number): void {
    while (this.ticks.length > 0 && this.ticks[0] < tick) this.ticks.shift();
  }

  rewindTo(world: World): void {
    this.ticks = this.ticks.filter((tick) => tick < world.tick);
    this.followed = [];
    this.booked = lossesOf(world);
  }

  private continued(by: Author[], tick: number): Followed | undefined {
    return this.followed.findLast(
      ({ entry, openedTick }) =>
        by.length === 1 && entry.by[0].person === by[0].person && tick - openedTick < SAME_BREACH_TICKS,
    );
  }

  private open({ x, y }: WorldEvent, by: Author[], tick: number): Followed {
    const entry = this.feed.add({ kind: 'breach', tick, by, x, y, airLost: 0, antsLost: 0 });
    const breach = { entry, holes: [], openedTick: tick, leakedTick: tick, airLost: 0, antsLost: 0 };
    this.followed = [...this.followed.slice(1 - MOST_FOLLOWED), breach];
    return breach;
  }

  private report({ entry, airLost, antsLost }: Followed): void {
    const costs = { airLost: Math.round(airLost), antsLost: Math.round(antsLost) };
    if (costs.airLost === entry.airLost && costs.antsLost === entry.antsLost) return;
    this.feed.resend(Object.assign(entry, costs));
  }
}

function lossesOf({ gas, colony: { deaths } }: World): { air: number; ants: number } {
  return { air: gas.airLost / UNITS_PER_ATM, ants: deaths.space + deaths.suffocation };
}
