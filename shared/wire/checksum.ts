/** Like FNV-1a, but over 32-bit numbers. It finds accidents, and is no defence against forgery. */
export const EMPTY_CHECKSUM = 0x811c9dc5 | 0;

export function addToChecksum(checksum: number, value: number): number {
  const mixed = Math.imul(checksum ^ value, 0x01000193);
  // A product carries only upward, so two errors in a top bit would otherwise cancel.
  return mixed ^ (mixed >>> 15);
}
