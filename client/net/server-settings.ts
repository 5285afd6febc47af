import { signal } from '@preact/signals';
import type { Feature } from '../../shared/features.ts';
import { LIMITS } from '../../shared/limits.ts';
import { describeServer } from './api.ts';

const turnedOff = signal<Feature[]>([]);

export function isOff(feature: Feature): boolean {
  return turnedOff.value.includes(feature);
}

/** Takes on the operator's limits and choices. Call it before every join, since a restart may have changed them. */
export async function adoptServerSettings(patience?: AbortSignal): Promise<void> {
  const server = await describeServer(patience);
  Object.assign(LIMITS, server.limits);
  turnedOff.value = server.turnedOff;
}
