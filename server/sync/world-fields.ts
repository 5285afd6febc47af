// The state's ordinary fields that come from the world. Schema sends only those whose values change.
import type { MapSchema } from '@colyseus/schema';
import { TUNABLE_NAMES } from '../../shared/tuning.ts';
import { Probe, type WorldState } from '../../shared/wire/state.ts';
import { UNITS_PER_ATM } from '../sim/gas/gas-grid.ts';
import type { World } from '../sim/world.ts';

export function writeWorldFields(state: WorldState, world: World): void {
  const { seed, width, height } = world;
  state.assign({ seed, width, height, weatherSetting: world.settings.weather });
  state.clock.tick = world.tick;
  for (const name of TUNABLE_NAMES) state.tuning.set(name, world.tuning[name]);
  writeMap(state.probes, new Map(Object.entries(world.probeRects())), Probe);
}

/** These change all the time, so they are written less often. */
export function writeFigures(state: WorldState, world: World): void {
  const { weather, intensity, timeOfDay, daylight, snowCover, wetness } = world.sky;
  state.sky.assign({ weather, intensity, timeOfDay, daylight, snowCover, wetness });
  state.figures.assign({
    ants: world.ants.count,
    delivered: world.delivered,
    air: Math.round(world.gas.totalAir() / UNITS_PER_ATM),
    colonyDeath: world.colonyDeath ?? '',
  });
}

/** Makes a Schema map match a plain one, keeping the entries that both have. */
export function writeMap<Fields extends object, Entry extends Fields>(
  map: MapSchema<Entry>,
  wanted: ReadonlyMap<string, Fields>,
  Class: new () => Entry,
): void {
  for (const key of Array.from(map.keys())) if (!wanted.has(key)) map.delete(key);
  for (const [key, fields] of wanted) {
    const entry = map.get(key);
    if (entry) Object.assign(entry, fields);
    else map.set(key, Object.assign(new Class(), fields));
  }
}
