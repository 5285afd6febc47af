import type { TrailName } from '../../shared/colony.ts';

/** The overlay's colours run evenly from vacuum to this pressure, and stay the same above it. */
export const TOP_OVERLAY_ATM = 2;

/** As 0xRRGGBB, at 0, 0.5, 1, 1.5 and 2 atm. The second differs in lightness and in blue against yellow. */
export const PRESSURE_PALETTES = {
  standard: [0x1f4dff, 0x14b4d8, 0x22c55e, 0xf2c522, 0xf2291f],
  colourBlind: [0x1530a8, 0x4f8fe6, 0xb4b8bd, 0xe8bd4a, 0xfff23d],
} as const;

export const TRAIL_COLOURS: Record<TrailName, number> = { food: 0xffa726, home: 0x22d3ee };

/** As a constant for a shader. */
export function glslColour(colour: number): string {
  return `(vec3(${colour >> 16}, ${(colour >> 8) & 0xff}, ${colour & 0xff}) / 255.0)`;
}
