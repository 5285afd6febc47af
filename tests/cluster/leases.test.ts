import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { afterEach, beforeEach, expect, inject, test } from 'vitest';
import { leaseTable, type LeaseTable } from '../../server/store/lease-table.ts';
import { connectPostgres } from '../../server/store/postgres.ts';
import { WorldDatabase } from '../../server/store/world-database.ts';
import { newTestDatabase, type TestDatabase } from '../support/test-database.ts';

let database: TestDatabase;
let db: Awaited<ReturnType<TestDatabase['open']>>;
let leases: LeaseTable;
beforeEach(async () => {
  database = await newTestDatabase(inject('postgres'));
  db = await database.open();
  leases = leaseTable(db);
});
afterEach(() => database.remove());

const changes = (settings: string) => ({
  settings,
  listed: false,
  edited: false,
  people: [],
  snapshot: { sequence: 0, bytes: new Uint8Array(1), preview: {}, startsAfresh: true },
});
const begin = async (id: string) =>
  ((await leases.beginTerm(id, { address: id, publicAddress: id })) as { term: number }).term;
const expire = (id: string) =>
  db.updateTable('processes').set({ alive_until: 0 }).where('id', '=', id).execute();

test('of the processes that claim a world at once, one gets it', async () => {
  const terms = await Promise.all(['a', 'b', 'c', 'd'].map(begin));
  for (let world = 0; world < 20; world++) {
    const claims = await Promise.all(terms.map((term) => leases.claim(`world-${world}`, term)));
    expect(claims.filter(Boolean)).toHaveLength(1);
  }
});

test('a process that has lost a world can neither write to it nor claim it, even once it is free again', async () => {
  const [worlds, first, second] = [
    new WorldDatabase(db, Infinity),
    await begin('first'),
    await begin('second'),
  ];
  await leases.claim('world', first);
  await worlds.create('world', changes('first'), first);
  await leases.evictExpired('evictor');
  expect(await leases.claim('world', second)).toBe(false);
  await expect(worlds.write('world', changes('early'), second)).rejects.toThrow('moved');

  await expire('first');
  await leases.evictExpired('evictor');
  expect(await leases.claim('world', second)).toBe(true);
  await worlds.write('world', changes('second'), second);
  await leases.release('world', first);
  expect(await leases.holderOf('world')).toMatchObject({ term: second });
  await leases.release('world', second);
  expect(await leases.claim('world', first)).toBe(false);
  await expect(worlds.write('world', changes('late'), first)).rejects.toThrow('moved');
  expect((await worlds.read('world')).settings).toBe('second');
});

test('one that froze in the middle of a write is evicted all the same, and its write is undone', async () => {
  const term = await begin('frozen');
  await leases.claim('world', term);
  const own = connectPostgres({ ...(database.place as { url: string }), processId: 'frozen' });
  const write = await own.startTransaction().execute();
  await sql`select from leases for share`.execute(write);
  await write.insertInto('secrets').values({ name: 'half', value: 'written' }).execute();
  await expire('frozen');
  await Promise.race([leases.evictExpired('evictor'), sleep(10_000, 0, { ref: false })]);
  expect(await leases.holderOf('world')).toBeUndefined();
  await expect(write.commit().execute()).rejects.toThrow(/connection|terminat/i);
  expect(await db.selectFrom('secrets').selectAll().execute()).toEqual([]);
});

test('a process takes the place of its own dead self, but not of a living one', async () => {
  await begin('old');
  const beginAnew = () => leases.beginTerm('new', { address: 'elsewhere', publicAddress: 'old' });
  expect(await beginAnew()).toEqual({ rival: { address: 'old', publicAddress: 'old' } });
  await expire('old');
  expect(await beginAnew()).toHaveProperty('term');
});
