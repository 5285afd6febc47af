import { setTimeout as sleep } from 'node:timers/promises';
import { COMMONS_ID } from '../../shared/api.ts';
import type { Worlds } from '../session/worlds.ts';
import { RunsElsewhere } from '../store/leases.ts';

const LOOK_AGAIN_MS = 100;

/** Resolves once the commons exists, and runs here or in another process. */
export async function openCommons(worlds: Worlds): Promise<void> {
  for (; ; await sleep(LOOK_AGAIN_MS)) {
    try {
      await worlds.wake(COMMONS_ID);
      return;
    } catch (error) {
      if (!(error instanceof RunsElsewhere)) throw error;
      // The other process may still be making it.
      if ((await worlds.store.database.call('summaries', 1, [COMMONS_ID])).length > 0) return;
    }
  }
}
