import { TICK_MS } from '../../shared/time.ts';

/** Something that wants the CPU twenty times a second: a world, a warm-up, a rewind. */
export interface Task {
  /**
   * `beats` have passed since its last turn. It does what it must, and more only while `hasTime()`.
   * Returns true if it had to leave work undone.
   */
  turn(beats: number, hasTime: () => boolean): boolean;
}

interface Account {
  task: Task;
  /** The share of the CPU that it has lately used. */
  load: number;
  creditMs: number;
  starved: boolean;
}

/** The rest of the thread's time is for sockets and HTTP. */
export const CPU_SHARE_FOR_TASKS = 0.9;
/** After a longer hold-up, the missed time is let go, so that catching up cannot snowball. */
export const MOST_BEATS_AT_ONCE = 10;
const MOST_CREDIT_MS = 1.5 * TICK_MS;
const MOST_DEBT_MS = 20 * TICK_MS;
const LOAD_SMOOTHING = 0.1;

/** Shares one thread among tasks. Each gets all it needs up to a common ceiling, so only the costliest slow down. */
export class Scheduler {
  /** The most of the CPU that one task can have now. */
  ceiling = CPU_SHARE_FOR_TASKS;
  private readonly accounts = new Set<Account>();
  private timer?: NodeJS.Timeout;

  constructor(readonly now: () => number = () => performance.now()) {}

  /** Returns what removes it. */
  add(task: Task): () => void {
    const account = { task, load: 0, creditMs: 0, starved: false };
    this.accounts.add(account);
    return () => this.accounts.delete(account);
  }

  /** Works through a job in the time that it is given, one step of the generator after another. */
  runInSlices<T>(job: Generator<void, T>, signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const remove = this.add({
        turn: (_, hasTime) => {
          try {
            signal.throwIfAborted();
            let progress: IteratorResult<void, T>;
            do {
              if (!hasTime()) return true;
              progress = job.next();
            } while (!progress.done);
            resolve(progress.value);
          } catch (error) {
            reject(error);
          }
          remove();
          return false;
        },
      });
    });
  }

  start(): void {
    let dueAt = this.now();
    const wake = (): void => {
      // Timers may fire a little early.
      const beats = Math.max(1, 1 + Math.floor((this.now() - dueAt) / TICK_MS));
      dueAt += beats * TICK_MS;
      this.giveTurns(Math.min(beats, MOST_BEATS_AT_ONCE));
      this.timer = setTimeout(wake, Math.max(0, dueAt - this.now()));
    };
    wake();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  giveTurns(beats: number): void {
    const elapsedMs = beats * TICK_MS;
    const demandOf = ({ starved, load }: Account): number => (starved ? 1 + load : load);
    // The cheapest go first, so that a costly world does not add to their latency.
    const accounts = [...this.accounts].sort((a, b) => demandOf(a) - demandOf(b));
    this.ceiling = fairCeiling(accounts.map(demandOf));
    for (const account of accounts) {
      if (!this.accounts.has(account)) continue;
      const creditMs = Math.min(account.creditMs + this.ceiling * elapsedMs, MOST_CREDIT_MS);
      const start = this.now();
      account.starved = account.task.turn(beats, () => this.now() - start < creditMs);
      const spentMs = this.now() - start;
      account.creditMs = Math.max(creditMs - spentMs, -MOST_DEBT_MS);
      account.load += (spentMs / elapsedMs - account.load) * LOAD_SMOOTHING;
    }
  }
}

/** Max-min fairness, over demands in rising order: what the modest leave is split among the rest. */
function fairCeiling(demands: number[]): number {
  let left = CPU_SHARE_FOR_TASKS;
  for (let i = 0; i < demands.length - 1; i++) {
    const equalShare = left / (demands.length - i);
    if (demands[i] > equalShare) return equalShare;
    left -= demands[i];
  }
  return left;
}
