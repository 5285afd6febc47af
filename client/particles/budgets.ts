export const MOST_PARTICLES = 5000;
export const MOST_EMITTERS = 200;
export const MOST_PICTURES = 32;

/** A full budget gives up its lowest priority first. `urgent` is kept for a breach, which must always show. */
export const Priority = { low: 0, medium: 1, high: 2, urgent: 3 } as const;

export interface EffectClass {
  label: string;
  /** Particles alive at once. */
  most: number;
  /** Particles alive at once from one creature or one action. */
  mostFromOneSource: number;
  /** Nothing is emitted beyond this distance from the camera (see `lod.ts`). */
  range: number;
  priority: number;
  /** Hangs still while the world is paused. The rest answers players, who can build during a pause. */
  pauses: boolean;
}

// prettier-ignore
export const CLASSES = {
  emotion:     { label: 'Emotions',    most: 1000, mostFromOneSource: 50,   range: 50,  priority: Priority.high,   pauses: false },
  weather:     { label: 'Weather',     most: 2000, mostFromOneSource: 2000, range: 100, priority: Priority.medium, pauses: true },
  action:      { label: 'Actions',     most: 3000, mostFromOneSource: 100,  range: 30,  priority: Priority.high,   pauses: false },
  environment: { label: 'Environment', most: 500,  mostFromOneSource: 500,  range: 80,  priority: Priority.low,    pauses: true },
} as const satisfies Record<string, EffectClass>;

export type ClassName = keyof typeof CLASSES;
export const CLASS_NAMES = Object.keys(CLASSES) as ClassName[];

/** How much of one budget is in use. */
export interface Budget {
  readonly label: string;
  used: number;
  readonly most: number;
}
