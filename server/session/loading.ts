import { Refusal } from '../../shared/refusal.ts';
import { RULES_VERSION } from '../sim/rules.ts';
import { TOO_NEW_STATUS, type Unpacked } from '../store/save-format.ts';
import type { Store } from '../store/store.ts';
import type { Packed, StoredWorld } from '../store/world-database.ts';
import { Game, type GameSnapshot } from './game.ts';
import type { LogEntry } from './saved-world.ts';
import type { Standing } from './saver.ts';
import { replay, type LoggedAction } from './timeline.ts';

export const BEYOND_REPAIR_STATUS = 410;

export interface LoadedGame {
  game: Game;
  /** The highest that is stored. */
  sequence: number;
  standing: Standing;
  /** What its players and the log should be told of how it was loaded. */
  notes: string[];
}

type Run = <T>(job: Generator<void, T>) => Promise<T>;

/** Rebuilds a game from the newest snapshot that is sound, and the log since. Nothing stored is changed. */
export async function loadGame(
  store: Pick<Store, 'codec'>,
  { snapshots, log }: StoredWorld,
  run: Run,
): Promise<LoadedGame> {
  const sequence = Math.max(snapshots.at(0)?.sequence ?? 0, log.at(-1)?.sequence ?? 0);
  const notes: string[] = [];
  for (const packed of snapshots) {
    const snapshot = await unpackIfSound<GameSnapshot>(store, packed);
    if (!snapshot) {
      notes.push('The newest save of this world was damaged, so it was rebuilt from the one before.');
      continue;
    }
    const since = log.filter((entry) => entry.sequence > packed.sequence);
    const unpacked = await Promise.all(since.map((entry) => unpackIfSound<LogEntry>(store, entry)));
    const entries = unpacked.filter((entry) => entry !== undefined);
    const isWhole = entries.length === since.length;
    if (!isWhole)
      notes.push('Part of the log of this world was damaged, so some recent edits may be missing.');
    const hasSameRules = [snapshot, ...entries].every(({ rulesVersion }) => rulesVersion === RULES_VERSION);

    const actions = actionsAfter(packed, entries);
    const end = { tick: entries.at(-1)?.value.tick ?? snapshot.value.world.tick, actions };
    const { game, replayed } = await run(catchUp(snapshot.value, end, isWhole && hasSameRules));
    const hasMoved = actions.length > 0 || end.tick > snapshot.value.world.tick;
    const standing = !replayed || notes.length > 0 ? 'apart' : hasMoved ? 'atEndOfLog' : 'atSnapshot';
    return { game, sequence, standing, notes };
  }
  throw new Refusal(
    'Both saves of this world are damaged. They have been left as they are; the operator may have a backup.',
    BEYOND_REPAIR_STATUS,
  );
}

/** Each once: a write that seemed to fail, and was tried again, may have been stored after all. */
function actionsAfter({ sequence }: Packed, entries: Unpacked<LogEntry>[]): LoggedAction[] {
  const actions = entries
    .flatMap(({ value }) => value.actions)
    .filter((logged) => logged.sequence > sequence);
  return [...new Map(actions.map((logged) => [logged.sequence, logged])).values()];
}

/** Nothing if it is damaged. One from a newer release stops the loading, so that nothing is written over it. */
async function unpackIfSound<T>(
  store: Pick<Store, 'codec'>,
  { bytes }: Packed,
): Promise<Unpacked<T> | undefined> {
  try {
    return (await store.codec.call('unpack', bytes)) as Unpacked<T>;
  } catch (error) {
    if (error instanceof Refusal && error.status !== TOO_NEW_STATUS) return undefined;
    throw error;
  }
}

function* catchUp(
  snapshot: GameSnapshot,
  { tick, actions }: LogEntry,
  mayReplay: boolean,
): Generator<void, { game: Game; replayed: boolean }> {
  try {
    if (mayReplay) {
      const game = yield* replay(snapshot, actions, tick);
      for (const logged of actions) if (logged.tick === tick) yield game.apply(logged.action);
      game.world.events.drain();
      return { game, replayed: true };
    }
  } catch {
    // The log leads the world into a fault, so it is treated like one from other rules.
  }
  return { game: Game.salvage(snapshot, actions), replayed: false };
}
