import type { Behaviour } from '../part.ts';

/** Wanders at a steady speed, on top of whatever the air does. */
export function drift(speed: number): Behaviour {
  return ({ x, y, age, phase }, slot, { seconds }) => {
    const heading = phase[slot] + Math.sin(age[slot] * 0.9 + phase[slot] * 5);
    x[slot] += Math.cos(heading) * speed * seconds;
    y[slot] += Math.sin(heading) * speed * seconds;
  };
}
