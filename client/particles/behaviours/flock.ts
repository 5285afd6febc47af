import type { Behaviour } from '../part.ts';

export const MOVEMENT_PATTERNS = ['flock', 'wander'] as const;
export type MovementPattern = (typeof MOVEMENT_PATTERNS)[number];

const SIGHT_TILES = 3;
const ELBOW_ROOM_TILES = 0.9;
const COHESION = 0.5;
const ALIGNMENT = 1.1;
const SEPARATION = 9;
const WANDERING = 1.6;
const BLINK_RATE = 2.2;
const DIMMEST = 0.3;

/** A firefly. It blinks and wanders, and in a flock it keeps near its fellows and flies their way. */
export function flock(pattern: MovementPattern): Behaviour {
  const sight = pattern === 'flock' ? SIGHT_TILES : 0;
  return ({ x, y, vx, vy, alpha, age, phase }, slot, { seconds, fellows }) => {
    let pullX = 0;
    let pullY = 0;
    let seen = 0;
    for (let i = 0; i < fellows.count; i++) {
      const other = fellows.slots[i];
      const towardX = x[other] - x[slot];
      const towardY = y[other] - y[slot];
      const squared = towardX ** 2 + towardY ** 2;
      if (other === slot || squared >= sight ** 2) continue;
      const attraction = squared < ELBOW_ROOM_TILES ** 2 ? -SEPARATION : COHESION;
      pullX += towardX * attraction + (vx[other] - vx[slot]) * ALIGNMENT;
      pullY += towardY * attraction + (vy[other] - vy[slot]) * ALIGNMENT;
      seen++;
    }
    const whim = phase[slot] + 2.5 * Math.sin(age[slot] * 0.8 + phase[slot] * 7);
    vx[slot] += (pullX / Math.max(1, seen) + Math.cos(whim) * WANDERING) * seconds;
    vy[slot] += (pullY / Math.max(1, seen) + Math.sin(whim) * WANDERING) * seconds;
    alpha[slot] *= DIMMEST + (1 - DIMMEST) * Math.sin((age[slot] * BLINK_RATE) / 2 + phase[slot]) ** 2;
  };
}
