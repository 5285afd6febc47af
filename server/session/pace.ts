import { sum } from 'simple-statistics';
import type { TimingReport } from '../../shared/api.ts';
import { SPEEDS, TICK_MS, TICKS_PER_SECOND } from '../../shared/time.ts';
import { MOST_BEATS_AT_ONCE } from './scheduler.ts';
import { TickLog } from './tick-log.ts';

const REAL_SPEED_WINDOW_MS = 4000;
/** Over less time than this, one late turn would look like slowness. */
const SETTLING_MS = 1000;
const COST_SMOOTHING = 0.02;

/** How fast a world should run, and how fast it does. */
export class Pace {
  paused = false;
  speed: number = 1;
  private owedTicks = 0;
  private stepMs = 0;
  private tickCostsMs: number[] = [];
  private readonly log = new TickLog();
  private startedMs = -Infinity;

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

  /** The turn's last tick also bears its edits, encoding and sending. */
  recordTurn(startMs: number): void {
    const costsMs = this.tickCostsMs.splice(0);
    if (costsMs.length > 0) costsMs[costsMs.length - 1] += this.now() - startMs - sum(costsMs);
    for (const costMs of costsMs) this.log.add(startMs, costMs);
  }

  /** Forgets the ticks so far, after a rest that would count as slowness. */
  restart(): void {
    this.log.clear();
    this.startedMs = this.now();
  }

  get realSpeed(): number {
    const nowMs = this.now();
    if (nowMs - this.startedMs < SETTLING_MS) return this.speed;
    return (this.log.ticksPerSecondSince(nowMs - REAL_SPEED_WINDOW_MS) ?? 0) / TICKS_PER_SECOND;
  }

  timing(seconds: number): Omit<TimingReport, 'serverMemoryMB'> {
    return this.log.timingSince(this.now() - seconds * 1000);
  }
}
