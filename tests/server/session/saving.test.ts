import { sql } from 'kysely';
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test, vi } from 'vitest';
import { openCommons } from '../../../server/cli/commons.ts';
import { Game, type Action } from '../../../server/session/game.ts';
import type { Session } from '../../../server/session/session.ts';
import { UNLOAD_AFTER_MS } from '../../../server/session/worlds.ts';
import { Hasher } from '../../../server/sim/hasher.ts';
import { Random } from '../../../server/sim/random.ts';
import { RULES_VERSION } from '../../../server/sim/rules.ts';
import { World } from '../../../server/sim/world.ts';
import { pack, SAVE_VERSION, unpack } from '../../../server/store/save-format.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { Tile } from '../../../shared/tiles.ts';
import { secondsToTicks } from '../../../shared/time.ts';
import { anyAction, BUSY_STATION } from '../../support/busy-game.ts';
import { withSaveVersion } from '../../support/saves.ts';
import { StoredWorlds } from '../../support/stored-worlds.ts';
import { newTestDatabase } from '../../support/test-database.ts';
import { box } from '../../support/worlds.ts';

let server: StoredWorlds;
beforeAll(async () => {
  server = await StoredWorlds.open({
    budgetBytes: 16 * 2 ** 20,
    database: await newTestDatabase(inject('postgres')),
  });
});
beforeEach(() => {
  server.crash();
  server.logged.length = 0;
});
afterAll(() => server.close());

const wallAt = (x: number): Action => ({
  type: 'edit',
  edit: { type: 'paint', tile: 'wall', shape: box(x, 2) },
  author: 1,
});
const hasWallAt = ({ world }: Session, x: number) => world.tiles[2 * world.width + x] === Tile.wall;
/** Covers undo, authors and charges too. */
const hashOf = ({ game }: { game: Game }) => new Hasher().add(game.snapshot()).digest();
const notesOf = ({ feed }: Session) =>
  feed.recent.map((entry) => ('text' in entry ? entry.text : '')).join('\n');
const rowsOf = (table: 'snapshots' | 'log', id: string) =>
  server.db.selectFrom(table).selectAll().where('world_id', '=', id).orderBy('sequence', 'desc').execute();

/** Changes the bytes of a world's newest rows. */
async function tamper(
  table: 'snapshots' | 'log',
  id: string,
  change: (bytes: Uint8Array) => Uint8Array,
  count = 2,
) {
  for (const row of (await rowsOf(table, id)).slice(0, count)) {
    const where = 'slot' in row ? sql<boolean>`slot = ${row.slot}` : sql<boolean>`sequence = ${row.sequence}`;
    const bytes = change(new Uint8Array(row.bytes));
    await server.db.updateTable(table).set({ bytes }).where('world_id', '=', id).where(where).execute();
  }
}
const flipABit = (bytes: Uint8Array) => bytes.map((byte, at) => (at === 60 ? byte ^ 1 : byte));

async function reopened({ id }: Session) {
  server.crash();
  return server.open(id);
}

test('a busy run that is saved and loaded again and again has the same hash as one that never was', async () => {
  const random = new Random(1, 1);
  let session = await server.create();
  const neverSaved = { game: new Game(new World(BUSY_STATION.setup, 1)) };
  while (neverSaved.game.world.tick < session.world.tick) neverSaved.game.step();
  for (let round = 0; round < 24; round++) {
    for (let turn = 0; turn < 12; turn++) {
      const action = anyAction(random);
      if (await server.act(session, action)) neverSaved.game.apply(action);
      server.play(session, random.below(10) / 10);
      while (neverSaved.game.world.tick < session.world.tick) neverSaved.game.step();
      if (random.below(4) === 0) await server.tend();
    }
    // From a snapshot, or from an older one and the log.
    await (round % 3 === 0 ? server.restart() : session.saver!.save());
    session = await reopened(session);
    expect(hashOf(session)).toBe(hashOf(neverSaved));
  }
  expect(session.game.edits).toBeGreaterThan(100);
  expect(server.logged).toEqual([]);
});

