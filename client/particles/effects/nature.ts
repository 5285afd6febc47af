import { drift } from '../behaviours/drift.ts';
import { fall, FALL_PATTERNS, type FallPattern } from '../behaviours/fall.ts';
import { flock, MOVEMENT_PATTERNS, type MovementPattern } from '../behaviours/flock.ts';
import { Priority } from '../budgets.ts';
import { effect } from '../effect.ts';
import { continuous } from '../emission.ts';
import { between } from '../random.ts';
import { aimed, radial } from '../velocity.ts';

/** Each looks at all the others, so their number is kept small. */
const MOST_FIREFLIES = 120;
const MOST_POLLEN = 300;
const FIREFLIES_PER_PLANT = 4;

/** 0 until it is half light (or half dark), and from there up to 1. */
const pastDusk = (share: number): number => Math.max(0, 2 * share - 1);

export const NATURE = {
  leaves: effect({
    class: 'environment',
    meaning: 'The wind is shaking a plant. Follow the leaves to find the draught.',
    showcase: { set: 'gale' },
    parameters: {
      fallPattern: 'spiral' as FallPattern,
      colours: [0x6fbf4a, 0x9bd65a, 0x4c9a3f, 0xd9b53c, 0xd9822f],
    },
    choices: { fallPattern: FALL_PATTERNS },
    build: ({ fallPattern, colours }) => ({
      parts: {
        leaf: {
          art: 'leaf',
          colours,
          // Above pollen, so that a breach in a garden has its leaves.
          priority: Priority.medium,
          fadeIn: 0.02,
          size: between(0.42, 0.7),
          leastPixels: 5,
          tumble: 4,
          lifetime: between(6, 9),
          height: between(0.6, 1.5),
          velocity: aimed(0.8, between(0.2, 0.7)),
          spin: between(-5, 5),
          windGrip: 4,
          wallBounce: 0.3,
          behaviour: fall(fallPattern),
        },
      },
      causes: [
        {
          among: 'shakenPlants',
          emission: continuous('leaf', 0.9, { most: 240 }),
          amount: (shaking) => Math.min(90, shaking),
        },
      ],
    }),
  }),

  pollen: effect({
    class: 'environment',
    meaning: 'A healthy plant on a fine day.',
    showcase: { set: 'garden' },
    parameters: { driftSpeed: 0.35, density: 4 },
    build: ({ driftSpeed, density }) => ({
      parts: {
        grain: {
          art: 'pollen',
          colours: [0xfff2a8, 0xffe27a],
          opacity: 0.85,
          fadeIn: 0.2,
          size: between(0.16, 0.28),
          leastPixels: 2.2,
          lifetime: between(4, 8),
          height: between(0.3, 1),
          spin: between(-0.6, 0.6),
          windGrip: 6,
          wallBounce: 0,
          behaviour: drift(driftSpeed),
        },
      },
      causes: [
        {
          among: 'plants',
          emission: continuous('grain', 1 / 6, { warmUpSeconds: 6 }),
          amount: (plants, { daylight, intensity }) =>
            pastDusk(daylight) * (1 - intensity) * Math.min(MOST_POLLEN, plants * density),
        },
      ],
    }),
  }),

  fireflies: effect({
    class: 'environment',
    meaning: 'A healthy plant by night. They flock, and light the ground beneath them.',
    showcase: { set: 'garden', sky: { daylight: 0 } },
    parameters: { glowIntensity: 1, movementPattern: 'flock' as MovementPattern },
    choices: { movementPattern: MOVEMENT_PATTERNS },
    build: ({ glowIntensity, movementPattern }) => ({
      parts: {
        firefly: {
          art: 'firefly',
          blend: 'add',
          colours: [0xd8ff6b, 0xf2ff8f, 0xaaff7a],
          opacity: Math.min(1, glowIntensity),
          glow: 2.2 * glowIntensity,
          fadeIn: 0.15,
          size: between(0.75, 1.05),
          leastPixels: 9,
          lifetime: between(6, 10),
          height: between(0.4, 1.2),
          scatter: 1,
          velocity: radial(between(0.3, 0.8)),
          windGrip: 1,
          wallBounce: 1,
          needsAir: true,
          behaviour: flock(movementPattern),
        },
      },
      causes: [
        {
          among: 'plants',
          emission: continuous('firefly', 1 / 8, { warmUpSeconds: 8, most: MOST_FIREFLIES }),
          amount: (plants, { daylight }) =>
            pastDusk(1 - daylight) * Math.min(MOST_FIREFLIES, plants * FIREFLIES_PER_PLANT),
        },
      ],
    }),
  }),
};
