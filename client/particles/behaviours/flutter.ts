import type { Behaviour } from '../part.ts';

const FALL_SPEED = 1;
const FLUTTER_RATE = 3;
const SETTLES_ABOVE_INTENSITY = 0.5;

/** A snowflake. It melts as it lands, unless the snow is heavy and `settles`. */
export function flutter(amount: number, settles: boolean): Behaviour {
  return ({ x, z, vz, spin, age, lifetime, phase }, slot, { seconds, sky }) => {
    if (z[slot] > 0) {
      vz[slot] = -FALL_SPEED;
      x[slot] += Math.sin(age[slot] * FLUTTER_RATE + phase[slot]) * amount * seconds;
    } else {
      spin[slot] = 0;
      // Ageing faster takes it through the usual fade.
      if (!settles || sky.intensity <= SETTLES_ABOVE_INTENSITY) age[slot] += lifetime[slot] * seconds * 2;
    }
  };
}
