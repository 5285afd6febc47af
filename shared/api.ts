// The bodies of the HTTP routes. A refusal is `{ error }` with a 4xx or 503 status.
import type { Feature } from './features.ts';
import type { Limits } from './limits.ts';
import type { Sample } from './sample.ts';

export const COMMONS_ID = 'commons';

/** Of what `GET /api/worlds/:id/file` gives, and `POST /api/worlds` takes as `application/octet-stream`. */
export const WORLD_FILE_EXTENSION = 'antworld';

/** Carries the operator's `--loadtest-key`, percent-encoded. */
export const LOADTEST_KEY_HEADER = 'antmosphere-key';

/** Relative to the game's address, as `linkTo` makes them. */
export interface Links {
  watch: string;
  build?: string;
  host?: string;
}

/** The token is in the fragment, which browsers send to no server, and so to no log. */
export function linkTo(worldId: string, token?: string): string {
  return `?world=${worldId}${token ? `#token=${token}` : ''}`;
}

export function parseLink(link: URL): { worldId: string; token?: string } {
  return {
    worldId: link.searchParams.get('world') ?? COMMONS_ID,
    token: new URLSearchParams(link.hash.slice(1)).get('token') ?? undefined,
  };
}

/**
 * `POST /api/worlds`. The body is scenario text or a world file, unless the query names another source:
 * `scenario=NAME`, `again=ID` (that world's scenario) or `fork=ID&tick=N`. `seed=N` is optional.
 */
export interface CreatedWorld {
  id: string;
  seed: number;
  /** Whole addresses. */
  links: Required<Links>;
  tokens: { build: string; host: string };
  /** A sentence, if the world will be deleted unless somebody edits it. */
  expiry?: string;
}

/** `GET /api/worlds/:id`. */
export interface WorldReport extends Sample {
  edits: number;
}

/** A small picture of a map: rows of tile symbols. */
export type Thumbnail = string[];

/** `GET /api/worlds` lists the public worlds, and `GET /api/worlds?ids=a,b` those of the named that exist. */
export interface WorldListing {
  id: string;
  name: string;
  players: number;
  ants: number;
  thumbnail: Thumbnail;
}

/** `GET /api/scenarios`. */
export interface ScenarioListing {
  id: string;
  name: string;
  description: string;
  thumbnail: Thumbnail;
}

/** `GET /api/server`. */
export interface ServerReport {
  /** The addresses at which other machines can open the game. Empty on loopback. */
  addresses: string[];
  turnedOff: Feature[];
  limits: Limits;
}

/** `GET /api/codes/:code`. */
export interface RedeemedCode {
  link: string;
}

/** `GET /api/worlds/:id/timing?seconds=S`: the last S seconds, as the server measured them. */
export interface TimingReport {
  ticksPerSecond: number;
  tickMs: { p50: number; p99: number };
  serverMemoryMB: number;
}
