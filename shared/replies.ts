import type { Links } from './api.ts';
import type { AntReport } from './inspection.ts';
import type { RequestType } from './requests.ts';
import type { Sample } from './sample.ts';

export interface TileReport {
  tile: number;
  pressure: number;
  windX: number;
  windY: number;
  foodTrail: number;
  homeTrail: number;
  /** The name of whoever last changed it. */
  changedBy?: string;
}

export type Tally = Omit<Sample, 'hash'>;

export interface InviteCode {
  code: string;
  secondsLeft: number;
}

interface Results {
  inspectTile: TileReport;
  /** Nothing once the ant has died. */
  inspectAnt: AntReport | undefined;
  figures: Tally[];
  /** Only those up to the asker's own role. */
  links: Links;
  replaceLink: Links;
  inviteCode: InviteCode;
}

export type Result<T extends RequestType> = T extends keyof Results ? Results[T] : undefined;

/** The answer to a request. One that changes the world is answered after the patch that shows the change. */
export type Reply<T extends RequestType> = { result: Result<T> } | { refused: string };

export interface Author {
  person: string;
  name: string;
  colour: number;
}

/** A line in the feed. One that comes again with the same `id` replaces the old one. */
export type FeedEntry = { id: number; tick: number } & (
  | { kind: 'chat'; by: Author; text: string }
  /** `airLost` is in tiles at 1 atm. Both costs grow while the leak lasts. */
  | { kind: 'breach'; by: Author[]; x: number; y: number; airLost: number; antsLost: number }
  /** A warning is shown even to those who join later. */
  | { kind: 'note'; text: string; isWarning?: true }
);

/** What the server sends unasked, by message type. */
export interface Notices {
  /** Bytes for `decodeEvents`. */
  events: Uint8Array;
  feed: FeedEntry[];
  ping: { by: Author; x: number; y: number };
  /** The cause, when a message that awaited no reply was refused, or the link's token is no longer good. */
  refused: string;
}

/** Close codes after which a client should not join again by itself. The reason is a sentence for the player. */
export const FINAL_CLOSE_CODES = { removed: 4100, replaced: 4101, deleted: 4102 } as const;

/** The status with which a join is refused when the page is from another version, and must be reloaded. */
export const WRONG_PROTOCOL_STATUS = 426;
