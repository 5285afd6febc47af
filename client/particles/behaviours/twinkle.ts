import type { Behaviour } from '../part.ts';

export function twinkle(rate: number): Behaviour {
  return ({ alpha, age, phase }, slot) => {
    alpha[slot] *= (Math.sin(age[slot] * rate + phase[slot]) + 1) / 2;
  };
}
