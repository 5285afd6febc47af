// The outcomes table: what each scenario must show, with one set of constants for all.
import { mean } from 'simple-statistics';
import {
  builtInWorld,
  crowdedField,
  leftAlone,
  newFoodShare,
  rateBetween,
  recoveryAfterWall,
  richShare,
  secondsUntilPressure,
  spreadAfterDoorOpens,
  upperBranchShare,
} from './measures.ts';

export interface Outcome {
  measure: string;
  ours: number;
  least?: number;
  most?: number;
  /** Real ants, quoted second-hand. */
  published?: string;
}

export function overSeeds<T>(runs: number, measure: (seed: number) => T) {
  return Array.from({ length: runs }, (_, run) => measure(run + 1));
}

export const countOver = (limit: number, shares: number[]) => shares.filter((share) => share > limit).length;

const steadyRate = (name: string) =>
  mean(overSeeds(20, (seed) => rateBetween(builtInWorld(name, seed), 240, 480)));
const branchShares = (name: string) => overSeeds(20, (seed) => upperBranchShare(name, seed));

export const EXPERIMENTS: Record<string, () => Outcome[]> = {
  'two-rooms': () => [
    { measure: 'Spread 10 s after the door opens, atm', ours: spreadAfterDoorOpens(), most: 0.01 },
  ],
  'hull-breach': () => [
    { measure: 'Seconds to lose half the air', ours: secondsUntilPressure('room', 0.5), most: 6 },
    {
      measure: 'Seconds for the far wall to lose 1%',
      ours: secondsUntilPressure('farWall', 0.99),
      most: 1.5,
    },
  ],
  'open-field': () => [
    { measure: 'Rate in minutes 4 to 8 (ideal 2.52)', ours: steadyRate('open-field'), least: 2 },
  ],
  crowding: () => {
    const runs = overSeeds(5, (seed) => crowdedField(seed, 240, 480));
    return [
      {
        measure: 'Rate of 3,000 ants, against no crowding',
        ours: mean(runs.map(({ rateKept }) => rateKept)),
        least: 0.85,
      },
      {
        measure: 'Tiles that hold 90% of the trail',
        ours: mean(runs.map(({ width }) => width)),
        least: 3,
        most: 8,
      },
    ];
  },
  maze: () => [{ measure: 'Rate in minutes 4 to 8 (ideal 1.14)', ours: steadyRate('maze'), least: 0.7 }],
  'blocked-trail': () => [
    {
      measure: 'Rate in the third minute, against before',
      ours: mean(overSeeds(20, recoveryAfterWall)),
      least: 0.6,
    },
  ],
  'new-food': () => [
    {
      measure: "The new patch's share in minutes 6 to 8",
      ours: mean(overSeeds(20, newFoodShare)),
      least: 0.5,
    },
  ],
  'rich-and-poor': () => [
    {
      measure: 'Runs of 20 that favour the rich patch',
      ours: countOver(0.5, overSeeds(20, richShare)),
      least: 16,
      published: 'the richer wins (Beckers 1990)',
    },
  ],
  'bridge-equal': () => {
    const shares = branchShares('bridge-equal');
    const leads = shares.map((share) => Math.max(share, 1 - share));
    return [
      {
        measure: 'Runs of 20 that take the upper branch',
        ours: countOver(0.5, shares),
        least: 4,
        most: 16,
        published: '12 of 26 (Goss 1989)',
      },
      { measure: 'Runs of 20 with over 80% on one branch', ours: countOver(0.8, leads), least: 14 },
    ];
  },
  'bridge-double': () => [
    {
      measure: 'Runs of 20 that take the short branch',
      ours: countOver(0.5, branchShares('bridge-double')),
      least: 18,
      published: '14 of 14 (Goss 1989)',
    },
  ],
  'bridge-late': () => [
    {
      measure: 'Runs of 20 that switch to the short branch',
      ours: countOver(0.5, branchShares('bridge-late')),
      most: 6,
      published: '2 of 18 (Goss 1989)',
    },
  ],
  commons: () => {
    const runs = overSeeds(5, (seed) => leftAlone(builtInWorld('commons', seed), 120));
    return [
      {
        measure: 'Fewest ants in 2 hours, against the start',
        ours: Math.min(...runs.map(({ least }) => least)),
        least: 0.5,
      },
      {
        measure: 'Most ants in 2 hours, against the start',
        ours: Math.max(...runs.map(({ most }) => most)),
        most: 2,
      },
      {
        measure: 'Rate in the leanest ten minutes',
        ours: Math.min(...runs.map(({ leanestRate }) => leanestRate)),
        least: 0.1,
      },
    ];
  },
};
