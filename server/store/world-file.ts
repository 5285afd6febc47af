import { z } from 'zod';
import { LIMITS } from '../../shared/limits.ts';
import type { WorldSnapshot } from '../sim/snapshot.ts';
import { damaged, tooLarge, unpack } from './save-format.ts';
import { MAP_SIZE, snapshotFormat } from './snapshot-format.ts';

/** A whole world, to take elsewhere. It holds nothing of the people who were in it, nor of its links. */
export interface WorldFile {
  name: string;
  description: string;
  /** For running its scenario again. */
  warmUpSeconds: number;
  world: WorldSnapshot;
}

const CAPS = { bytes: LIMITS.worldFileDecompressedBytes, textBytes: LIMITS.worldFileTextBytes };
const LONGEST_PATH_SHOWN = 100;

/** Trusts nothing in it: a checksum shows only that a file is whole, and anyone can make one. */
export function readWorldFile(bytes: Uint8Array): WorldFile {
  if (bytes.length > LIMITS.worldFileBytes) throw tooLarge('in size', LIMITS.worldFileBytes);
  const { value } = unpack(bytes, CAPS);
  const { world } = checked(z.object({ world: MAP_SIZE }), value);
  const format = z.object({
    name: z.string().max(LIMITS.scenarioNameLength),
    description: z.string().max(LIMITS.scenarioDescriptionLength),
    warmUpSeconds: z.number().min(0).max(LIMITS.warmUpSeconds),
    world: snapshotFormat(world.setup),
  });
  return checked(format, value);
}

function checked<T>(format: z.ZodType<T>, value: unknown): T {
  const parsed = format.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const place = JSON.stringify(path.join('.').slice(0, LONGEST_PATH_SHOWN));
  throw damaged(`at ${place}, ${message.slice(0, 2 * LONGEST_PATH_SHOWN)}`);
}