test('people, roles, links, details, pause and speed are kept', async () => {
  const before = await server.create();
  const pupil = before.people.admit({ identity: 'a pupil of the class', name: 'Åsa' }, 'builder');
  await server.tend();
  before.people.update(pupil, { role: 'watcher', roleIsPinned: true, muted: true });
  const oldToken = before.access.tokenFor('builder');
  before.access.replace('builder');
  Object.assign(before.details, { name: 'Class 7\0b', locked: true, listed: true });
  Object.assign(before.pace, { paused: true, speed: 4 });
  await server.act(before, wallAt(5));
  await server.tend();

  const after = await reopened(before);
  expect(after.people.all()).toEqual([pupil]);
  expect(after.details).toEqual(before.details);
  expect(after.pace).toMatchObject({ paused: true, speed: 4 });
  expect(after.access.roleOf(oldToken)).toBeUndefined();
  expect(after.access.roleOf(before.access.tokenFor('builder'))).toBe('builder');
  expect(hashOf(after)).toBe(hashOf(before));
});

test('a world outlives a crash during its warm-up', async () => {
  const { id, stored } = server.worlds.create(BUSY_STATION, 1);
  await stored;
  server.crash();
  expect(hashOf(await server.open(id))).toBe(hashOf(await server.create()));
});

test('a rewind is stored by the time that it is done, and stays even if a snapshot is damaged', async () => {
  const session = await server.create();
  await server.act(session, wallAt(5));
  server.play(session, 1);
  const { tick } = session.world;
  await server.act(session, wallAt(7));
  server.play(session, 310);
  await server.tend();
  await server.until(session.rewind(tick));
  expect(hashOf(await reopened(session))).toBe(hashOf(session));
  await tamper('snapshots', session.id, flipABit, 1);
  const after = await reopened(session);
  expect([after.world.tick, hasWallAt(after, 5), hasWallAt(after, 7)]).toEqual([tick, true, false]);
});

describe('how much is written', () => {
  test('nothing for a world that is paused, or that is only woken and unloaded', async () => {
    const session = await server.create();
    session.pace.pause(true);
    await server.tend();
    const calls = vi.spyOn(server.store.database, 'call');
    server.play(session, 50);
    await server.tend();
    await server.restart();
    await server.open(session.id);
    server.nowMs += UNLOAD_AFTER_MS;
    await server.tend();
    expect(server.worlds.sessions).toEqual([]);
    expect(calls.mock.calls.map(([method]) => method)).toEqual(['read', 'ordersFor']);
    calls.mockRestore();
  });

  test('a running world is never 30 s ahead of the store, on a few bytes and rare snapshots', async () => {
    const session = await server.create();
    const stored = new Set<number>();
    for (let seconds = 0; seconds < 700; seconds += 7) {
      server.play(session, 7);
      await server.tend();
      const [[snapshot], [entry]] = [await rowsOf('snapshots', session.id), await rowsOf('log', session.id)];
      stored.add(snapshot.sequence);
      const { tick } = unpack(new Uint8Array(entry.bytes)).value as { tick: number };
      expect(session.world.tick - tick).toBeLessThanOrEqual(secondsToTicks(20));
    }
    expect(stored.size).toBe(3);
    expect((await rowsOf('log', session.id)).length).toBeLessThan(30);
  });
});

