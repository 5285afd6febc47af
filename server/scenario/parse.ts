import type { z } from 'zod';
import { LIMITS } from '../../shared/limits.ts';
import { Tile } from '../../shared/tiles.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { SCENARIO_FILE, type ScenarioFile } from './format.ts';
import { readMap, readRect, type TileMap } from './map.ts';
import { readScript } from './script.ts';
import { refusalAt, Source } from './source.ts';
import { counted, quote } from './wording.ts';

export interface Scenario {
  name: string;
  /** A sentence on what to try, or empty. */
  description: string;
  warmUpSeconds: number;
  setup: WorldSetup;
}

/** Reads YAML, and so JSON too. Throws a `Refusal` that names the line and the cause. */
export function parseScenario(text: string): Scenario {
  const source = new Source(text);
  const file = validate(source);
  const map = readMap(file.map, source);
  if (file.ants > 0 && !map.tiles.includes(Tile.nest)) {
    throw refusalAt(source.lineOf(['ants']), 'ants need a nest, and the map has no "N"');
  }
  const { warmUpSeconds, ...settings } = file.settings;
  const probes = readProbes(file.probes, map, source);
  const script = readScript(file.events, map, source);
  const { name, description, ants } = file;
  return { name, description, warmUpSeconds, setup: { ...map, ants, settings, probes, script } };
}

function validate(source: Source): ScenarioFile {
  if (source.value === null)
    throw refusalAt(1, 'the scenario is empty; it needs at least a map, under "map: |"');
  const { data, error } = SCENARIO_FILE.safeParse(source.value);
  if (data) return data;
  const [issue] = error.issues;
  const cause = issue.code === 'custom' ? issue.message : `${subjectOf(issue)} ${issue.message}`;
  throw refusalAt(source.lineOf(issue.path), cause);
}

function subjectOf({ path }: z.core.$ZodIssue): string {
  const key = path.findLast((step) => typeof step === 'string');
  if (key === undefined) return 'a scenario';
  const last = path.at(-1);
  return typeof last === 'number' ? `item ${last + 1} of ${quote(key)}` : quote(key);
}

function readProbes(probes: ScenarioFile['probes'], map: TileMap, source: Source): WorldSetup['probes'] {
  const entries = Object.entries(probes).map(([name, rect]) => {
    const path = ['probes', name];
    if (name.length > LIMITS.scenarioNameLength) {
      const most = counted(LIMITS.scenarioNameLength, 'character');
      throw refusalAt(source.lineOf(path), `a probe's name may have at most ${most}`);
    }
    return [name, readRect(rect, map, source, path)] as const;
  });
  return Object.fromEntries(entries);
}
