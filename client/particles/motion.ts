import { Tile } from '../../shared/tiles.ts';
import type { Frame, Part } from './part.ts';
import type { Particles } from './particles.ts';
import { tileOf } from './probe.ts';

const FADE_FROM_SHARE_OF_LIFE = 0.8;
/** Thinner air than this has less and less hold, and space has none. */
const FULL_GRIP_ATM = 0.25;
/** Under a tile, so that no speed carries a particle through a wall. */
const LONGEST_STRIDE_TILES = 0.9;
const SKID_KEPT_ON_LANDING = 0.6;

/** Moves one particle on by a frame. Returns true if it has just ended, by age or on the ground. */
export function advance(particles: Particles, slot: number, part: Part, frame: Frame): boolean {
  const { x, y, z, vx, vy, vz, age, lifetime } = particles;
  const { seconds } = frame;
  age[slot] += seconds;
  if (age[slot] >= lifetime[slot]) return true;
  fade(particles, slot, part);

  if (part.windGrip > 0 || part.needsAir) {
    const { atm, windX, windY, inVacuum } = frame.probe.read(tileOf(x[slot]), tileOf(y[slot]));
    if (part.needsAir && inVacuum) {
      age[slot] = lifetime[slot];
      return false;
    }
    const grip = Math.min(1, part.windGrip * seconds * Math.min(1, atm / FULL_GRIP_ATM));
    vx[slot] += (windX - vx[slot]) * grip;
    vy[slot] += (windY - vy[slot]) * grip;
  }
  vz[slot] -= part.gravity * seconds;
  part.behaviour?.(particles, slot, frame);

  if (part.wallBounce === undefined) {
    x[slot] += vx[slot] * seconds;
    y[slot] += vy[slot] * seconds;
  } else {
    moveAmongWalls(particles, slot, part, frame);
  }
  z[slot] += vz[slot] * seconds;
  particles.rotation[slot] += particles.spin[slot] * seconds;
  return z[slot] < 0 && land(particles, slot, part, frame);
}

export function fade({ age, lifetime, alpha }: Particles, slot: number, part: Part): void {
  const lived = age[slot] / lifetime[slot];
  const gone = Math.max(0, (lived - FADE_FROM_SHARE_OF_LIFE) / (1 - FADE_FROM_SHARE_OF_LIFE));
  alpha[slot] = (lived < part.fadeIn ? lived / part.fadeIn : 1) * (1 - gone * gone * (3 - 2 * gone));
}

/** One axis after the other, so that it slides along a wall and never slips between two that touch at a corner. */
function moveAmongWalls({ x, y, vx, vy }: Particles, slot: number, part: Part, frame: Frame): void {
  const { probe, seconds } = frame;
  const bounce = part.wallBounce ?? 0;
  const reach = Math.max(Math.abs(vx[slot]), Math.abs(vy[slot])) * seconds;
  const strides = Math.ceil(reach / LONGEST_STRIDE_TILES);
  for (let stride = 0; stride < strides; stride++) {
    const column = tileOf(x[slot]);
    const row = tileOf(y[slot]);
    // Rounded as it will be stored, or the test could pass and the place still be inside the wall.
    const toX = Math.fround(x[slot] + (vx[slot] * seconds) / strides);
    const toY = Math.fround(y[slot] + (vy[slot] * seconds) / strides);
    // What starts in a wall, such as the chips from building it, is free to leave.
    if (tileOf(toX) !== column && probe.isWall(tileOf(toX), row) && !probe.isWall(column, row)) {
      vx[slot] *= -bounce;
    } else {
      x[slot] = toX;
    }
    const nowColumn = tileOf(x[slot]);
    if (tileOf(toY) !== row && probe.isWall(nowColumn, tileOf(toY)) && !probe.isWall(nowColumn, row)) {
      vy[slot] *= -bounce;
    } else {
      y[slot] = toY;
    }
  }
}

function land(particles: Particles, slot: number, part: Part, { probe }: Frame): boolean {
  const { x, y, z, vx, vy, vz } = particles;
  z[slot] = 0;
  if (part.groundBounce === undefined) {
    particles.age[slot] = particles.lifetime[slot];
    return true;
  }
  // Space has no ground to bounce on or to slow it.
  const inSpace = probe.read(tileOf(x[slot]), tileOf(y[slot])).tile === Tile.space;
  const skid = inSpace ? 1 : SKID_KEPT_ON_LANDING;
  vz[slot] *= inSpace ? 0 : -part.groundBounce;
  vx[slot] *= skid;
  vy[slot] *= skid;
  particles.spin[slot] *= skid;
  return false;
}
