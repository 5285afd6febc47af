import { setTimeout as sleep } from 'node:timers/promises';
import { COMMONS_ID } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { loadBuiltIn } from '../scenario/built-in.ts';
import type { Scenario } from '../scenario/parse.ts';
import { BEYOND_REPAIR_STATUS } from '../session/loading.ts';
import type { Worlds } from '../session/worlds.ts';
import { RunsElsewhere } from '../store/leases.ts';

const COMMONS_SEED = 1;
const LOOK_AGAIN_MS = 100;

/** Resolves once the commons exists, and runs here or in another process. */
export async function openCommons(worlds: Worlds, scenario?: Scenario): Promise<void> {
  for (; ; await sleep(LOOK_AGAIN_MS)) {
    try {
      return await loadOrMake(worlds, scenario);
    } catch (error) {
      if (!(error instanceof RunsElsewhere)) throw error;
      // The other process may only have been looking for it.
      if ((await worlds.store.database.call('summaries', 1, [COMMONS_ID])).length > 0) return;
    }
  }
}

/** It is made only if there is none, or none that can be opened by any release. */
async function loadOrMake(worlds: Worlds, scenario?: Scenario): Promise<void> {
  try {
    await worlds.wake(COMMONS_ID);
    return;
  } catch (error) {
    const status = error instanceof Refusal ? error.status : undefined;
    if (status !== 404 && status !== BEYOND_REPAIR_STATUS) throw error;
    if (status === BEYOND_REPAIR_STATUS) {
      const keptAs = `${COMMONS_ID}-damaged-${Date.now()}`;
      await worlds.store.database.call('setAside', COMMONS_ID, keptAs);
      worlds.services.log.error({ keptAs }, 'The commons is beyond repair, and is being made anew.');
    }
  }
  await worlds.create(scenario ?? loadBuiltIn(COMMONS_ID), COMMONS_SEED, COMMONS_ID).opening;
}
