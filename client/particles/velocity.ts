import type { Particles } from './particles.ts';
import { exactly, type Distribution, type Random } from './random.ts';
import type { Source } from './source.ts';

/** Gives a new particle its velocity. */
export type Velocity = (particles: Particles, slot: number, source: Source, random: Random) => void;

/** Over the ground within `angle` radians of the source's aim, at `speed` times its force, and upward at `rise`. */
export function aimed(angle: number, speed: Distribution, rise = exactly(0)): Velocity {
  return ({ vx, vy, vz }, slot, source, random) => {
    // Two draws crowd the middle, so that a jet has a core and soft edges.
    const heading = Math.atan2(source.aimY, source.aimX) + angle * (random.next() - random.next());
    random.draw(speed, vx, slot);
    vy[slot] = vx[slot] * source.force * Math.sin(heading);
    vx[slot] *= source.force * Math.cos(heading);
    random.draw(rise, vz, slot);
  };
}

/** Over the ground in any direction, and upward at `rise`. */
export function radial(speed: Distribution, rise = exactly(0)): Velocity {
  return ({ vx, vy, vz }, slot, _source, random) => {
    const heading = random.signed() * Math.PI;
    random.draw(speed, vx, slot);
    vy[slot] = vx[slot] * Math.sin(heading);
    vx[slot] *= Math.cos(heading);
    random.draw(rise, vz, slot);
  };
}

/** Evenly within `angle` radians of straight up, or with a negative speed of straight down. */
export function cone(angle: number, speed: Distribution): Velocity {
  return ({ vx, vy, vz }, slot, _source, random) => {
    const tilt = angle * Math.sqrt(random.next());
    const heading = random.signed() * Math.PI;
    random.draw(speed, vz, slot);
    const aside = vz[slot] * Math.sin(tilt);
    vx[slot] = aside * Math.cos(heading);
    vy[slot] = aside * Math.sin(heading);
    vz[slot] *= Math.cos(tilt);
  };
}

export function fixed(x: number, y: number, z: number): Velocity {
  return ({ vx, vy, vz }, slot) => {
    vx[slot] = x;
    vy[slot] = y;
    vz[slot] = z;
  };
}
