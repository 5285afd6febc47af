import type { Logger } from 'pino';
import { COMMONS_ID } from '../../shared/api.ts';
import type { WorldEvent } from '../../shared/events.ts';
import type { Feature } from '../../shared/features.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Notices } from '../../shared/replies.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import type { World } from '../sim/world.ts';
import { UNCONTESTED, type Term } from '../store/term.ts';
import type { Access } from './access.ts';
import { ActionQueue } from './action-queue.ts';
import type { AuthorNumber } from './authorship.ts';
import { Breaches } from './breaches.ts';
import { Charts } from './charts.ts';
import { Faults } from './faults.ts';
import { Feed } from './feed.ts';
import { Game, type Action } from './game.ts';
import type { InviteCodes } from './invite-codes.ts';
import type { Meter } from './meter.ts';
import { Pace } from './pace.ts';
import { asAuthor, People, type Person } from './people.ts';
import type { Saver } from './saver.ts';
import type { Scheduler, Task } from './scheduler.ts';
import { Timeline } from './timeline.ts';

/** What all of a server's worlds share. */
export interface Services {
  scheduler: Scheduler;
  inviteCodes: InviteCodes;
  log: Logger;
  turnedOff?: Feature[];
  meter?: Meter;
}

/** What a world is apart from its game. A rewind leaves it alone. */
export interface Details {
  name: string;
  description: string;
  warmUpSeconds: number;
  listed: boolean;
  /** Only hosts may build. */
  locked: boolean;
}

/** The clients in a world. */
export interface Audience {
  readonly size: number;
  /** Shows them the session as it now is. */
  publish(events: readonly WorldEvent[], beats: number): void;
  tell<T extends keyof Notices>(type: T, notice: Notices[T]): void;
  expel(personId: string, reason: string): void;
  /** They will join again by themselves, wherever the world then is. */
  sendAway(): void;
  /** With a reason, for good; without one, they may come back. */
  dismiss(reason?: string): Promise<void>;
}

const BEATS_BETWEEN_BREACH_REPORTS = TICKS_PER_SECOND / 2;

/** One live world: it takes its turns, applies what its players ask, and keeps its past. */
export class Session implements Task {
  readonly queue = new ActionQueue();
  readonly people: People;
  readonly feed = new Feed();
  readonly charts = new Charts();
  readonly faults = new Faults(this);
  readonly breaches: Breaches;
  readonly timeline: Timeline;
  readonly pace: Pace;
  readonly term: Term;
  audience?: Audience;
  saver?: Saver;
  seeking = false;
  rewinds = 0;
  isUnlistedByOperator = false;
  /** When it is next reset, in milliseconds since 1970. */
  resetsAt?: number;
  private readonly closed = new AbortController();
  private events: WorldEvent[][] = [];
  private beatsSinceBreachReport = 0;
  private ticksLastTurn = 0;

  constructor(
    readonly id: string,
    readonly details: Details,
    readonly access: Access,
    public game: Game,
    readonly services: Services,
    saved?: { sequence: number; people: Person[]; term: Term },
  ) {
    this.term = saved?.term ?? UNCONTESTED;
    this.people = new People(saved?.people);
    this.breaches = new Breaches(this.feed, game.world);
    this.timeline = new Timeline(game, saved?.sequence);
    this.pace = new Pace(services.scheduler.now);
    this.closed.signal.addEventListener('abort', services.scheduler.add(this));
  }

  get world(): World {
    return this.game.world;
  }

  get players(): number {
    return this.audience?.size ?? 0;
  }

  /** A lasting trouble that its players should know of. */
  get warning(): string {
    return this.saver?.warning || this.faults.warning;
  }

  get isListed(): boolean {
    return this.details.listed && !this.isUnlistedByOperator;
  }

  turn(beats: number, hasTime: () => boolean): boolean {
    if (this.faults.isResting) return false;
    const { isCertain } = this.term;
    if (!isCertain) this.letGo();
    if (!isCertain || (this.players === 0 && this.id !== COMMONS_ID && this.queue.isEmpty)) {
      this.pace.restart();
      return false;
    }
    try {
      this.play(beats, hasTime);
    } catch (error) {
      this.faults.recoverFrom(error);
    }
    return !this.seeking && (this.pace.isBehind || !this.queue.isEmpty);
  }

  note(text: string): void {
    this.feed.add({ kind: 'note', tick: this.world.tick, text });
  }

