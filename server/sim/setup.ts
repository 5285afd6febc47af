import type { Command } from '../../shared/commands.ts';
import type { Rect } from '../../shared/geometry.ts';
import type { WeatherSetting } from '../../shared/sky.ts';

export interface Settings {
  weather: WeatherSetting;
  /** Births, ageing, hunger and rest. Ants suffocate either way. */
  lifecycle: boolean;
  endlessFood: boolean;
  /** How fast ants leave the nest at the start; all at once if absent. */
  releasePerSecond?: number;
}

export interface ScheduledCommand {
  tick: number;
  command: Command;
}

/** With a seed, everything that a world starts from. */
export interface WorldSetup {
  width: number;
  height: number;
  /** Tile ids, row by row. */
  tiles: Uint8Array;
  /** 1 where a tile starts in vacuum. Every other tile that can hold air starts at 1 atm. */
  vacuum: Uint8Array;
  ants: number;
  settings: Settings;
  probes: Record<string, Rect>;
  /** Sorted by tick. Each applies at the start of the step from its tick. */
  script: ScheduledCommand[];
}
