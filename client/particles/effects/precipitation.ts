import type { Weather } from '../../../shared/sky.ts';
import { flutter } from '../behaviours/flutter.ts';
import { effect, type LastingCause } from '../effect.ts';
import { burst, continuous } from '../emission.ts';
import { around, between, exactly } from '../random.ts';
import { cone } from '../velocity.ts';

/** Keeps `most` particles in the air at full intensity, or `perTile` where little air is in view. */
function falling(
  weather: Weather,
  part: string,
  { most, perTile, seconds }: { most: number; perTile: number; seconds: number },
): LastingCause {
  return {
    among: 'air',
    emission: continuous(part, 1 / seconds, { warmUpSeconds: seconds }),
    amount: (area, sky) => (sky.weather === weather ? sky.intensity * Math.min(most, area * perTile) : 0),
  };
}

export const PRECIPITATION = {
  rain: effect({
    class: 'weather',
    meaning: 'Rain washes trails away. It falls only where there is air, and bends with the wind.',
    showcase: { set: 'field', sky: { weather: 'rain', intensity: 1, daylight: 0.7 } },
    parameters: { windInfluence: 0.3, splashChance: 0.1 },
    build: ({ windInfluence, splashChance }) => ({
      parts: {
        raindrop: {
          art: 'raindrop',
          colours: [0xcfe6ff, 0xa9cdf5],
          opacity: 0.85,
          fadeIn: 0.05,
          size: between(0.08, 0.13),
          leastPixels: 2.1,
          streakSeconds: 0.13,
          lifetime: around(2, 0.2),
          height: between(4, 5),
          velocity: cone(0.1, between(-8, -5)),
          gravity: 9.8,
          windGrip: windInfluence,
          wallBounce: 0,
          groundBounce: undefined,
          needsAir: true,
          offspring: {
            emissions: [burst('ripple', 1), burst('spray', 2)],
            chance: (sky) => splashChance * sky.intensity,
          },
        },
      },
      causes: [falling('rain', 'raindrop', { most: 2000, perTile: 1.2, seconds: 0.5 })],
    }),
  }),

  snow: effect({
    class: 'weather',
    meaning: 'Snow slows the ants down. When it is heavy, it settles.',
    showcase: { set: 'field', sky: { weather: 'snow', intensity: 1 } },
    parameters: { flutterAmount: 2, accumulation: true },
    build: ({ flutterAmount, accumulation }) => ({
      parts: {
        flake: {
          art: 'flake',
          colours: [0xffffff, 0xe4f1ff],
          opacity: 0.95,
          fadeIn: 0.1,
          size: between(0.2, 0.52),
          leastPixels: 3.8,
          lifetime: around(4.5, 0.3),
          height: between(2.4, 3.4),
          spin: exactly(0.5),
          windGrip: 2.5,
          wallBounce: 0,
          needsAir: true,
          behaviour: flutter(flutterAmount, accumulation),
        },
      },
      causes: [falling('snow', 'flake', { most: 1500, perTile: 0.6, seconds: 4.5 })],
    }),
  }),
};
