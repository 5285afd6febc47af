/** Things that happen and pass. They are told to those who are looking, and are no part of a world's state. */
export const EVENT_KINDS = [
  /** A tile was placed; `value` is its id. */
  'built',
  /** A tile that stopped air or ants was removed; `value` is its id. */
  'broken',
  /** An opening let air go: `value` is the difference in atm, and the direction is that of the air. */
  'breach',
  'glassBurst',
  /** A door or firelock moved; `value` is its new tile id. */
  'doorMoved',
  'delivered',
  'hatched',
  /** An ant found food with no trail to it. */
  'discovered',
  'resting',
  /** An ant is in thin air. */
  'gasping',
  /** A gust took an ant, in this direction. */
  'gusted',
  'lostTrail',
  'enteredWater',
  /** `value` indexes `DEATH_CAUSES`; the direction is the ant's velocity, in tiles a second. */
  'died',
] as const;

export type EventKind = (typeof EVENT_KINDS)[number];

export interface WorldEvent {
  kind: EventKind;
  /** In tiles. The middle of a tile is at .5. */
  x: number;
  y: number;
  dx: number;
  dy: number;
  value: number;
}
