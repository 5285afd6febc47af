import type { Tuning } from '../../shared/tuning.ts';
import type { AntsSnapshot } from './ants/ants.ts';
import type { Colony } from './ants/colony.ts';
import type { DevicesSnapshot } from './devices/devices.ts';
import type { GasSnapshot } from './gas/gas-grid.ts';
import type { PheromoneSnapshot } from './pheromones/pheromone-quadtree.ts';
import type { Probe } from './probes.ts';
import type { Settings, WorldSetup } from './setup.ts';
import type { WeatherSnapshot } from './weather.ts';

/** The facts of a world at one tick, as plain data. Whatever can be worked out from them is left out. */
export interface WorldSnapshot {
  setup: WorldSetup;
  seed: number;
  tick: number;
  settings: Settings;
  tuning: Tuning;
  tiles: Uint8Array;
  wear: Uint8Array;
  ruins: Uint8Array;
  gas: GasSnapshot;
  pheromones: PheromoneSnapshot;
  ants: AntsSnapshot;
  colony: Colony;
  devices: DevicesSnapshot;
  weather: WeatherSnapshot;
  probes: Probe[];
  random: Record<string, Int32Array>;
}

/** A deep copy. Unlike `structuredClone`, it copies only the part of a buffer that a view shows. */
export function detach<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  // Not the view's own `slice`: that of a Buffer, as read from a save, shares its memory.
  if (ArrayBuffer.isView(value)) return Uint8Array.prototype.slice.call(value) as T;
  if (Array.isArray(value)) return value.map(detach) as T;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, detach(child)])) as T;
}
