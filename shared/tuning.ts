/** The colony's main constants, which a host can change while it runs. */
// prettier-ignore
export const TUNABLES = {
  walkSpeed:        { label: 'Walking speed', unit: 'tiles/s', initial: 4, min: 1, max: 8, step: 0.5 },
  trailFadeSeconds: { label: 'Trail fade time', unit: 's', initial: 20, min: 2, max: 120, step: 1 },
  trailPull:        { label: 'Pull of a trail', unit: '', initial: 2, min: 0, max: 6, step: 0.1 },
  wander:           { label: 'Wandering', unit: '', initial: 0.2, min: 0, max: 1, step: 0.05 },
  scoutPercent:     { label: 'Scouts', unit: '%', initial: 10, min: 0, max: 100, step: 1 },
  crowding:         { label: 'Jostling in a crowd', unit: '', initial: 0.5, min: 0, max: 1.5, step: 0.1 },
} as const;

export type TunableName = keyof typeof TUNABLES;
export type Tuning = Record<TunableName, number>;

export const TUNABLE_NAMES = Object.keys(TUNABLES) as [TunableName, ...TunableName[]];

export function initialTuning(): Tuning {
  return Object.fromEntries(TUNABLE_NAMES.map((name) => [name, TUNABLES[name].initial])) as Tuning;
}
