// How the fields' quantities are rounded to one byte each.
import { clamp } from '../geometry.ts';

const FINE_LEVELS_PER_ATM = 64;
const COARSE_LEVELS_PER_ATM = 16;
const FINE_UP_TO_ATM = 2;
const FINE_LEVELS = FINE_UP_TO_ATM * FINE_LEVELS_PER_ATM;

/** Linear up to 2 atm, which is all that the overlay tells apart, and then coarser up to 10. */
export function pressureToLevel(atm: number): number {
  if (atm <= FINE_UP_TO_ATM) return (atm * FINE_LEVELS_PER_ATM + 0.5) | 0;
  return Math.min(255, Math.round(FINE_LEVELS + (atm - FINE_UP_TO_ATM) * COARSE_LEVELS_PER_ATM));
}

export function levelToPressure(level: number): number {
  if (level <= FINE_LEVELS) return level / FINE_LEVELS_PER_ATM;
  return FINE_UP_TO_ATM + (level - FINE_LEVELS) / COARSE_LEVELS_PER_ATM;
}

export const CALM_LEVEL = 128;
export const WIND_LEVELS_PER_ROOT = 32;

/** By the square root of the flow, in atm a substep, so that both a draught and a blast show. */
export function windToLevel(flow: number): number {
  const size = Math.min(127, (Math.sqrt(Math.abs(flow)) * WIND_LEVELS_PER_ROOT) | 0);
  return flow < 0 ? CALM_LEVEL - size : CALM_LEVEL + size;
}

export function levelToWind(level: number): number {
  const root = (level - CALM_LEVEL) / WIND_LEVELS_PER_ROOT;
  return root * Math.abs(root);
}

export const TOP_TRAIL_LEVEL = 52;
/** The level of a mark of strength 1, which is one fresh deposit. */
export const UNIT_TRAIL_LEVEL = 38;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** One level for each doubling of strength. 0 is no mark, and even the faintest mark is 1. */
export function trailToLevel(strength: number): number {
  // A float's exponent is its logarithm rounded down, at a fraction of the cost of `Math.log2`.
  float[0] = strength * Math.SQRT2;
  const doublings = (floatBits[0] >> 23) - 127;
  return strength > 0 ? clamp(UNIT_TRAIL_LEVEL + doublings, 1, TOP_TRAIL_LEVEL) : 0;
}

export const DENSITY_LEVELS_PER_ROOT = 4;

/** By the square root of the ants on a tile. Even one ant in a cell shows. */
export function densityToLevel(antsPerTile: number): number {
  return Math.min(255, Math.ceil(Math.sqrt(antsPerTile) * DENSITY_LEVELS_PER_ROOT));
}