describe('a world that nobody is in', () => {
  test('is unloaded after a grace, listed without waking, and woken by its link', async () => {
    const session = await server.create();
    await server.act(session, wallAt(5));
    server.nowMs += UNLOAD_AFTER_MS / 2;
    await server.tend();
    expect(await server.worlds.open(session.id)).toBe(session);
    server.nowMs += UNLOAD_AFTER_MS;
    await server.tend();
    expect((await server.worlds.accessTo(session.id)).roleOf(session.access.tokenFor('host'))).toBe('host');
    expect(await server.store.database.call('summaries', 9, [session.id])).toMatchObject([
      { preview: { ants: 60 } },
    ]);
    expect(server.worlds.sessions).toEqual([]);
    expect(hashOf(await server.open(session.id))).toBe(hashOf(session));
  });

  test('stays if somebody comes while it is being saved', async () => {
    const session = await server.create();
    server.nowMs += UNLOAD_AFTER_MS;
    server.worlds.tend();
    await server.worlds.open(session.id);
    await server.tend();
    expect(server.worlds.sessions).toEqual([session]);
  });

  test('expires only if nobody ever edited it', async () => {
    const [unedited, built, rewound, renamed] = await Promise.all([0, 1, 2, 3].map(() => server.create()));
    await server.act(built, wallAt(5));
    const { tick } = rewound.world;
    await server.act(rewound, wallAt(5));
    await server.until(rewound.rewind(tick));
    renamed.details.name = 'Mine';
    await server.restart();
    const loaded = await server.create();
    const ids = [unedited, built, rewound, renamed, loaded].map(({ id }) => id);
    const left = async () =>
      (await server.store.database.call('summaries', 9, ids)).map(({ id }) => id).sort();
    const days = (count: number) => Date.now() + count * 24 * 3_600_000;
    await server.worlds.expire(days(LIMITS.uneditedWorldDays - 1));
    expect(await left()).toEqual(ids.toSorted());
    await server.worlds.expire(days(1000));
    expect(await left()).toEqual(ids.slice(1).sort());
  });

  test('leaves nothing behind when it is deleted, even in the middle of a save', async () => {
    const session = await server.create();
    await server.act(session, wallAt(5));
    server.worlds.tend();
    await server.worlds.delete(session.id);
    await session.saver!.idle();
    await expect(server.open(session.id)).rejects.toThrow('There is no such world');
    expect([await rowsOf('snapshots', session.id), await rowsOf('log', session.id), server.logged]).toEqual([
      [],
      [],
      [],
    ]);
  });
});

describe('a save that cannot be used as it is', () => {
  /** Two snapshots with a wall between them, and another wall in the log since. */
  async function withHistory() {
    const { id } = await server.create();
    await server.restart();
    await server.act(await server.open(id), wallAt(5));
    await server.restart();
    const session = await server.open(id);
    server.play(session, 2);
    await server.act(session, wallAt(7));
    await server.tend();
    return session;
  }

  test('a damaged newest snapshot falls back to the one before, loses nothing, and says so', async () => {
    const before = await withHistory();
    await tamper('snapshots', before.id, flipABit, 1);
    const after = await reopened(before);
    expect(hashOf(after)).toBe(hashOf(before));
    expect(notesOf(after)).toMatch(/newest save of this world was damaged/);
    expect(server.logged.join()).toMatch(/newest save of this world was damaged/);
    await server.tend();
    expect(notesOf(await reopened(before))).toBe('');
  });

  test('a damaged entry in the log costs only its own edits, and says so', async () => {
    const before = await withHistory();
    await tamper('log', before.id, flipABit, 1);
    await server.act(before, wallAt(9));
    await server.tend();
    const after = await reopened(before);
    expect([5, 7, 9].map((x) => hasWallAt(after, x))).toEqual([true, false, true]);
    expect(notesOf(after)).toMatch(/log of this world was damaged/);
  });

  test.each([
    [
      'from a newer release',
      (bytes: Uint8Array) => withSaveVersion(bytes, SAVE_VERSION + 1),
      1,
      /newer Antmosphere, in save version 2/,
    ],
    ['damaged twice over', flipABit, 2, /Both saves of this world are damaged/],
  ])('one %s is refused, and left untouched', async (_, change, count, cause) => {
    const before = await withHistory();
    await tamper('snapshots', before.id, change, count);
    const rows = async () =>
      pack(
        [...(await rowsOf('snapshots', before.id)), ...(await rowsOf('log', before.id))].map(
          (row) => new Uint8Array(row.bytes),
        ),
      );
    const rowsBefore = await rows();
    await expect(reopened(before)).rejects.toThrow(cause);
    await server.restart();
    expect(await rows()).toEqual(rowsBefore);
  });

  test('under other rules the edits are applied with no time passing, and the world goes on from there', async () => {
    const before = await withHistory();
    for (const table of ['snapshots', 'log'] as const)
      await tamper(table, before.id, (bytes) => pack(unpack(bytes).value, RULES_VERSION + 1), Infinity);
    const after = await reopened(before);
    expect([hasWallAt(after, 5), hasWallAt(after, 7)]).toEqual([true, true]);
    expect(after.world.tick).toBe(before.world.tick - secondsToTicks(2) - 1);
    server.play(after, 1);
    await server.act(after, { type: 'undo', author: 1 });
    expect(hasWallAt(after, 7)).toBe(false);
    await server.tend();
    expect(hashOf(await reopened(after))).toBe(hashOf(after));
  });

  test('the commons is loaded, not remade, unless it is beyond repair; and then the old one is kept', async () => {
    const start = async () => (await server.until(openCommons(server.worlds)), server.worlds.sessions[0]);
    await server.act(await start(), wallAt(5));
    await server.restart();
    expect(hasWallAt(await start(), 5)).toBe(true);
    server.crash();
    await tamper('snapshots', 'commons', flipABit);
    expect(hasWallAt(await start(), 5)).toBe(false);
    expect(await rowsOf('snapshots', JSON.parse(server.logged.at(-1)!).keptAs)).toHaveLength(2);
  });
});

