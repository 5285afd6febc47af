// Strength alone would draw a wash round each nest: wanderers mark everywhere, and a route fades by half every few
// tiles. So a mark glows by how far it stands above the marks round it, and only then by its own strength.
import { CHUNK_SIDE } from '../../shared/chunks.ts';
import type { TrailName } from '../../shared/colony.ts';
import { clamp, type Rect } from '../../shared/geometry.ts';
import { STOPS_ANTS, Tile } from '../../shared/tiles.ts';
import type { Field } from '../../shared/wire/field.ts';
import { UNIT_TRAIL_LEVEL } from '../../shared/wire/levels.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';

export type TrailField = Field<'ground'> | Field<'overview'>;

/** All in levels, of which each is a doubling. Only carriers lay food marks, so even a lone one is worth showing. */
const LOOKS = {
  food: { plane: 'foodTrail', dimLead: -5, brightLead: 2, dimLevel: -14, brightLevel: 7, faintest: 0.25 },
  home: { plane: 'homeTrail', dimLead: 0.6, brightLead: 2.8, dimLevel: -14, brightLevel: 4, faintest: 0.08 },
} as const satisfies Record<TrailName, object>;
const MOST_LEAD = 6;
const MOST_LAG = 4;
/** Without some lead over walls, a trail that fills its corridor would not show. */
const LEAD_OVER_WALL = 1.4;

/** By the levels that a mark lies below the strongest beside it. It narrows a band to where most ants walk. */
const CREST = [1, 0.9, 0.55, 0.3, 0.18, 0.1];

/** Offsets in tiles, as x, y, x, y… */
const RING = [4, 0, 3, 3, 0, 4, -3, 3, -4, 0, -3, -3, 0, -4, 3, -3, 6, 2, -2, 6, -6, -2, 2, -6];
const SIDE = CHUNK_SIDE + 2;

/** How brightly each cell of a field's trails glows. */
export class TrailGlow {
  private readonly ring: Int8Array;
  /** A chunk and the cells round it, before smoothing. */
  private readonly sharp = new Float32Array(SIDE * SIDE);

  constructor(
    private readonly mirror: Mirror,
    private readonly field: TrailField,
  ) {
    this.ring = Int8Array.from(
      RING,
      (tiles) => Math.sign(tiles) * Math.ceil(Math.abs(tiles) / field.cellTiles),
    );
  }

  /** Writes 0 to 255 for each cell of a chunk, into one channel of four-byte cells. */
  paint(trail: TrailName, chunk: Rect, bytes: Uint8Array, channel: number): void {
    const { sharp, field } = this;
    for (let row = 0; row < chunk.height + 2; row++) {
      const y = clamp(chunk.y + row - 1, 0, field.height - 1);
      for (let column = 0; column < chunk.width + 2; column++) {
        sharp[row * SIDE + column] = this.glowAt(trail, clamp(chunk.x + column - 1, 0, field.width - 1), y);
      }
    }
    for (let row = 0; row < chunk.height; row++) {
      for (let column = 0; column < chunk.width; column++) {
        const at = (row + 1) * SIDE + column + 1;
        const beside = sharp[at - 1] + sharp[at + 1] + sharp[at - SIDE] + sharp[at + SIDE];
        const across =
          sharp[at - SIDE - 1] + sharp[at - SIDE + 1] + sharp[at + SIDE - 1] + sharp[at + SIDE + 1];
        const cell = (chunk.y + row) * field.width + chunk.x + column;
        bytes[4 * cell + channel] = 255 * (0.36 * sharp[at] + 0.11 * beside + 0.05 * across);
      }
    }
  }

  private strongestNear(levels: Uint8Array, x: number, y: number): number {
    const { width, height } = this.field;
    let strongest = 0;
    for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        strongest = Math.max(strongest, levels[row * width + column]);
      }
    }
    return strongest;
  }

  private glowAt(trail: TrailName, x: number, y: number): number {
    const { ring, field, mirror } = this;
    const look = LOOKS[trail];
    const levels = field.planes[look.plane];
    const level = levels[y * field.width + x];
    if (level === 0) return 0;
    let lead = 0;
    let strongest = 0;
    for (let i = 0; i < ring.length; i += 2) {
      const otherX = clamp(x + ring[i], 0, field.width - 1);
      const otherY = clamp(y + ring[i + 1], 0, field.height - 1);
      const other = levels[otherY * field.width + otherX];
      strongest = Math.max(strongest, other);
      if (other > 0) lead += clamp(level - other, -MOST_LAG, MOST_LEAD);
      else {
        const tile = mirror.terrain.planes.tiles[(otherY * mirror.width + otherX) * field.cellTiles];
        lead += STOPS_ANTS[tile] || tile === Tile.space ? LEAD_OVER_WALL : MOST_LEAD;
      }
    }
    const strength = share(level - UNIT_TRAIL_LEVEL, look.dimLevel, look.brightLevel);
    const crest = CREST[Math.min(CREST.length - 1, this.strongestNear(levels, x, y) - level)];
    const standing = share(lead / (ring.length / 2), look.dimLead, look.brightLead);
    const outshone = 0.75 * share(strongest - level, 2, 7);
    return crest * standing * (1 - outshone) * (look.faintest + (1 - look.faintest) * strength * strength);
  }
}

function share(value: number, none: number, all: number): number {
  return clamp((value - none) / (all - none), 0, 1);
}