  /** The game as it was on reaching `tick`, worked out in slices; for the present tick, as it is now. */
  async gameAt(tick: number): Promise<Game> {
    if (tick > this.world.tick) throw new Refusal('The world has not reached that tick yet.');
    if (tick === this.world.tick) return Game.restore(this.game.snapshot());
    return this.runInSlices(this.timeline.seek(tick));
  }

  /** Gives up if the world closes meanwhile. */
  runInSlices<T>(job: Generator<void, T>): Promise<T> {
    return this.services.scheduler.runInSlices(job, this.closed.signal);
  }

  /** The world stands still meanwhile, and edits wait. It is done only once it is stored. */
  async rewind(tick: number): Promise<void> {
    if (this.seeking) throw new Refusal('A rewind is already under way.', 409);
    this.seeking = true;
    try {
      const game = await this.gameAt(tick);
      this.closed.signal.throwIfAborted();
      this.goBackTo(game);
      await this.saver?.save();
    } finally {
      this.seeking = false;
    }
  }

  /** Makes `game` the present. */
  goBackTo(game: Game): void {
    this.game = game;
    this.events = [];
    this.timeline.rewindTo(game);
    this.charts.rewindTo(game.world.tick);
    this.breaches.rewindTo(game.world);
    this.pace.restart();
    this.rewinds++;
  }

  /** `reason` is given when the world is gone for good. */
  async close(reason?: string): Promise<void> {
    const refusal = new Refusal(reason ?? 'This world is closing.', 503);
    this.closed.abort(refusal);
    this.queue.refuseAll(refusal);
    await this.audience?.dismiss(reason);
  }

  /** Edits are sent before the world steps on, so that in a large world they do not wait for its tick. */
  private play(beats: number, hasTime: () => boolean): void {
    const { queue, pace, seeking } = this;
    const { scheduler, meter } = this.services;
    const startMs = scheduler.now();
    meter?.turnBegan();
    if (!seeking) queue.drain(beats, hasTime, (action) => this.apply(action));
    meter?.phaseEnded('edits');
    const syncStartMs = scheduler.now();
    // A world that is short of time is also shown less often, or showing it would use up all that it has.
    this.publish(pace.isBehind && !seeking ? Math.min(beats, this.ticksLastTurn) : beats);
    meter?.phaseEnded('sync');
    const syncMs = scheduler.now() - syncStartMs;
    this.ticksLastTurn = seeking ? 0 : pace.run(beats, hasTime, () => this.step());
    meter?.turnEnded(this.ticksLastTurn);
    this.timeline.workMs += scheduler.now() - startMs - syncMs;
    pace.recordTurn(startMs);
  }

  /** Another process may be running the world by now, so nothing more may happen in this copy. */
  private letGo(): void {
    this.queue.refuseAll(
      new Refusal('The server has lost touch with its database, so nothing was changed.', 503),
    );
    this.audience?.sendAway();
  }

  private apply(action: Action): void {
    this.game.apply(action);
    this.timeline.record(this.game, action);
    this.collectEvents([action.author]);
  }

  private step(): void {
    const { meter } = this.services;
    this.game.step((authors) => this.collectEvents(authors), meter?.phaseEnded);
    this.collectEvents([]);
    const skipped = this.world.script.reportSkipped();
    if (skipped) this.note(skipped);
    this.timeline.afterStep(this.game);
    this.charts.afterStep(this.world);
    this.breaches.shareOutLosses(this.world);
    meter?.phaseEnded('timeline');
  }

  private collectEvents(authors: AuthorNumber[]): void {
    const events = this.world.events.drain();
    const by = authors.flatMap((author) => this.people.withNumber(author) ?? []).map(asAuthor);
    this.breaches.notice(this.world, events, by);
    this.events.push(events);
  }

  private publish(beats: number): void {
    const events = this.events.splice(0);
    this.breaches.forgetBefore(this.timeline.earliestTick);
    this.beatsSinceBreachReport += beats;
    const withBreaches = this.beatsSinceBreachReport >= BEATS_BETWEEN_BREACH_REPORTS;
    if (withBreaches) this.beatsSinceBreachReport = 0;
    const news = this.feed.takeUnsent(withBreaches);
    if (!this.audience || this.players === 0) return;
    this.audience.publish(events.flat(), beats);
    if (news.length > 0) this.audience.tell('feed', news);
  }
}
