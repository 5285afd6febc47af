import { DEATH_CAUSES, type DeathCause } from '../../../shared/colony.ts';

/** What the ants have in common, and their history. */
export interface Colony {
  delivered: number;
  born: number;
  deaths: Record<DeathCause, number>;
  /** The same, with each death counting for less as others follow it. */
  recentDeaths: Record<DeathCause, number>;
  /** Food in store, shared by every nest. */
  larderCrumbs: number;
  /** Ants that are ready to hatch, as soon as there is food for them. */
  brood: number;
  /** Where the next ant hatches: drawn from the latest deliveries, so that nests grow as they are fed. */
  cradleTile: number;
  deliveriesThisTick: number;
}

export function noDeaths(): Record<DeathCause, number> {
  return { space: 0, suffocation: 0, hunger: 0, age: 0 };
}

export function newColony(): Colony {
  return {
    delivered: 0,
    born: 0,
    deaths: noDeaths(),
    recentDeaths: noDeaths(),
    larderCrumbs: 0,
    brood: 0,
    cradleTile: 0,
    deliveriesThisTick: 0,
  };
}

export function mainCauseOfDeath({ recentDeaths }: Colony): DeathCause | undefined {
  const cause = DEATH_CAUSES.reduce((most, next) => (recentDeaths[next] > recentDeaths[most] ? next : most));
  return recentDeaths[cause] > 0 ? cause : undefined;
}
