import type { Behaviour } from '../part.ts';
import { tileOf } from '../probe.ts';

/** The dense part of the picture, as a share of its width. */
const REACH = 0.3;
const SHRINK_RATE = 2.5;

/** A bank of fog. It creeps along, and draws in from vacuum so that it never hangs over the stars. */
export function billow(speed: number): Behaviour {
  return ({ x, y, size, phase }, slot, { seconds, probe }) => {
    x[slot] += Math.cos(phase[slot] / 3) * speed * seconds;
    y[slot] += Math.sin(phase[slot] / 3) * speed * seconds;
    const column = tileOf(x[slot]);
    const row = tileOf(y[slot]);
    const reach = tileOf(size[slot] * REACH + 1);
    if (
      probe.read(column - reach, row).inVacuum ||
      probe.read(column + reach, row).inVacuum ||
      probe.read(column, row - reach).inVacuum ||
      probe.read(column, row + reach).inVacuum
    ) {
      size[slot] /= 1 + SHRINK_RATE * seconds;
    }
  };
}
