/** FNV-1a, over whole numbers. It finds accidents, and is no defence against forgery. */
export const EMPTY_CHECKSUM = 0x811c9dc5 | 0;

export function addToChecksum(checksum: number, value: number): number {
  return Math.imul(checksum ^ value, 0x01000193);
}

export function checksumOf(bytes: Uint8Array): number {
  let checksum = EMPTY_CHECKSUM;
  for (let i = 0; i < bytes.length; i++) checksum = addToChecksum(checksum, bytes[i]);
  return checksum;
}
