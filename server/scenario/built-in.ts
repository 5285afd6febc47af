import { readdirSync, readFileSync } from 'node:fs';
import { Refusal } from '../../shared/refusal.ts';
import { parseScenario, type Scenario } from './parse.ts';
import { hint, quote } from './wording.ts';

const FOLDER = new URL('../../scenarios/', import.meta.url);
const SUFFIX = '.yaml';

export function builtInNames(): string[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(SUFFIX))
    .map((file) => file.slice(0, -SUFFIX.length))
    .sort();
}

export function builtInText(name: string): string {
  const names = builtInNames();
  if (!names.includes(name)) {
    throw new Refusal(`There is no built-in scenario ${quote(name)}; ${hint(name, names)}`, 404);
  }
  return readFileSync(new URL(name + SUFFIX, FOLDER), 'utf8');
}

export function loadBuiltIn(name: string): Scenario {
  return parseScenario(builtInText(name));
}
