import type { Behaviour } from '../part.ts';

/** Grows fainter all its life, as anything does that spreads. */
export const thinOut: Behaviour = ({ alpha, age, lifetime }, slot) => {
  alpha[slot] *= 1 - age[slot] / lifetime[slot];
};
