import { Refusal } from '../../shared/refusal.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { causeOf, type Store } from '../store/store.ts';
import { SHUT_OUT_STATUS, type Changes, type NewSnapshot } from '../store/world-database.ts';
import type { Person } from './people.ts';
import { previewOf, type LogEntry, type SavedSettings } from './saved-world.ts';
import type { Session } from './session.ts';
import type { Keyframe } from './timeline.ts';

/** With nothing else to write, how far the world has run is noted this often, by its clock or by ours. */
const PROGRESS_EVERY = { ticks: secondsToTicks(20), ms: 20_000 };
/** A keyframe is stored once the log since the last one took this long to play, or covers this much. */
const SNAPSHOT_EVERY = { workMs: 2000, ticks: secondsToTicks(300), actions: 5000 };
const RETRY_MS = { log: 1000, snapshot: 5000 };

/** How a world that has just opened stands to what is stored: its snapshot, where its log leads, or neither. */
export type Standing = 'atSnapshot' | 'atEndOfLog' | 'apart';

/** How far along the timeline a snapshot is. */
type Mark = Omit<Keyframe, 'snapshot' | 'bytes'>;
type PackedKeyframe = NewSnapshot & { mark: Mark };

/** Keeps the store abreast of one session: its actions at once, and now and then one of its keyframes. */
export class Saver {
  /** For the players, while writes are failing. */
  warning = '';
  /** The store takes no more writes from this copy of the world, since another may be running. */
  isShutOut = false;
  /** How things stood at the last write that succeeded. */
  private stored: { sequence: number; tick: number; atMs: number; settings: string; details: string };
  /** How things stood at the newest stored snapshot. */
  private snapshot: Mark = { sequence: -1, tick: -1, workMs: 0, actions: 0 };
  private snapshotIsWanted: boolean;
  private packed?: PackedKeyframe;
  private packing?: Promise<void>;
  private writing?: Promise<void>;
  private failedAtMs = -Infinity;
  private readonly unsavedPeople = new Map<number, Person | undefined>();

  constructor(
    private readonly session: Session,
    private readonly store: Store,
    standing: Standing,
  ) {
    const { timeline, world } = session;
    const sequence = standing === 'apart' ? -1 : timeline.sequence;
    this.stored = { sequence, tick: world.tick, atMs: this.now(), ...this.settingsAsText() };
    this.snapshotIsWanted = standing !== 'atSnapshot';
    if (standing === 'atSnapshot') this.snapshot = markOf(timeline.newest);
  }

  /** Whether the session could be dropped now, and come back from its snapshot alone. */
  get isSettled(): boolean {
    return !this.writing && !this.hasNews && !this.isPastSnapshot;
  }

  /** Call it several times a second. It starts whatever is due, and waits for nothing. */
  saveIfDue(): void {
    const sinceFailureMs = this.now() - this.failedAtMs;
    if (this.writing || sinceFailureMs < RETRY_MS[this.mustStartAfresh ? 'snapshot' : 'log']) return;
    const mayPack = !this.packed && !this.mustStartAfresh && sinceFailureMs >= RETRY_MS.snapshot;
    if (mayPack && this.snapshotIsDue) this.packing ??= this.packNewest();
    // A failure has been reported by the time that it gets here.
    if (this.hasNews || this.progressIsDue) this.save().catch(() => {});
  }

  /** Resolves when it has nothing under way. */
  async idle(): Promise<void> {
    while (this.writing ?? this.packing) await (this.writing ?? this.packing)?.catch(() => {});
  }

  /** Resolves once all that has happened so far is stored. Otherwise throws a `Refusal`. */
  async save(): Promise<void> {
    while (this.writing) await this.writing.catch(() => {});
    this.writing = this.write().finally(() => (this.writing = undefined));
    await this.writing;
  }

  /** Like `save`, and with a snapshot of this very moment, so that opening the world replays nothing. */
  async settle(): Promise<void> {
    await this.idle();
    if (this.isSettled) return;
    await this.save();
    if (!this.isPastSnapshot) return;
    const { timeline, game } = this.session;
    if (timeline.newest.tick !== game.world.tick || timeline.actionsAfter(timeline.newest).length > 0)
      timeline.keep(game);
    await this.idle();
    await (this.packing = this.packNewest());
    // The log is stored, so nothing is lost if there is no room for the snapshot too.
    await this.save().catch(() => {});
  }

  private get mustStartAfresh(): boolean {
    return this.stored.sequence < this.session.timeline.unbrokenSince;
  }

  private get hasNews(): boolean {
    const { timeline, people } = this.session;
    return (
      this.mustStartAfresh ||
      this.packed !== undefined ||
      timeline.actionsAfter(this.stored).length > 0 ||
      people.changed.size + this.unsavedPeople.size > 0 ||
      this.settingsAsText().settings !== this.stored.settings
    );
  }

