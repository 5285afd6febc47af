import type { Behaviour } from '../part.ts';

const RADIANS_PER_SECOND = 38;

/** Shakes about its place by up to `tiles`, and calms down as it ages. */
export function tremble(tiles: number): Behaviour {
  // A difference of places, not a speed, so that long frames cannot make it wander off.
  return ({ x, age, lifetime }, slot, { seconds }) => {
    const then = age[slot] - seconds;
    const offsetThen = Math.sin(then * RADIANS_PER_SECOND) * (1 - then / lifetime[slot]);
    const offsetNow = Math.sin(age[slot] * RADIANS_PER_SECOND) * (1 - age[slot] / lifetime[slot]);
    x[slot] += (offsetNow - offsetThen) * tiles;
  };
}
