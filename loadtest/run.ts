import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { max, mean, quantile, sum } from 'simple-statistics';
import type { Api } from './api.ts';
import { Bot, type Crew } from './bot.ts';
import { Link, type Target } from './link.ts';
import type { Report } from './report.ts';
import { misbehave } from './unruly.ts';

const JOIN_EVERY_MS = 20;
const PROGRESS_EVERY_MS = 250;

export interface Plan {
  clients: number;
  seconds: number;
  unruly: boolean;
  /** Ends the run early. */
  interrupted: AbortSignal;
}

export type Progress = Pick<Report, 'clients' | 'ants' | 'edits' | 'errors' | 'mismatches'> & {
  seconds: number;
};

const rounded = (value: number): number => Math.round(value * 100) / 100;

/** One run of bots against one world. */
export class LoadTest implements Crew {
  readonly jobs: Crew['jobs'] = new Set();
  readonly editLatenciesMs: number[] = [];
  readonly bots: Bot[] = [];
  private readonly causes: Record<string, number> = {};
  private readonly stop = new AbortController();
  private readonly playing: Promise<void>[] = [];
  private fewestAnts = Infinity;

  constructor(
    private readonly api: Api,
    private readonly target: Target,
    private readonly plan: Plan,
  ) {
    setMaxListeners(0, this.stop.signal);
  }

  fail(cause: string): void {
    this.causes[cause] = (this.causes[cause] ?? 0) + 1;
  }

  async run(onProgress: (progress: Progress) => void): Promise<Report> {
    const { plan, api, target } = this;
    try {
      this.fewestAnts = (await api.untilOpen(target.worldId)).ants;
      await this.joinAll();
      if (plan.unruly) this.playing.push(misbehave(target, this.stop.signal));
      const startMs = performance.now();
      const elapsed = (): number => (performance.now() - startMs) / 1000;
      const playUntil = async (seconds: number): Promise<void> => {
        while (elapsed() < seconds && !plan.interrupted.aborted && this.connected.length > 0) {
          await sleep(Math.min(PROGRESS_EVERY_MS, (seconds - elapsed()) * 1000));
          onProgress({ ...this.tally(), seconds: elapsed() });
        }
      };
      await playUntil(plan.seconds / 2);
      const halfway = await this.timing(elapsed());
      await playUntil(plan.seconds);
      return await this.finish(elapsed(), halfway.serverMemoryMB);
    } finally {
      this.stop.abort();
      for (const { link } of this.bots) link.close();
    }
  }

  private get connected(): Bot[] {
    return this.bots.filter(({ link }) => link.connected);
  }

  private async joinAll(): Promise<void> {
    const joins = Array.from({ length: this.plan.clients }, async (_, number) => {
      await sleep(number * JOIN_EVERY_MS);
      try {
        const bot = new Bot(await Link.open(this.target, { name: `Bot ${number + 1}` }), this, number);
        this.bots.push(bot);
        this.playing.push(bot.play(this.stop.signal));
      } catch (error) {
        this.fail(`Could not join: ${(error as Error).message}`);
      }
    });
    await Promise.all(joins);
  }

  private tally(): Omit<Progress, 'seconds'> {
    const { connected, bots } = this;
    if (connected.length > 0)
      this.fewestAnts = Math.min(this.fewestAnts, connected[0].link.state.figures.ants);
    return {
      clients: connected.length,
      errors: sum(Object.values(this.causes)),
      ants: this.fewestAnts,
      mismatches: sum(bots.map(({ link }) => link.mirror.mismatches)),
      edits: this.editLatenciesMs.length,
    };
  }

  private timing(seconds: number): ReturnType<Api['timing']> {
    return this.api.timing(this.target.worldId, seconds).catch((error: Error) => {
      this.fail(error.message);
      return { ticksPerSecond: 0, tickMs: { p50: 0, p99: 0 }, serverMemoryMB: 0 };
    });
  }

  private async finish(seconds: number, halfwayMemoryMB: number): Promise<Report> {
    const rates = this.bots.length > 0 ? this.bots.map((bot) => bot.kBPerSecond) : [0];
    const { ticksPerSecond, tickMs, serverMemoryMB } = await this.timing(seconds);
    this.stop.abort();
    await Promise.all(this.playing);
    const latencies = this.editLatenciesMs.length > 0 ? this.editLatenciesMs : [0];
    return {
      ...this.tally(),
      checks: sum(this.bots.map(({ link }) => link.mirror.checks)),
      ticksPerSecond: rounded(ticksPerSecond),
      tickMs: { p50: rounded(tickMs.p50), p99: rounded(tickMs.p99) },
      editLatencyMs: { p50: rounded(quantile(latencies, 0.5)), p99: rounded(quantile(latencies, 0.99)) },
      kBPerSecond: { mean: rounded(mean(rates)), max: rounded(max(rates)) },
      serverMemoryMB: { halfway: halfwayMemoryMB, end: serverMemoryMB },
      causes: this.causes,
    };
  }
}