test('a full disk is shown and logged while the world plays on, and all is saved once there is room', async () => {
  const random = new Random(2, 1);
  const session = await server.create();
  await server.tend();
  const makeRoom = await server.database.fillDisk();
  // SQLite reuses the room that the tables already have before it fails.
  while (!session.warning) {
    for (let i = 0; i < 200; i++) await server.act(session, anyAction(random));
    await server.tend();
  }
  expect(session.warning).toMatch(/not being saved, because the server's disk is full\./);
  await expect(server.create()).rejects.toThrow("No world can be made, because the server's disk is full.");
  await expect(server.until(session.rewind(session.world.tick - 5))).rejects.toThrow('not yet saved');
  expect(await server.act(session, wallAt(5))).toBe(true);
  server.nowMs += 2 * UNLOAD_AFTER_MS;
  await server.tend();
  expect(server.worlds.sessions).toEqual([session]);
  expect(server.logged.filter((line) => line.includes('not being saved'))).toHaveLength(1);

  await makeRoom();
  server.nowMs += 10_000;
  await server.tend();
  expect(session.warning).toBe('');
  expect(hashOf(await reopened(session))).toBe(hashOf(session));
});

test('a world that throws goes back to its last save; if it throws again it is paused; others never notice', async () => {
  const [session, other, witness] = await Promise.all([0, 1, 2].map(() => server.create()));
  const fail = () => {
    session.world.step = () => expect.unreachable('A planted fault');
    server.play(session, 1);
  };
  server.play(witness, 2);
  await server.act(session, wallAt(5));
  fail();
  server.play(other, 1);
  expect([hasWallAt(session, 5), session.pace.paused, session.warning]).toEqual([true, false, '']);
  expect(notesOf(session)).toMatch(/hit a fault/);
  await server.act(session, wallAt(7));
  fail();
  server.play(other, 1);
  expect(session.pace.paused).toBe(true);
  expect(session.warning).toMatch(/failed twice/);
  expect(hashOf(other)).toBe(hashOf(witness));
  await server.tend();
  const after = await reopened(session);
  expect([hashOf(after), hasWallAt(after, 7), after.pace.paused]).toEqual([hashOf(session), true, true]);
});
