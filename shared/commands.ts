import type { TrailName } from './colony.ts';
import type { Rect } from './geometry.ts';
import type { Shape } from './shapes.ts';
import type { WeatherSetting } from './sky.ts';
import type { TileName } from './tiles.ts';
import type { TunableName } from './tuning.ts';

/** What a builder can do to a world. */
export type Edit =
  | { type: 'paint'; tile: TileName; shape: Shape }
  /** Makes floor of every tile that is not space. */
  | { type: 'erase'; shape: Shape }
  /** Opens or shuts the door there, with the door tiles that touch it. */
  | { type: 'toggle'; x: number; y: number }
  /** Sets each open tile to this pressure. */
  | { type: 'air'; atm: number; shape: Shape }
  /** Adds this much air to each open tile, or takes it away if negative. */
  | { type: 'pump'; atm: number; shape: Shape }
  | { type: 'ants'; count: number; shape: Shape }
  /** Lays a trail that leads ants from the stroke's first point to its last. */
  | { type: 'trail'; trail: TrailName; shape: Shape }
  | { type: 'wipe'; trail: TrailName; shape: Shape }
  /** Draws a probe, or with no rect removes it. */
  | { type: 'probe'; name: string; rect?: Rect }
  /** Once the colony has died: mends the hull, refills the air and starts a new colony. */
  | { type: 'revive' };

/** What a host can change about a world's nature. */
export type Adjustment =
  | { type: 'weather'; weather: WeatherSetting }
  | { type: 'tune'; name: TunableName; value: number };

/** Sets each of `indices` to the tile id beside it, as one edit. Undo and charges come down to this. */
export interface SetTiles {
  type: 'setTiles';
  indices: number[];
  tiles: number[];
}

export type Command = Edit | Adjustment | SetTiles;
