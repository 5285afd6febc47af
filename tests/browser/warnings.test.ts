// The server runs in this process, so that a test can break its worlds and its database.
import Database from 'libsql';
import { test } from 'vitest';
import { databaseIn } from '../../server/store/data-folder.ts';
import { TICK_MS } from '../../shared/time.ts';
import {
  drag,
  expectNoText,
  expectText,
  expectTile,
  press,
  STATION,
  visitors,
} from '../support/playground.ts';
import { TestServer } from '../support/server.ts';

const server = TestServer.forThisFile();
const { join } = visitors();

async function hostedWorld() {
  const world = await server.createWorld(JSON.stringify(STATION));
  return { ...world, host: await join(world.links.host) };
}

function tamper(statement: string) {
  const database = new Database(databaseIn(server.data));
  database.exec(`pragma busy_timeout = 5000; ${statement}`);
  database.close();
}

test('a disk that takes no more is shown while building goes on, and only until it does again', async () => {
  const { host } = await hostedWorld();
  tamper("create trigger no_room before insert on log begin select raise(fail, 'no room'); end");
  await drag(host, [16, 8]);
  await expectText(host, /not being saved, because the server's disk is full/);
  await drag(host, [20, 8]);
  await expectTile(host, [20, 8], 'wall');
  tamper('drop trigger no_room');
  await expectNoText(host, 'not being saved');
});

test('a damaged save is told to whoever comes next, who can dismiss it', async () => {
  const { id, links, host } = await hostedWorld();
  await drag(host, [16, 8]);
  await expectTile(host, [16, 8], 'wall');
  await host.close();
  await server.unloadIdle();
  const mine = `world_id = '${id}'`;
  tamper(
    `update snapshots set bytes = x'00' where ${mine} and sequence = (select max(sequence) from snapshots where ${mine})`,
  );

  const next = await join(links.watch);
  await expectText(next, 'The newest save of this world was damaged');
  await expectTile(next, [16, 8], 'wall');
  await press(next, 'Dismiss the warning');
  await expectNoText(next, 'damaged');
});

test('a world that fails twice is shown as paused, until its host resumes it', async () => {
  const { host, session } = await hostedWorld();
  for (const told of ['The world hit a fault', /Paused.*This world failed twice/s]) {
    Object.assign(session.world, { gas: undefined });
    await expectText(host, told);
  }
  await press(host, 'Resume');
  await expectNoText(host, /Paused|failed twice/);
});

test('a world that cannot keep up says how slow it is, and stops saying so once it can', async () => {
  const { host, session } = await hostedWorld();
  const { game } = session;
  const step = game.step.bind(game);
  game.step = (...parts) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2 * TICK_MS);
    step(...parts);
  };
  await expectText(host, /Slow: (0\.[1-4]|½)×/);
  game.step = step;
  await expectNoText(host, 'Slow');
});
