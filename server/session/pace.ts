import { quantile, sum } from 'simple-statistics';
import type { TimingReport } from '../../shared/api.ts';
import { SPEEDS, TICK_MS, TICKS_PER_SECOND } from '../../shared/time.ts';
import { MOST_BEATS_AT_ONCE } from './scheduler.ts';

interface Turn {
  startMs: number;
  /** What each of its ticks cost. The last one also bears the turn's edits, encoding and sending. */
  tickCostsMs: number[];
}

const MOST_TURNS_KEPT = 600 * TICKS_PER_SECOND;
const REAL_SPEED_WINDOW_MS = 4000;
const COST_SMOOTHING = 0.02;

/** How fast a world should run, and how fast it does. */
export class Pace {
  paused = false;
  speed: number = 1;
  private owedTicks = 0;
  private stepMs = 0;
  private tickCostsMs: number[] = [];
  private turns: Turn[] = [];

  constructor(private readonly now: () => number) {}

  /** Steps as often as the time that has passed calls for, or as `hasTime` allows. Returns the ticks taken. */
  run(beats: number, hasTime: () => boolean, step: () => void): number {
    if (!this.paused) {
      this.owedTicks = Math.min(this.owedTicks + beats * this.speed, MOST_BEATS_AT_ONCE * this.speed);
    }
    this.tickCostsMs = [];
    for (; this.isBehind && hasTime(); this.owedTicks--) {
      const start = this.now();
      step();
      const spentMs = this.now() - start;
      this.tickCostsMs.push(spentMs);
      this.stepMs += (spentMs - this.stepMs) * COST_SMOOTHING;
    }
    return this.tickCostsMs.length;
  }

  get isBehind(): boolean {
    return this.owedTicks >= 1;
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.owedTicks = 0;
  }

  /** Pauses, if it was running, and takes one tick. */
  stepOnce(): void {
    if (!this.paused) this.pause(true);
    this.owedTicks++;
  }

  /** The fastest of `SPEEDS` that fits in this share of the CPU; real time is always on offer. */
  topSpeed(cpuShare: number): number {
    return SPEEDS.findLast((speed) => speed <= 1 || speed * this.stepMs <= cpuShare * TICK_MS) ?? 1;
  }

  recordTurn(startMs: number): void {
    const tickCostsMs = this.tickCostsMs.splice(0);
    if (tickCostsMs.length > 0)
      tickCostsMs[tickCostsMs.length - 1] += this.now() - startMs - sum(tickCostsMs);
    this.turns.push({ startMs, tickCostsMs });
    if (this.turns.length > 2 * MOST_TURNS_KEPT) this.turns = this.turns.slice(-MOST_TURNS_KEPT);
  }

  /** Forgets the turns so far, after a rest that would count as slowness. */
  restart(): void {
    this.turns = [];
  }

  get realSpeed(): number {
    const turns = this.turnsWithin(REAL_SPEED_WINDOW_MS);
    return turns.length < TICKS_PER_SECOND / 4 ? this.speed : ticksPerSecondOf(turns) / TICKS_PER_SECOND;
  }

  timing(seconds: number): Omit<TimingReport, 'serverMemoryMB'> {
    const turns = this.turnsWithin(seconds * 1000);
    const costs = turns.flatMap(({ tickCostsMs }) => tickCostsMs);
    const [p50, p99] = costs.length > 0 ? quantile(costs, [0.5, 0.99]) : [0, 0];
    return { ticksPerSecond: ticksPerSecondOf(turns), tickMs: { p50, p99 } };
  }

  private turnsWithin(spanMs: number): Turn[] {
    const since = this.now() - spanMs;
    return this.turns.slice(this.turns.findLastIndex(({ startMs }) => startMs < since) + 1);
  }
}

/** A turn's ticks pay for the time since the turn before it, so the first turn's are left out. */
function ticksPerSecondOf(turns: readonly Turn[]): number {
  if (turns.length < 2) return 0;
  const ticks = sum(turns.slice(1).map(({ tickCostsMs }) => tickCostsMs.length));
  return (1000 * ticks) / (turns[turns.length - 1].startMs - turns[0].startMs);
}
