import type { Behaviour } from '../part.ts';

export const FALL_PATTERNS = ['sway', 'spiral'] as const;
export type FallPattern = (typeof FALL_PATTERNS)[number];

const FALL_SPEED = 0.45;
const SWING_RATE = 3.2;
const SWING_SPEED = 1.1;

/** A leaf on its way down. */
export function fall(pattern: FallPattern): Behaviour {
  const circles = Number(pattern === 'spiral');
  return ({ x, y, z, vz, age, phase }, slot, { seconds }) => {
    if (z[slot] <= 0) return;
    const angle = age[slot] * SWING_RATE + phase[slot];
    vz[slot] = -FALL_SPEED;
    x[slot] += Math.cos(angle) * SWING_SPEED * seconds;
    y[slot] += Math.sin(angle) * SWING_SPEED * seconds * circles;
  };
}
