import type { Behaviour } from '../part.ts';

/** Rises at a steady speed, and sways from side to side. */
export function float(riseSpeed: number, swaySpeed: number, swayRate: number): Behaviour {
  return ({ x, vz, age }, slot, { seconds }) => {
    vz[slot] = riseSpeed;
    x[slot] += Math.sin(age[slot] * swayRate) * swaySpeed * seconds;
  };
}
