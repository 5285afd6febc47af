import type { EventKind } from '../../../shared/events.ts';
import { float } from '../behaviours/float.ts';
import { rock } from '../behaviours/rock.ts';
import { tremble } from '../behaviours/tremble.ts';
import { twinkle } from '../behaviours/twinkle.ts';
import { effect, type EventCause } from '../effect.ts';
import { burst, continuous, type Emission } from '../emission.ts';
import { between, exactly } from '../random.ts';
import type { RationRule } from '../ration.ts';
import { cone, fixed, radial } from '../velocity.ts';

/** Among thousands of ants every feeling is always felt somewhere, so only a few are shown. */
export const FEELINGS: RationRule = { most: 9, mostOfAKind: 3, apartPixels: 64, seconds: 2 };

/** Signs must be legible from afar, and at night. */
const SIGN = { height: exactly(0.9), fadeIn: 0.08, leastPixels: 13, glow: 1.2 };

function felt(on: EventKind[], emission: Emission): EventCause[] {
  return [{ on, emissions: [emission], ration: FEELINGS, ridesAnt: emission.space === 'local' }];
}

export const EMOTIONS = {
  heart: effect({
    class: 'emotion',
    meaning: 'Food has come home, or an ant has hatched.',
    showcase: { set: 'nest' },
    parameters: { size: 0.5, floatSpeed: 2 },
    build: ({ size, floatSpeed }) => ({
      parts: {
        heart: {
          ...SIGN,
          art: 'heart',
          colours: [0xff5c8a, 0xff7aa2, 0xff4d6d],
          size: between(size * 0.8, size * 1.2),
          leastPixels: 10,
          growth: 1.3,
          lifetime: between(1, 2),
          height: between(0.2, 1.4),
          scatter: 0.4,
          velocity: radial(between(0.3, 0.8)),
          behaviour: float(floatSpeed, 0.5, 2),
        },
      },
      causes: felt(['delivered', 'hatched'], burst('heart', 3)),
    }),
  }),

  zzz: effect({
    class: 'emotion',
    meaning: 'An ant has lain down to rest. More of them do at night.',
    showcase: { set: 'nest', sky: { daylight: 0.2 } },
    parameters: { waveAmplitude: 0.25 },
    build: ({ waveAmplitude }) => ({
      parts: {
        zed: {
          ...SIGN,
          art: 'zed',
          colours: [0xbcd4ff],
          size: exactly(0.38),
          leastPixels: 8,
          growth: 2,
          lifetime: exactly(2),
          height: exactly(0.4),
          velocity: fixed(0.3, 0, 0),
          behaviour: float(1.5, waveAmplitude * 4, 4),
        },
      },
      causes: felt(['resting'], continuous('zed', 1.8, { loopSeconds: 1.4 })),
    }),
  }),

  sparkle: effect({
    class: 'emotion',
    meaning: 'A discovery: an ant has found food that no trail led to.',
    showcase: { set: 'larder' },
    parameters: { twinkleRate: 14 },
    build: ({ twinkleRate }) => ({
      parts: {
        star: {
          ...SIGN,
          art: 'star',
          blend: 'add',
          colours: [0xffe9a3, 0xffd166, 0xffffff],
          size: between(0.35, 0.9),
          lifetime: between(0.9, 1.5),
          height: between(0, 0.6),
          scatter: 0.7,
          velocity: radial(between(0.6, 1.8), between(0.2, 1)),
          spin: between(-1.5, 1.5),
          behaviour: twinkle(twinkleRate),
        },
      },
      causes: felt(['discovered'], burst('star', 8)),
    }),
  }),

  sweat: effect({
    class: 'emotion',
    meaning: 'An ant is gasping in thin air. It has seconds to live.',
    showcase: { set: 'room' },
    parameters: { gravity: 9.8 },
    build: ({ gravity }) => ({
      parts: {
        bead: {
          ...SIGN,
          art: 'bead',
          colours: [0x8fdcff],
          size: between(0.36, 0.46),
          leastPixels: 9,
          lifetime: exactly(0.8),
          height: exactly(0.5),
          velocity: cone(0.55, between(3, 3.8)),
          gravity,
        },
      },
      causes: felt(['gasping'], burst('bead', 2, { loopSeconds: 0.4, loops: 3, space: 'local' })),
    }),
  }),

  exclamation: effect({
    class: 'emotion',
    meaning: 'A gust has swept an ant off its feet.',
    showcase: { set: 'room' },
    parameters: { shakeIntensity: 0.12 },
    build: ({ shakeIntensity }) => ({
      parts: {
        alarm: {
          ...SIGN,
          art: 'exclamation',
          colours: [0xffc233],
          size: exactly(0.95),
          leastPixels: 17,
          lifetime: exactly(1),
          height: exactly(1.4),
          behaviour: tremble(shakeIntensity),
        },
      },
      causes: felt(['gusted'], burst('alarm', 1, { space: 'local' })),
    }),
  }),

  question: effect({
    class: 'emotion',
    meaning: 'An ant has lost its trail.',
    showcase: { set: 'room' },
    parameters: { rotationSpeed: 6 },
    build: ({ rotationSpeed }) => ({
      parts: {
        puzzle: {
          ...SIGN,
          art: 'question',
          colours: [0xd9c2ff],
          size: exactly(0.85),
          leastPixels: 15,
          lifetime: exactly(1.6),
          height: exactly(1.3),
          velocity: fixed(0, 0, 0.25),
          behaviour: rock(rotationSpeed),
        },
      },
      causes: felt(['lostTrail'], burst('puzzle', 1, { space: 'local' })),
    }),
  }),
};
