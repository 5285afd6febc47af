import type { Tally } from '../../shared/replies.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import { tallyWorld } from '../sim/sample.ts';
import type { World } from '../sim/world.ts';

const MOST_ROWS = 1800;
/** Rows and probes in one reply, which must stay well short of what counts as a stalled client. */
const MOST_RECORDS_IN_A_REPLY = 500;

export function recordsIn(rows: readonly Tally[]): number {
  return rows.reduce((sum, row) => sum + 1 + Object.keys(row.probes).length, 0);
}

/** The last half hour's figures, a row for each second of the world's time. */
export class Charts {
  rows: Tally[] = [];

  afterStep(world: World): void {
    if (world.tick % TICKS_PER_SECOND !== 0) return;
    this.rows.push(tallyWorld(world));
    if (this.rows.length > MOST_ROWS) this.rows.shift();
  }

  /** The oldest of them, if they are many; the client asks again for the rest. */
  rowsAfter(tick: number): Tally[] {
    let records = 0;
    return this.rows.filter(
      (row) => row.tick > tick && (records += recordsIn([row])) <= MOST_RECORDS_IN_A_REPLY,
    );
  }

  rewindTo(tick: number): void {
    this.rows = this.rows.filter((row) => row.tick <= tick);
  }
}
