import type { Sky } from '../../shared/sky.ts';
import { CLASSES, type ClassName } from './budgets.ts';
import type { Emission } from './emission.ts';
import type { Particles } from './particles.ts';
import type { Probe } from './probe.ts';
import { exactly, type Distribution, type Random } from './random.ts';
import { fixed, type Velocity } from './velocity.ts';

/** What a behaviour can see besides its particle. */
export interface Frame {
  seconds: number;
  sky: Sky;
  readonly probe: Probe;
  readonly random: Random;
  /** The live particles of the part that is being moved. */
  fellows: { readonly slots: Int32Array; readonly count: number };
}

/** Runs on each particle in each frame, before it moves. */
export type Behaviour = (particles: Particles, slot: number, frame: Frame) => void;

/** Particles that another lets out as it lands or ends. */
export interface Offspring {
  readonly emissions: readonly Emission[];
  readonly chance: (sky: Sky) => number;
}

/** One kind of particle. An effect has one or more. Lengths are tiles, and times are seconds. */
export interface Part {
  readonly effect: string;
  readonly class: ClassName;
  readonly priority: number;
  readonly range: number;
  readonly lodScale: number;

  readonly lifetime: Distribution;
  readonly velocity: Velocity;
  readonly height: Distribution;
  /** It starts within this radius of its source. */
  readonly scatter: number;
  /** With a spin, it also starts at a random angle. */
  readonly spin: Distribution | undefined;

  readonly gravity: number;
  /** How fast it takes on the velocity of the air, as a share a second. In still air that is drag. */
  readonly windGrip: number;
  /** The share of its speed that it keeps off a wall. With none, it flies over. */
  readonly wallBounce: number | undefined;
  /** The same off the ground. With none, it ends there. */
  readonly groundBounce: number | undefined;
  /** It ends in vacuum, and is never drawn over it. */
  readonly needsAir: boolean;
  readonly behaviour: Behaviour | undefined;
  readonly offspring: Offspring | undefined;

  /** A picture in `client/art/particle-art.ts`. */
  readonly art: string;
  readonly blend: 'normal' | 'add';
  readonly colours: readonly number[];
  readonly opacity: number;
  /** The share of its life over which it appears. */
  readonly fadeIn: number;
  readonly size: Distribution;
  /** Its last size over its first. */
  readonly growth: number;
  /** However far out the camera is, it is drawn this large. */
  readonly leastPixels: number;
  /** It is stretched over the way that it goes in this time. */
  readonly streakSeconds: number;
  /** Radians a second at which it turns edge on and back. */
  readonly tumble: number;
  /** The radius that it lights at night. */
  readonly glow: number;
  /** Left out for players who ask for reduced motion. */
  readonly flashes: boolean;
}

export type PartOptions = Pick<Part, 'art' | 'lifetime' | 'size'> & Partial<Omit<Part, 'effect' | 'class'>>;

export function definePart(effect: string, className: ClassName, options: PartOptions): Part {
  // Named here in one order, so that every part has the same shape and the loops over them stay fast.
  const { art, lifetime, size, ...rest } = options;
  return {
    effect,
    class: className,
    art,
    lifetime,
    size,
    priority: CLASSES[className].priority,
    range: CLASSES[className].range,
    lodScale: 1,
    velocity: fixed(0, 0, 0),
    height: exactly(0),
    scatter: 0,
    spin: undefined,
    gravity: 0,
    windGrip: 0,
    wallBounce: undefined,
    groundBounce: 0,
    needsAir: false,
    behaviour: undefined,
    offspring: undefined,
    blend: 'normal',
    colours: [0xffffff],
    opacity: 1,
    fadeIn: 0,
    growth: 1,
    leastPixels: 0,
    streakSeconds: 0,
    tumble: 0,
    glow: 0,
    flashes: false,
    ...rest,
  };
}
