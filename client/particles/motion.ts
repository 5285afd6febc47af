import { Tile } from '../../shared/tiles.ts';
import type { Frame, Part } from './part.ts';
import type { Particles } from './particles.ts';
import type { Group } from './pool.ts';
import { tileOf } from './probe.ts';

const FADE_FROM_SHARE_OF_LIFE = 0.8;
/** Thinner air than this has less and less hold, and space has none. */
const FULL_GRIP_ATM = 0.25;
/** Under a tile, so that no speed carries a particle through a wall. */
const LONGEST_STRIDE_TILES = 0.9;
const SKID_KEPT_ON_LANDING = 0.6;

/**
 * Moves a group's particles on by a frame, from `start` in the group. Those that end are left for the pool to sweep.
 * Each law is a short loop of its own, which a part that is not subject to it skips.
 */
export function advance(particles: Particles, group: Group, frame: Frame, start = 0): void {
  const { part, slots, count } = group;
  const { behaviour } = part;
  frame.fellows = group;
  growOlder(particles, group, frame, start);
  if (part.windGrip > 0 || part.needsAir) blow(particles, group, frame, start);
  if (behaviour) for (let i = start; i < count; i++) behaviour(particles, slots[i], frame);
  if (part.wallBounce === undefined) glide(particles, group, frame, start);
  else for (let i = start; i < count; i++) moveAmongWalls(particles, slots[i], part, frame);
  fallAndTurn(particles, group, frame, start);
}

function growOlder(
  { age, lifetime, alpha }: Particles,
  group: Group,
  { seconds }: Frame,
  start: number,
): void {
  const { slots, count } = group;
  const { fadeIn } = group.part;
  for (let i = start; i < count; i++) {
    const slot = slots[i];
    const lived = (age[slot] += seconds) / lifetime[slot];
    if (lived > FADE_FROM_SHARE_OF_LIFE) {
      const gone = (lived - FADE_FROM_SHARE_OF_LIFE) / (1 - FADE_FROM_SHARE_OF_LIFE);
      alpha[slot] = 1 - gone * gone * (3 - 2 * gone);
    } else {
      alpha[slot] = lived < fadeIn ? lived / fadeIn : 1;
    }
  }
}

function blow({ x, y, vx, vy, age, lifetime }: Particles, group: Group, frame: Frame, start: number): void {
  const { part, slots, count } = group;
  const { probe } = frame;
  const fullGrip = part.windGrip * frame.seconds;
  for (let i = start; i < count; i++) {
    const slot = slots[i];
    probe.read(tileOf(x[slot]), tileOf(y[slot]));
    if (part.needsAir && probe.inVacuum) age[slot] = lifetime[slot];
    const grip = Math.min(1, fullGrip * Math.min(1, probe.atm / FULL_GRIP_ATM));
    vx[slot] += (probe.windX - vx[slot]) * grip;
    vy[slot] += (probe.windY - vy[slot]) * grip;
  }
}

function glide(
  { x, y, vx, vy }: Particles,
  { slots, count }: Group,
  { seconds }: Frame,
  start: number,
): void {
  for (let i = start; i < count; i++) {
    const slot = slots[i];
    x[slot] += vx[slot] * seconds;
    y[slot] += vy[slot] * seconds;
  }
}

function fallAndTurn(particles: Particles, { part, slots, count }: Group, frame: Frame, start: number): void {
  const { z, vz, rotation, spin } = particles;
  const { seconds } = frame;
  const pull = part.gravity * seconds;
  for (let i = start; i < count; i++) {
    const slot = slots[i];
    rotation[slot] += spin[slot] * seconds;
    if ((z[slot] += (vz[slot] -= pull) * seconds) < 0) land(particles, slot, part, frame);
  }
}

/** One axis after the other, so that it slides along a wall and never slips between two that touch at a corner. */
function moveAmongWalls({ x, y, vx, vy }: Particles, slot: number, part: Part, frame: Frame): void {
  const { probe, seconds } = frame;
  const bounce = part.wallBounce ?? 0;
  const reach = Math.max(Math.abs(vx[slot]), Math.abs(vy[slot])) * seconds;
  const strides = Math.ceil(reach / LONGEST_STRIDE_TILES);
  let column = tileOf(x[slot]);
  let row = tileOf(y[slot]);
  for (let stride = 0; stride < strides; stride++) {
    // Rounded as it will be stored, or the test could pass and the place still be inside the wall.
    const toX = Math.fround(x[slot] + (vx[slot] * seconds) / strides);
    const toY = Math.fround(y[slot] + (vy[slot] * seconds) / strides);
    const toColumn = tileOf(toX);
    const toRow = tileOf(toY);
    if (toColumn !== column && probe.bars(column, row, toColumn, row)) {
      vx[slot] *= -bounce;
    } else {
      x[slot] = toX;
      column = toColumn;
    }
    if (toRow !== row && probe.bars(column, row, column, toRow)) {
      vy[slot] *= -bounce;
    } else {
      y[slot] = toY;
      row = toRow;
    }
  }
}

function land(particles: Particles, slot: number, part: Part, { probe }: Frame): void {
  const { x, y, z, vx, vy, vz } = particles;
  z[slot] = 0;
  if (part.groundBounce === undefined) {
    particles.age[slot] = particles.lifetime[slot];
    return;
  }
  // Space has no ground to bounce on or to slow it.
  const inSpace = probe.read(tileOf(x[slot]), tileOf(y[slot])).tile === Tile.space;
  const skid = inSpace ? 1 : SKID_KEPT_ON_LANDING;
  vz[slot] *= inSpace ? 0 : -part.groundBounce;
  vx[slot] *= skid;
  vy[slot] *= skid;
  particles.spin[slot] *= skid;
}
