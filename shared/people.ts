/** From the least to the most. Each may do all that those before it may. */
export const ROLES = ['watcher', 'builder', 'host'] as const;
export type Role = (typeof ROLES)[number];

export function ranksAtLeast(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

/** Bright enough to read against both space and soil. */
export const PLAYER_COLOURS = [
  0xff6b6b, 0xffa94d, 0xffe066, 0xa9e34b, 0x51cf66, 0x38d9a9, 0x66d9e8, 0x74c0fc, 0x91a7ff, 0xb197fc,
  0xe599f7, 0xf783ac,
] as const;
