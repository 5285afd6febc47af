import { quantile } from 'simple-statistics';
import type { TimingReport } from '../../shared/api.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';

/** Ten minutes at real time. */
const MOST_KEPT = 600 * TICKS_PER_SECOND;

/** When a world's latest ticks were taken and what each cost, in a ring of fixed size. */
export class TickLog {
  /** The start of each one's turn. */
  private readonly atMs = new Float64Array(MOST_KEPT);
  private readonly costsMs = new Float32Array(MOST_KEPT);
  private count = 0;

  add(atMs: number, costMs: number): void {
    this.atMs[this.count % MOST_KEPT] = atMs;
    this.costsMs[this.count++ % MOST_KEPT] = costMs;
  }

  clear(): void {
    this.count = 0;
  }

  /** Nothing until two turns have taken ticks. */
  ticksPerSecondSince(sinceMs: number): number | undefined {
    const times = this.placesSince(sinceMs).map((place) => this.atMs[place]);
    // A turn's ticks pay for the time since the turn before it, so the earliest turn's are left out.
    const earliestMs = times[times.length - 1];
    const ticks = times.indexOf(earliestMs);
    return ticks > 0 ? (1000 * ticks) / (times[0] - earliestMs) : undefined;
  }

  timingSince(sinceMs: number): Omit<TimingReport, 'serverMemoryMB'> {
    const costs = this.placesSince(sinceMs).map((place) => this.costsMs[place]);
    const [p50, p99] = costs.length > 0 ? quantile(costs, [0.5, 0.99]) : [0, 0];
    return { ticksPerSecond: this.ticksPerSecondSince(sinceMs) ?? 0, tickMs: { p50, p99 } };
  }

  /** The newest first. */
  private placesSince(sinceMs: number): number[] {
    const places: number[] = [];
    for (let tick = this.count - 1; tick >= Math.max(0, this.count - MOST_KEPT); tick--) {
      if (this.atMs[tick % MOST_KEPT] < sinceMs) break;
      places.push(tick % MOST_KEPT);
    }
    return places;
  }
}
