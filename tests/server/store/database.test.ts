import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync, chmodSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql, type Migration } from 'kysely';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { claimDataFolder, databaseIn } from '../../../server/store/data-folder.ts';
import { MIGRATIONS } from '../../../server/store/migrations.ts';
import { closeSqlite, openSqlite } from '../../../server/store/sqlite.ts';
import { WorldDatabase } from '../../../server/store/world-database.ts';

const BUDGET_BYTES = 2 ** 22;
let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'antmosphere-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const open = (later: Record<string, Migration> = {}, file = databaseIn(folder)) =>
  openSqlite({ file, budgetBytes: BUDGET_BYTES }, { ...MIGRATIONS, ...later });
const running = (statement: string): Migration => ({
  async up(db) {
    await sql.raw(statement).execute(db);
  },
});
const changes = { settings: 'kept', listed: false, edited: false, people: [] };
const newWorld = (size: number) => ({
  ...changes,
  snapshot: { sequence: 0, bytes: new Uint8Array(size), preview: {}, startsAfresh: true },
});

async function withOneWorld() {
  const db = await open();
  await new WorldDatabase(db, BUDGET_BYTES).create('one', newWorld(10));
  await closeSqlite(db);
}

describe('migrations', () => {
  test('a backup is taken before each, and opens as the database was', async () => {
    await withOneWorld();
    await open({
      '900-spoil': running(`update worlds set settings = '"spoilt"'`),
      '901-more': running('select 1'),
    });
    const backups = readdirSync(join(folder, 'backups')).sort();
    expect(backups.map((name) => name.split('-before-')[1])).toEqual(['900-spoil.db', '901-more.db']);
    const restored = new WorldDatabase(await open({}, join(folder, 'backups', backups[0])), BUDGET_BYTES);
    expect(await restored.read('one')).toMatchObject({ settings: 'kept' });
  });

  test('one that fails half-way changes nothing', async () => {
    await withOneWorld();
    const up: Migration['up'] = async (db) => {
      await running('drop table snapshots').up(db);
      throw new Error('Cut short');
    };
    await expect(open({ '900-broken': { up } })).rejects.toThrow('Cut short');
    expect((await new WorldDatabase(await open(), BUDGET_BYTES).read('one')).snapshots).toHaveLength(2);
  });

  test('a database from a newer release is refused by name, and left untouched', async () => {
    await closeSqlite(await open({ '900-moons': running('create table moons (id text)') }));
    const before = readFileSync(databaseIn(folder));
    await expect(open()).rejects.toThrow(/newer Antmosphere.*"900-moons"/);
    expect(readFileSync(databaseIn(folder)).equals(before)).toBe(true);
  });
});

test('new worlds are refused at half the disk budget, while those that exist can still grow', async () => {
  const worlds = new WorldDatabase(await open(), BUDGET_BYTES);
  await worlds.create('first', newWorld(800_000));
  await expect(worlds.create('second', newWorld(400_000))).rejects.toThrow('disk budget of 4 MB');
  await worlds.write('first', newWorld(1_200_000));
  await worlds.remove('first');
  await worlds.create('second', newWorld(400_000));
  await expect(worlds.write('first', changes)).rejects.toThrow('There is no such world');
});

describe('the data folder', () => {
  test('has one server at a time, and keeps its key, which only its owner can read', () => {
    const first = claimDataFolder(folder);
    expect(() => claimDataFolder(folder)).toThrow(`Another server is using ${folder}`);
    first.release();
    chmodSync(join(folder, 'server.key'), 0o644);
    const second = claimDataFolder(folder);
    second.release();
    expect(second.serverKey).toEqual(first.serverKey);
    for (const name of readdirSync(folder))
      expect(statSync(join(folder, name)).mode & 0o777, name).toBe(0o600);
  });

  test('a damaged key is not replaced, which would end every link', () => {
    writeFileSync(join(folder, 'server.key'), 'abc');
    expect(() => claimDataFolder(folder)).toThrow(/key in .* is damaged/);
    expect(readFileSync(join(folder, 'server.key'), 'utf8')).toBe('abc');
  });

  test('one that cannot be written to gets one sentence', () => {
    writeFileSync(join(folder, 'file'), '');
    expect(() => claimDataFolder(join(folder, 'file', 'data'))).toThrow(
      /^Cannot keep worlds in .* \(not a directory\): choose another folder with --data\.$/,
    );
  });
});
