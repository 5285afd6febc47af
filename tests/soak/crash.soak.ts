import { crashTest } from '../support/crash-test.ts';
import { ServerProcess } from '../support/server-process.ts';

const KILLS = 50;
/** At 8×, long enough for a world to run 40 s. */
const LONGEST_LIFE_MS = 5000;

export default async function crash() {
  const server = new ServerProcess();
  try {
    console.table({ kills: KILLS, ...(await crashTest(await server.start(), KILLS, LONGEST_LIFE_MS)) });
  } finally {
    await server.remove();
  }
}
