// What the store keeps for a world. A change to any of these shapes needs a new save version, or a migration.
import type { Thumbnail } from '../../shared/api.ts';
import { thumbnailOf } from '../scenario/thumbnail.ts';
import type { LinkGenerations } from './access.ts';
import type { GameSnapshot } from './game.ts';
import type { Details } from './session.ts';
import type { LoggedAction } from './timeline.ts';

export interface SavedSettings {
  details: Details;
  generations: LinkGenerations;
  paused: boolean;
  speed: number;
}

/** The world has reached `tick`, by way of these actions since the entry before. */
export interface LogEntry {
  tick: number;
  actions: LoggedAction[];
}

export interface Preview {
  ants: number;
  thumbnail: Thumbnail;
}

export function previewOf({ world: { setup, tiles, ants } }: GameSnapshot): Preview {
  return { ants: ants.columns.ids.length, thumbnail: thumbnailOf({ ...setup, tiles }) };
}