  private get progressIsDue(): boolean {
    const ticks = this.session.world.tick - this.stored.tick;
    return ticks >= PROGRESS_EVERY.ticks || (ticks > 0 && this.now() - this.stored.atMs >= PROGRESS_EVERY.ms);
  }

  private get isPastSnapshot(): boolean {
    const { world, timeline } = this.session;
    return world.tick !== this.snapshot.tick || timeline.actions !== this.snapshot.actions;
  }

  private get snapshotIsDue(): boolean {
    const { sequence, tick, workMs, actions } = this.session.timeline.newest;
    const last = this.snapshot;
    return (
      sequence > last.sequence &&
      (this.snapshotIsWanted ||
        workMs - last.workMs >= SNAPSHOT_EVERY.workMs ||
        tick - last.tick >= SNAPSHOT_EVERY.ticks ||
        actions - last.actions >= SNAPSHOT_EVERY.actions)
    );
  }

  /** Apart from `write`, so that edits are stored meanwhile. */
  private async packNewest(): Promise<void> {
    this.snapshotIsWanted = true;
    try {
      this.packed = await this.pack(this.session.timeline.newest, false);
    } catch (error) {
      this.report(error);
    }
    this.packing = undefined;
  }

  private async pack(keyframe: Keyframe, startsAfresh: boolean): Promise<PackedKeyframe> {
    const { sequence, snapshot } = keyframe;
    const bytes = await this.store.packCopyOf(snapshot);
    return { sequence, bytes, preview: previewOf(snapshot), startsAfresh, mark: markOf(keyframe) };
  }

  /** All that it stores is gathered before the first wait, since the world goes on meanwhile. */
  private async write(): Promise<void> {
    const { id, timeline, world, term } = this.session;
    const start = this.mustStartAfresh ? timeline.newest : undefined;
    const changes = this.changesSince(start ?? this.stored);
    const stored = {
      sequence: timeline.sequence,
      tick: world.tick,
      atMs: this.now(),
      ...this.settingsAsText(),
    };
    // One that was being packed during a rewind is of a future that has been dropped.
    const ready = this.packed && this.packed.sequence > this.snapshot.sequence ? this.packed : undefined;
    this.packed = undefined;
    try {
      const snapshot = start ? await this.pack(start, true) : ready;
      await this.store.database.call('write', id, { ...changes, snapshot }, term.number);
      this.stored = stored;
      this.session.services.meter?.saved(snapshot ? 'snapshot' : 'log', this.now() - stored.atMs);
      this.unsavedPeople.clear();
      if (snapshot) [this.snapshot, this.snapshotIsWanted] = [snapshot.mark, false];
    } catch (error) {
      throw this.report(error);
    }
    if (this.warning && !this.snapshotIsWanted) {
      this.warning = '';
      this.session.services.log.info({ world: id }, 'A world is being saved again.');
    }
  }

  private changesSince(since: { sequence: number; tick: number }): Changes {
    const { timeline, people, world, details } = this.session;
    for (const number of people.changed) this.unsavedPeople.set(number, people.withNumber(number));
    people.changed.clear();
    const entry: LogEntry = { tick: world.tick, actions: timeline.actionsAfter(since) };
    const hasMoved = entry.actions.length > 0 || entry.tick !== since.tick;
    return {
      settings: structuredClone(this.settings),
      listed: details.listed,
      edited: timeline.actions > 0 || this.settingsAsText().details !== this.stored.details,
      people: Array.from(this.unsavedPeople, ([number, person]) => ({ number, person })),
      log: hasMoved ? { sequence: ++timeline.sequence, entry } : undefined,
    };
  }

  private report(error: unknown): Refusal {
    const { id, services } = this.session;
    const warning = `This world is not being saved, because ${causeOf(error)}. It plays on, and will be saved as soon as it can be.`;
    // A world that was deleted or lost while it was being written has nothing to report.
    if (error instanceof Refusal) {
      this.isShutOut ||= error.status === SHUT_OUT_STATUS;
      return error;
    }
    if (warning !== this.warning) services.log.error({ err: error, world: id }, warning);
    this.warning = warning;
    this.failedAtMs = this.now();
    services.meter?.saveFailed();
    return new Refusal(`That is done, but not yet saved, because ${causeOf(error)}.`, 503);
  }

  private get settings(): SavedSettings {
    const { details, access, pace } = this.session;
    return { details, generations: access.generations, paused: pace.paused, speed: pace.speed };
  }

  private settingsAsText(): { settings: string; details: string } {
    return { settings: JSON.stringify(this.settings), details: JSON.stringify(this.session.details) };
  }

  private now(): number {
    return this.session.services.scheduler.now();
  }
}

/** Without the snapshot, which it would keep in memory. */
function markOf({ sequence, tick, workMs, actions }: Keyframe): Mark {
  return { sequence, tick, workMs, actions };
}
