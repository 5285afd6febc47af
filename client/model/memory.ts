// What the browser keeps between visits. Each world has a key of its own, so that tabs never overwrite each other.
import type { Signal } from '@preact/signals';
import { ranksAtLeast, type Role } from '../../shared/people.ts';

const PREFIX = 'antmosphere.';
const WORLD_PREFIX = 'world.';

export interface KnownWorld {
  id: string;
  visitedAt: number;
  /** The best token that this browser has been given. */
  pass?: { token: string; role: Role };
}

interface Kept {
  identity: string;
  profile: { name: string; colour: number };
  /** A sentence to show once, on the page that this one is about to open. */
  arrival: string;
  [key: `camera.${string}`]: { x: number; y: number; pixelsPerTile: number };
  [key: `world.${string}`]: KnownWorld;
  [key: `setting.${string}`]: unknown;
}

type Area = 'localStorage' | 'sessionStorage';

/** A browser that forbids storage throws at every use of it. The game then plays, but remembers nothing. */
function withStorage<T>(area: Area, use: (storage: Storage) => T): T | undefined {
  try {
    return use(globalThis[area]);
  } catch {
    return undefined;
  }
}

export function recall<K extends keyof Kept>(key: K, area: Area = 'localStorage'): Kept[K] | undefined {
  return withStorage(area, (storage) => JSON.parse(storage.getItem(PREFIX + key) ?? 'null') ?? undefined);
}

/** With no value, forgets it. */
export function keep<K extends keyof Kept>(key: K, value?: Kept[K], area: Area = 'localStorage'): void {
  withStorage(area, (storage) =>
    value === undefined
      ? storage.removeItem(PREFIX + key)
      : storage.setItem(PREFIX + key, JSON.stringify(value)),
  );
}

export function keepSettings(settings: Record<string, Signal<unknown>>): void {
  for (const [name, setting] of Object.entries(settings)) {
    setting.value = recall(`setting.${name}`) ?? setting.value;
    setting.subscribe((value) => keep(`setting.${name}`, value));
  }
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function randomSecret(): string {
  return crypto
    .getRandomValues(new Uint32Array(4))
    .reduce((hex, word) => hex + word.toString(16).padStart(8, '0'), '');
}

export function identity(): string {
  const secret = recall('identity') ?? randomSecret();
  keep('identity', secret);
  return secret;
}

/** The latest visited first. */
export function knownWorlds(): KnownWorld[] {
  return (withStorage('localStorage', Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX + WORLD_PREFIX))
    .flatMap((key) => recall(`world.${key.slice(PREFIX.length + WORLD_PREFIX.length)}`) ?? [])
    .sort((a, b) => b.visitedAt - a.visitedAt);
}

/** A host who tries out the link for builders keeps the host's token. */
export function noteVisit(id: string, offered?: KnownWorld['pass']): void {
  const held = recall(`world.${id}`)?.pass;
  const pass = offered && (!held || ranksAtLeast(offered.role, held.role)) ? offered : held;
  keep(`world.${id}`, { id, visitedAt: Date.now(), pass });
}
