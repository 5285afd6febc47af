import { setImmediate } from 'node:timers/promises';
import { pino } from 'pino';
import type { Action } from '../../server/session/game.ts';
import { InviteCodes } from '../../server/session/invite-codes.ts';
import { Scheduler } from '../../server/session/scheduler.ts';
import type { Audience, Session } from '../../server/session/session.ts';
import { Worlds } from '../../server/session/worlds.ts';
import { Store } from '../../server/store/store.ts';
import { secondsToTicks, TICK_MS } from '../../shared/time.ts';
import { BUSY_STATION } from './busy-game.ts';
import { inFolder, type TestDatabase } from './test-database.ts';

const ONE_PLAYER: Audience = {
  size: 1,
  publish() {},
  tell() {},
  expel() {},
  sendAway() {},
  async dismiss() {},
};
export const TEST_KEY = new Uint8Array(32).fill(7);

/** Real worlds on a real store, with no network, and a clock that only the test moves. */
export class StoredWorlds {
  worlds!: Worlds;
  nowMs = 0;
  logged: string[] = [];
  private scheduler!: Scheduler;

  private constructor(
    readonly database: TestDatabase,
    readonly store: Store,
    /** A second connection, such as an operator's. */
    readonly db: Awaited<ReturnType<TestDatabase['open']>>,
  ) {
    this.crash();
  }

  static async open({ budgetBytes = 2 ** 30, database = inFolder() } = {}) {
    const store = await Store.open({ ...database.place, budgetBytes });
    return new StoredWorlds(database, store, await database.open());
  }

  /** Forgets all that is in memory, without a chance to save it. */
  crash() {
    this.scheduler = new Scheduler(() => this.nowMs);
    const log = pino({}, { write: (line) => this.logged.push(line) });
    this.worlds = new Worlds(
      { scheduler: this.scheduler, inviteCodes: new InviteCodes(this.store, TEST_KEY), log },
      { store: this.store, serverKey: TEST_KEY },
      BUSY_STATION,
    );
  }

  async restart() {
    const isSaved = await this.worlds.closeAll();
    this.crash();
    return isSaved;
  }

  create(scenario = BUSY_STATION) {
    return this.until(this.worlds.create(scenario, 1).opening);
  }

  open(id: string) {
    return this.until(this.worlds.wake(id));
  }

  /** Resolves to whether the action was taken. It takes one tick, unless the world is paused. */
  act(session: Session, action: Action) {
    const outcome = session.queue.submit(action).then(
      () => true,
      () => false,
    );
    this.turn(session);
    return outcome;
  }

  /** With a player in it. Nothing is saved meanwhile. */
  play(session: Session, seconds: number) {
    for (let beat = secondsToTicks(seconds); beat > 0; beat--) this.turn(session);
  }

  /** Lets the savers do all that they think is due. */
  async tend() {
    for (let round = 0; round < 3; round++) {
      this.worlds.tend();
      await Promise.all(this.worlds.sessions.flatMap((session) => session.saver?.idle() ?? []));
    }
  }

  /** Gives turns to warm-ups, replays and rewinds. */
  async until<T>(promise: Promise<T>) {
    let isSettled = false;
    const settled = promise.finally(() => (isSettled = true));
    settled.catch(() => {});
    for (; !isSettled; await setImmediate()) this.scheduler.giveTurns(1);
    return settled;
  }

  async close() {
    await this.db.destroy();
    await this.store.close();
    await this.database.remove();
  }

  private turn(session: Session) {
    session.audience = ONE_PLAYER;
    this.nowMs += TICK_MS;
    session.turn(1, () => true);
    session.audience = undefined;
    // Or it would count as unused.
    void this.worlds.wake(session.id);
  }
}
