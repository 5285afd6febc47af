import type { Behaviour } from '../part.ts';

const FARTHEST_RADIANS = 0.5;

/** Turns to and fro, since a sign that went right round could not be read. */
export function rock(rate: number): Behaviour {
  return ({ rotation, age }, slot) => {
    rotation[slot] = FARTHEST_RADIANS * Math.sin(age[slot] * rate);
  };
}
