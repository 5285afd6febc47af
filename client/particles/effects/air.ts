import { DEATH_CAUSES } from '../../../shared/colony.ts';
import { clamp } from '../../../shared/geometry.ts';
import { billow } from '../behaviours/billow.ts';
import { thinOut } from '../behaviours/thin-out.ts';
import { Priority } from '../budgets.ts';
import { effect, type Cause } from '../effect.ts';
import { burst, continuous } from '../emission.ts';
import { between, exactly } from '../random.ts';
import { aimed } from '../velocity.ts';

const FOG_BANKS = 300;
const FOG_TILES_PER_BANK = 6;
/** A smaller difference in pressure is a sigh, and shakes nothing. */
const VIOLENT_ATM = 0.5;
const DUST_COLOURS = [0xf0d9b0, 0xd8b784, 0xb99262];

const BLOWN = { wallBounce: 0.1, priority: Priority.urgent };
const VAPOUR = { ...BLOWN, art: 'puff', colours: [0xe8f4ff, 0xc4defa], spin: between(-1, 1) };

/** A pinhole must show, and a torn hull must not take the whole budget. */
const byLeak = (flow: number): number => Math.min(1.6, Math.sqrt(flow));

export const AIR = {
  fog: effect({
    class: 'weather',
    meaning: 'Fog shortens the ants’ sight. Air also fogs when its pressure drops, as it does at a breach.',
    showcase: { set: 'field', sky: { weather: 'fog', intensity: 1 } },
    parameters: { density: 0.2, movementSpeed: 0.35 },
    build: ({ density, movementSpeed }) => ({
      parts: {
        bank: {
          art: 'cloud',
          colours: [0xd5dee8, 0xbcc9d8],
          opacity: density,
          fadeIn: 0.35,
          size: between(4, 10),
          lifetime: between(6, 8),
          spin: between(-0.1, 0.1),
          windGrip: 1.5,
          wallBounce: 0,
          needsAir: true,
          behaviour: billow(movementSpeed),
        },
        mist: {
          ...VAPOUR,
          opacity: 0.13,
          fadeIn: 0.25,
          size: between(2.4, 4.4),
          leastPixels: 7,
          growth: 1.5,
          lifetime: between(1.2, 2),
          velocity: aimed(0.2, exactly(1)),
          windGrip: 5,
          behaviour: thinOut,
        },
        plume: {
          ...VAPOUR,
          colours: [0xb8dcff, 0x78b4ff, 0xe4f3ff],
          opacity: 0.21,
          fadeIn: 0.03,
          size: between(1.3, 2.2),
          leastPixels: 8,
          growth: 6,
          lifetime: between(1.2, 2.4),
          velocity: aimed(0.55, between(0.3, 1)),
          behaviour: thinOut,
        },
        shock: {
          art: 'shock',
          blend: 'add',
          colours: [0xcfe6ff],
          opacity: 0.7,
          size: exactly(1.5),
          leastPixels: 9,
          growth: 12,
          lifetime: exactly(0.55),
          priority: Priority.urgent,
          glow: 9,
          flashes: true,
          behaviour: thinOut,
        },
      },
      causes: [
        {
          among: 'air',
          emission: continuous('bank', 1 / 7, { warmUpSeconds: 7 }),
          amount: (area, { weather, intensity }) =>
            weather === 'fog' ? intensity * Math.min(FOG_BANKS, area / FOG_TILES_PER_BANK) : 0,
          scale: (area) => clamp(Math.sqrt(area / FOG_TILES_PER_BANK / FOG_BANKS), 1, 5),
        },
        {
          among: 'fallingPressure',
          emission: continuous('mist', 12, { most: 220 }),
          amount: (fall) => Math.min(12, fall),
        },
        { among: 'leaks', emission: continuous('plume', 85, { most: 320 }), amount: byLeak },
        {
          on: ['breach'],
          when: ({ value }) => value >= VIOLENT_ATM,
          emissions: [burst('shock', 1), burst('plume', 16)],
          shape: (source, { value }) => {
            source.force = 20 * Math.min(1.5, value);
          },
          ration: { most: 4, mostOfAKind: 4, apartPixels: 90, seconds: 0.6 },
          shake: ({ value }) => Math.min(1, value / 1.5),
        },
      ],
    }),
  }),

  wind: effect({
    class: 'weather',
    meaning:
      'Dust shows where the air is really going. At a breach it streams into space, and ants go with it.',
    showcase: { set: 'breach' },
    parameters: { dustParticles: true, strength: 1 },
    build: ({ dustParticles, strength }) => ({
      parts: {
        wisp: {
          ...BLOWN,
          art: 'wisp',
          priority: Priority.high,
          opacity: 0.4,
          fadeIn: 0.3,
          size: between(0.12, 0.2),
          leastPixels: 2,
          streakSeconds: 0.16,
          lifetime: between(0.7, 1.3),
          velocity: aimed(0, exactly(1)),
          windGrip: 14 * strength,
        },
        mote: {
          ...BLOWN,
          art: 'mote',
          priority: Priority.high,
          colours: DUST_COLOURS,
          fadeIn: 0.1,
          size: between(0.1, 0.22),
          leastPixels: 2.2,
          streakSeconds: 0.03,
          lifetime: between(2, 3.5),
          velocity: aimed(0.4, between(0.3, 1)),
          windGrip: 7 * strength,
        },
        grit: {
          ...BLOWN,
          art: 'mote',
          blend: 'add',
          colours: [0xf0c890, 0xd89c58, 0xa87840, 0x806040, 0xffffff, 0x8fbfff],
          opacity: 0.75,
          size: between(0.05, 0.18),
          leastPixels: 1.9,
          streakSeconds: 0.035,
          lifetime: between(1.2, 3),
          velocity: aimed(0.7, between(0.25, 1.3)),
        },
        castaway: {
          ...BLOWN,
          art: 'castaway',
          wallBounce: 0.5,
          size: between(1, 1.15),
          leastPixels: 9,
          growth: 0.7,
          lifetime: between(4, 6),
          velocity: aimed(0.6, between(0.6, 1.2)),
          spin: between(-9, 9),
          glow: 1,
        },
      },
      causes: [
        { among: 'wind', emission: continuous('wisp', 22, { most: 160 }), amount: (flow) => Math.sqrt(flow) },
        {
          on: ['died'],
          when: ({ value }) => DEATH_CAUSES[value] === 'space',
          emissions: [burst('castaway', 1)],
          shape: (source, { dx, dy }) => {
            source.force = clamp(Math.hypot(dx, dy), 6, 12);
          },
        },
        ...(dustParticles ? dustCauses() : []),
      ],
    }),
  }),
};

function dustCauses(): Cause[] {
  return [
    { among: 'wind', emission: continuous('mote', 45, { most: 550 }), amount: (flow) => Math.sqrt(flow) },
    { among: 'leaks', emission: continuous('grit', 130, { most: 450 }), amount: byLeak },
    {
      on: ['breach'],
      emissions: [burst('grit', 30)],
      shape: (source, { value }) => {
        source.amount = Math.min(1, value);
        source.force = 28 * Math.sqrt(source.amount);
      },
    },
  ];
}
