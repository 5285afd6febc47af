import { readFileSync } from 'node:fs';
import { sql, type Migration } from 'kysely';
import { afterEach, beforeEach, describe, expect, inject, test } from 'vitest';
import { codeTable } from '../../../server/store/code-table.ts';
import { WorldDatabase } from '../../../server/store/world-database.ts';
import { newTestDatabase, type TestDatabase } from '../../support/test-database.ts';

const BUDGET_BYTES = 2 ** 22;
let database: TestDatabase;
beforeEach(async () => void (database = await newTestDatabase(inject('postgres'))));
afterEach(() => database.remove());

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
const openWorlds = async () => new WorldDatabase(await database.open(), BUDGET_BYTES);

describe('migrations', () => {
  test('a backup is taken before each, and opens as the database was', async () => {
    await (await openWorlds()).create('one', newWorld(10));
    await database.open({
      '900-spoil': running(`update worlds set settings = '"spoilt"'`),
      '901-more': running('select 1'),
    });
    const backups = await database.backups();
    expect(backups.map(({ name }) => /before.([\w-]+)/.exec(name)?.[1])).toEqual(['900-spoil', '901-more']);
    expect(await new WorldDatabase(backups[0].db, BUDGET_BYTES).read('one')).toMatchObject({
      settings: 'kept',
    });
  });

  test('one that fails half-way changes nothing', async () => {
    await (await openWorlds()).create('one', newWorld(10));
    const up: Migration['up'] = async (db) => {
      await running('drop table snapshots').up(db);
      throw new Error('Cut short');
    };
    await expect(database.open({ '900-broken': { up } })).rejects.toThrow('Cut short');
    expect((await (await openWorlds()).read('one')).snapshots).toHaveLength(2);
  });

  test('a database from a newer release is refused by name, and left untouched', async () => {
    const newer = await database.open({ '900-moons': running('create table moons (id text)') });
    const { place } = database;
    const contents = async () =>
      'file' in place
        ? [place.file, `${place.file}-wal`].map((file) => readFileSync(file, 'hex'))
        : newer.introspection.getTables({ withInternalKyselyTables: true });
    const before = await contents();
    await expect(database.open()).rejects.toThrow(/newer Antmosphere.*"900-moons"/);
    expect(await contents()).toEqual(before);
  });
});

test('new worlds are refused at half the disk budget, while those that exist can still grow', async () => {
  const worlds = await openWorlds();
  await worlds.create('first', newWorld(800_000));
  await expect(worlds.create('second', newWorld(400_000))).rejects.toThrow('disk budget of 4 MB');
  await worlds.write('first', newWorld(1_200_000));
  await worlds.remove('first');
  await worlds.create('second', newWorld(400_000));
  await expect(worlds.write('first', changes)).rejects.toThrow('There is no such world');
});

test('a link keeps its class code, no other link gets it, and it runs out', async () => {
  await (await openWorlds()).create('one', newWorld(10));
  const codes = codeTable(await database.open());
  const [builder, watcher] = ['builder', 'watcher'].map((role) => ({ role, generation: 0 }));
  const later = Date.now() + 60_000;
  expect(await codes.keepCode('one', builder, 'BBBBBB', later)).toBe('BBBBBB');
  expect(await codes.keepCode('one', watcher, 'BBBBBB', later)).toBeUndefined();
  expect(await codes.findCode('BBBBBB')).toEqual({ worldId: 'one', ...builder });
  expect(await codes.keepCode('one', builder, 'CCCCCC', Date.now())).toBe('BBBBBB');
  expect(await codes.findCode('BBBBBB')).toBeUndefined();
});
