import { closest, distance } from 'fastest-levenshtein';

const MOST_QUOTED_CHARACTERS = 40;

/** Drops what people vary without meaning anything by it: `Poor food`, `poor-food` and `poorFood` agree. */
export function loosely(name: string): string {
  return name.toLowerCase().replaceAll(/[\s_-]/g, '');
}

/** A user's value, fit to stand in a one-line message. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value === null || value === undefined) return 'nothing';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value !== 'string') return 'a set of keys';
  const cut = value.length > MOST_QUOTED_CHARACTERS;
  return JSON.stringify(cut ? `${value.slice(0, MOST_QUOTED_CHARACTERS)}…` : value);
}

export function oneOf(choices: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices);
}

/** The choice that was most likely meant or, if none is near, all of them. */
export function hint(typed: string, choices: readonly string[]): string {
  const word = loosely(typed.slice(0, MOST_QUOTED_CHARACTERS));
  const looseChoices = choices.map(loosely);
  const nearest = closest(word, looseChoices);
  const isNear = distance(word, nearest) <= Math.max(word.length > 3 ? 2 : 1, word.length / 3);
  return isNear ? `did you mean "${choices[looseChoices.indexOf(nearest)]}"?` : `use ${oneOf(choices)}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-GB')} ${noun}${count === 1 ? '' : 's'}`;
}
