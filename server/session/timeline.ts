import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { Game, type Action, type GameSnapshot } from './game.ts';

export interface LoggedAction {
  /** Only grows, even across a rewind, which takes `tick` backward. */
  sequence: number;
  tick: number;
  action: Action;
}

export interface Keyframe {
  /** Above that of every action that it includes. */
  sequence: number;
  tick: number;
  snapshot: GameSnapshot;
  bytes: number;
  /** The timeline's own totals, when it was taken. */
  actions: number;
  workMs: number;
}

const KEYFRAME_EVERY_TICKS = secondsToTicks(20);
/** Older keyframes are thinned: a long rewind may take a little longer than a short one. */
const RECENT_TICKS = secondsToTicks(120);
const OLD_KEYFRAME_GAP_TICKS = secondsToTicks(60);
const REACH_TICKS = secondsToTicks(LIMITS.timelineMinutes * 60);
/** A paused world takes no keyframes by the tick, and its log must not grow for ever. */
const MOST_ACTIONS_BETWEEN_KEYFRAMES = 5000;

/** A game's recent past: keyframes, and the actions since the oldest of them. */
export class Timeline {
  /** From this sequence number on, the log is whole and no rewind has broken it. */
  unbrokenSince = 0;
  /** Totals that a rewind leaves alone: the actions recorded, and the time spent on playing. */
  actions = 0;
  workMs = 0;
  private keyframes: Keyframe[] = [];
  private log: LoggedAction[] = [];

  constructor(
    game: Game,
    /** The last that was given out, to an action, a keyframe or an entry in the stored log. */
    public sequence = 0,
    public budgetBytes = LIMITS.timelineMegabytes * 2 ** 20,
  ) {
    this.keep(game);
  }

  get earliestTick(): number {
    return this.keyframes[0].tick;
  }

  get newest(): Keyframe {
    return this.keyframes[this.keyframes.length - 1];
  }

  record(game: Game, action: Action): LoggedAction {
    const logged = { sequence: ++this.sequence, tick: game.world.tick, action };
    this.log.push(logged);
    if (++this.actions - this.newest.actions >= MOST_ACTIONS_BETWEEN_KEYFRAMES) this.keep(game);
    return logged;
  }

  afterStep(game: Game): void {
    if (game.world.tick - this.newest.tick >= KEYFRAME_EVERY_TICKS) this.keep(game);
  }

  /** Returns a job that rebuilds the game as it was on reaching `tick`, before the actions of that tick. */
  seek(tick: number): Generator<void, Game> {
    const keyframe =
      this.keyframes.find((frame) => frame.tick === tick) ??
      this.keyframes.findLast((frame) => frame.tick < tick);
    if (!keyframe) throw new Refusal('The timeline no longer reaches back that far.');
    return replay(keyframe.snapshot, this.actionsAfter(keyframe), tick);
  }

  actionsAfter({ sequence }: { sequence: number }): LoggedAction[] {
    return this.log.slice(this.log.findLastIndex((logged) => logged.sequence <= sequence) + 1);
  }

  /** Makes `game` the present, and forgets the future that it replaces. */
  rewindTo(game: Game): void {
    const { tick } = game.world;
    this.keyframes = this.keyframes.filter((keyframe) => keyframe.tick < tick);
    this.log = this.log.filter((logged) => logged.tick < tick);
    this.keep(game);
    this.unbrokenSince = this.sequence;
  }

  /** Takes a keyframe now. */
  keep(game: Game): void {
    const { tick } = game.world;
    const snapshot = game.snapshot();
    const logBytes = bytesIn(this.keyframes.length > 0 ? this.actionsAfter(this.newest) : []);
    const { actions, workMs } = this;
    const bytes = bytesIn(snapshot) + logBytes;
    this.keyframes.push({ sequence: ++this.sequence, tick, snapshot, bytes, actions, workMs });

    let keptTick = -Infinity;
    this.keyframes = this.keyframes.filter((keyframe) => {
      const stays =
        tick - keyframe.tick <= RECENT_TICKS || keyframe.tick - keptTick >= OLD_KEYFRAME_GAP_TICKS;
      if (stays) keptTick = keyframe.tick;
      return stays;
    });
    while (this.keyframes.length > 2 && this.holdsTooMuch(tick)) this.keyframes.shift();
    const dropped = this.log.splice(0, this.log.length - this.actionsAfter(this.keyframes[0]).length);
    this.unbrokenSince = Math.max(this.unbrokenSince, dropped.at(-1)?.sequence ?? 0);
  }

  private holdsTooMuch(presentTick: number): boolean {
    const bytes = this.keyframes.reduce((sum, keyframe) => sum + keyframe.bytes, 0);
    return bytes > this.budgetBytes || presentTick - this.keyframes[1].tick >= REACH_TICKS;
  }
}

/** Rebuilds a game from a snapshot and the actions after it, up to `tick`, yielding after each piece of work. */
export function* replay(
  snapshot: GameSnapshot,
  log: readonly LoggedAction[],
  tick: number,
): Generator<void, Game> {
  const game = Game.restore(snapshot);
  for (let next = 0; game.world.tick < tick;) {
    yield;
    if (log[next]?.tick === game.world.tick) game.apply(log[next++].action);
    else game.step();
  }
  game.world.events.drain();
  return game;
}

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce((sum: number, child) => sum + bytesIn(child), 32);
}
