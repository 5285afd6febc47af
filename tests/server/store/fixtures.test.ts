// Every release must open these. Only what a change of rules must leave alone is pinned, and so no hash.
import { copyFileSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { World } from '../../../server/sim/world.ts';
import { databaseIn } from '../../../server/store/data-folder.ts';
import { readWorldFile } from '../../../server/store/world-file.ts';
import { TILE_NAMES } from '../../../shared/tiles.ts';
import { StoredWorlds } from '../../support/stored-worlds.ts';
import { inFolder } from '../../support/test-database.ts';
import { run } from '../../support/worlds.ts';

const VERSION_1 = join(import.meta.dirname, '../../fixtures/version-1');

const tileAt = (world: World, x: number, y: number) => TILE_NAMES[world.tiles[y * world.width + x]];
const airBooked = ({ gas }: World) => gas.totalAir() + gas.airLost - gas.airAdded;

test('a world file of version 1 opens, and runs on', () => {
  const file = readWorldFile(readFileSync(join(VERSION_1, 'station.antworld')));
  const world = World.restore(file.world);
  expect([file.name, world.width, world.height, world.tick, world.ants.count]).toEqual([
    'Busy station',
    24,
    11,
    242,
    60,
  ]);
  expect([tileAt(world, 6, 2), tileAt(world, 3, 3), tileAt(world, 12, 3)]).toEqual([
    'wall',
    'nest',
    'openDoor',
  ]);
  expect(Object.keys(world.probeRects())).toEqual(['east']);
  const air = airBooked(world);
  expect(airBooked(run(world, { seconds: 2 }))).toBe(air);
});

test('a database of version 1 opens, with its log, its people, its links and its undo', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  copyFileSync(databaseIn(VERSION_1), databaseIn(folder));
  const server = await StoredWorlds.open({ database: inFolder(folder) });
  onTestFinished(() => server.close());
  const session = await server.open('fixture');
  const { world, details, pace, people, access, game } = session;
  expect([tileAt(world, 6, 2), tileAt(world, 8, 2), world.settings.weather]).toEqual([
    'wall',
    'mesh',
    'snow',
  ]);
  expect([details.name, details.locked, pace.paused, game.charges.placed.length]).toEqual([
    'Busy station',
    true,
    true,
    1,
  ]);
  expect(access.roleOf('VnGZc8Jts7slOv-9W8IvpPWA')).toBe('builder');
  const host = people.admit({ identity: 'the host of the fixture' }, 'watcher');
  expect(host).toMatchObject({ name: 'Host', role: 'host' });
  for (let undo = 0; undo < 2; undo++) await server.act(session, { type: 'undo', author: host.number });
  expect([tileAt(world, 6, 2), tileAt(world, 8, 2)]).toEqual(['floor', 'floor']);
  expect(server.logged).toEqual([]);
});
