import { readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { AddressLimits } from '../../../server/http/address-limits.ts';
import { timelineBudgetBytes } from '../../../server/session/budgets.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { SMALL_STATION, TestServer } from '../../support/server.ts';

const server = TestServer.forThisFile();

const DEFAULTS = { ...LIMITS };
afterEach(() => void Object.assign(LIMITS, DEFAULTS));

async function tryToCreate(body = SMALL_STATION) {
  const response = await server.fetch('api/worlds', { method: 'POST', body });
  return [response.status, (await response.json()).error];
}

test('a hundred pupils behind one address can all join a world, and each make and join their own', async () => {
  const lesson = await server.createWorld();
  const pupils = Array.from({ length: 100 }, async () => {
    await lesson.join('builder');
    return (await (await server.createWorld()).join('host')).me().role;
  });
  expect(await Promise.all(pupils)).toEqual(Array(100).fill('host'));
  expect(lesson.session.players).toBe(100);
});

test.each([
  ['worldsPerServer', 1, /limit of 1 worlds/],
  ['memoryMegabytes', 16, /memory budget of 16 MB/],
  ['leastCpuPercentPerWorld', 95, /CPU budget/],
])('past %s, a new world is refused by name, and the commons stays open', async (limit, value, cause) => {
  Object.assign(LIMITS, { [limit]: value });
  expect(await tryToCreate()).toEqual([429, expect.stringMatching(cause)]);
  expect((await server.join('commons')).connected).toBe(true);
});

test.each([
  ['playersPerWorld', /world has its limit of 1 players/],
  ['playersPerServer', /server has its limit of 1 players/],
])('past %s, a join is refused by name', async (limit, cause) => {
  const world = await server.createWorld();
  Object.assign(LIMITS, { playersPerWorld: limit === 'playersPerWorld' ? 1 : 200 });
  await world.join('watcher');
  Object.assign(LIMITS, { [limit]: 1 });
  await expect(world.join('watcher')).rejects.toThrow(cause);
});

test('guessing at invitation codes is cut short', async () => {
  const statuses = [];
  while (statuses.at(-1) !== 429 && statuses.length < 2 * LIMITS.codesPerAddress) {
    statuses.push((await server.fetch('api/codes/BBBBBB')).status);
  }
  expect([statuses[LIMITS.codesPerAddress - 1], statuses.at(-1)]).toEqual([404, 429]);
});

test('an address has allowances of its own, which a whole IPv6 network shares', () => {
  const limits = new AddressLimits();
  const spendAll = (ip: string) => () => limits.spend({ ip }, 'worldsPerAddress', LIMITS.worldsPerAddress);
  for (const ip of ['192.0.2.1', '192.0.2.2', '2001:db8:0:1::1', '2001:db8:0:2::1'])
    expect(spendAll(ip)).not.toThrow();
  for (const ip of ['::ffff:192.0.2.1', '2001:db8:0:1::2']) {
    expect(spendAll(ip)).toThrow('limited to 600 new worlds each hour');
  }
});

test('timelines shrink as more worlds are open', () => {
  expect([1, 8, 128].map((worlds) => timelineBudgetBytes(worlds) / 2 ** 20)).toEqual([64, 64, 4]);
});

test("the page may run only this server's scripts", async () => {
  const policy = (await server.fetch('')).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toContain('unsafe');
});

test('the manual gives every limit, with its value', () => {
  const manual = readFileSync('docs/limits.md', 'utf8');
  const rows = [...manual.matchAll(/^\| `(\w+)` \| ([\d,.]+) \|/gm)];
  expect(
    Object.fromEntries(rows.map(([, name, value]) => [name, Number(value.replaceAll(',', ''))])),
  ).toEqual(LIMITS);
});
