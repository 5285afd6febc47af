import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openCommons } from '../../../server/cli/commons.ts';
import { COMMONS_ID } from '../../../shared/api.ts';
import { StoredWorlds } from '../../support/stored-worlds.ts';

test('pages that keep asking while a damaged commons is made anew all get the one new copy', async () => {
  const server = await StoredWorlds.open();
  onTestFinished(() => server.close());
  await server.until(openCommons(server.worlds));
  server.crash();
  await server.db
    .updateTable('snapshots')
    .set({ bytes: Buffer.from('damaged') })
    .execute();

  const { worlds } = server;
  let isOpen = false;
  const opened = server.until(openCommons(worlds)).finally(() => (isOpen = true));
  const answers = [];
  for (; !isOpen; await setImmediate()) answers.push(worlds.wake(COMMONS_ID).catch(String));
  await opened;
  const different = new Set(await server.until(Promise.all(answers)));
  expect([...different].map((answer) => answer === worlds.sessions[0] || answer)).toEqual([true]);
});
