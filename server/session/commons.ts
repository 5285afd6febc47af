import { COMMONS_ID } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { loadBuiltIn } from '../scenario/built-in.ts';
import type { Scenario } from '../scenario/parse.ts';
import { World } from '../sim/world.ts';
import { Access } from './access.ts';
import { BEYOND_REPAIR_STATUS } from './loading.ts';
import { openNew, openSaved, storeNew, type Surroundings } from './opening.ts';
import type { Session } from './session.ts';

const COMMONS_SEED = 1;

/**
 * It is made only if there is none, or none that can be opened by any release. That is all one opening, under one
 * lease, so nobody is ever told that there is no commons, and no two processes make it.
 */
export async function loadOrMakeCommons(around: Surroundings, scenario?: Scenario): Promise<Session> {
  const { services, store, serverKey, term } = around;
  try {
    return await openSaved(COMMONS_ID, around);
  } catch (error) {
    const status = error instanceof Refusal ? error.status : undefined;
    if (status !== 404 && status !== BEYOND_REPAIR_STATUS) throw error;
    if (status === BEYOND_REPAIR_STATUS) {
      const keptAs = `${COMMONS_ID}-damaged-${Date.now()}`;
      await store.database.call('setAside', COMMONS_ID, keptAs, term.number);
      services.log.error({ keptAs }, 'The commons is beyond repair, and is being made anew.');
    }
  }
  const { name, description, warmUpSeconds, setup } = scenario ?? loadBuiltIn(COMMONS_ID);
  const plan = {
    id: COMMONS_ID,
    details: { name, description, warmUpSeconds, listed: true, locked: false },
    access: new Access(serverKey, COMMONS_ID),
    opensAtTick: secondsToTicks(warmUpSeconds),
  };
  return openNew(plan, await storeNew(plan, () => new World(setup, COMMONS_SEED), around), around);
}
