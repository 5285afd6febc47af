// Strength alone would draw a wash round each nest: wanderers mark everywhere, and a route fades by half every few
// tiles. So a mark glows by how far it stands above the marks round it, and only then by its own strength.
import { CHUNK_SIDE } from '../../shared/chunks.ts';
import type { TrailName } from '../../shared/colony.ts';
import { clamp, type Rect } from '../../shared/geometry.ts';
import { STOPS_ANTS, Tile } from '../../shared/tiles.ts';
import type { Field } from '../../shared/wire/field.ts';
import { TOP_TRAIL_LEVEL, UNIT_TRAIL_LEVEL } from '../../shared/wire/levels.ts';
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
/** Room round a chunk for the ring, and for smoothing. */
const MARGIN = Math.max(...RING) + 1;
const SIDE = CHUNK_SIDE + 2 * MARGIN;

/** Stand-ins for the level of a cell with no mark, so low that one table can tell every case apart. */
const UNMARKED = -64;
const WALL = -192;
/** By a mark's level less another's, plus `TOP_TRAIL_LEVEL`. */
const LEADS = new Float32Array(2 * TOP_TRAIL_LEVEL - WALL + 1).map((_, i) =>
  i - TOP_TRAIL_LEVEL > -WALL ? LEAD_OVER_WALL : clamp(i - TOP_TRAIL_LEVEL, -MOST_LAG, MOST_LEAD),
);

/** How brightly each cell of a field's trails glows. */
export class TrailGlow {
  /** The ring's offsets in these two, which hold a chunk and its margin. */
  private readonly ring: Int16Array;
  private readonly levels = new Int16Array(SIDE * SIDE);
  private readonly sharp = new Uint8Array(SIDE * SIDE);

  constructor(
    private readonly mirror: Mirror,
    private readonly field: TrailField,
  ) {
    const cells = RING.map((tiles) => Math.sign(tiles) * Math.ceil(Math.abs(tiles) / field.cellTiles));
    this.ring = new Int16Array(RING.length / 2).map((_, i) => cells[2 * i] + SIDE * cells[2 * i + 1]);
  }

  /** Writes 0 to 255 for each cell of a chunk, into one channel of four-byte cells. */
  paint(trail: TrailName, chunk: Rect, bytes: Uint8Array, channel: number): void {
    const { sharp, levels, field } = this;
    const look = LOOKS[trail];
    this.gather(field.planes[look.plane], chunk);
    for (let row = MARGIN - 1; row <= MARGIN + chunk.height; row++) {
      for (let at = row * SIDE + MARGIN - 1; at <= row * SIDE + MARGIN + chunk.width; at++) {
        sharp[at] = levels[at] > 0 ? this.glowAt(look, at) : 0;
      }
    }
    for (let row = 0; row < chunk.height; row++) {
      for (let column = 0; column < chunk.width; column++) {
        const at = (row + MARGIN) * SIDE + column + MARGIN;
        const beside = sharp[at - 1] + sharp[at + 1] + sharp[at - SIDE] + sharp[at + SIDE];
        const across =
          sharp[at - SIDE - 1] + sharp[at - SIDE + 1] + sharp[at + SIDE - 1] + sharp[at + SIDE + 1];
        const cell = (chunk.y + row) * field.width + chunk.x + column;
        // Or a trail would be seen through the wall beside it.
        bytes[4 * cell + channel] =
          levels[at] === WALL ? 0 : 0.36 * sharp[at] + 0.11 * beside + 0.05 * across;
      }
    }
  }

  private gather(plane: Uint8Array, chunk: Rect): void {
    const { levels, field, mirror } = this;
    const { tiles } = mirror.terrain.planes;
    for (let row = 0; row < SIDE; row++) {
      const y = clamp(chunk.y + row - MARGIN, 0, field.height - 1);
      for (let column = 0; column < SIDE; column++) {
        const x = clamp(chunk.x + column - MARGIN, 0, field.width - 1);
        const tile = tiles[(y * mirror.width + x) * field.cellTiles];
        levels[row * SIDE + column] =
          plane[y * field.width + x] || (STOPS_ANTS[tile] || tile === Tile.space ? WALL : UNMARKED);
      }
    }
  }

  private glowAt(look: (typeof LOOKS)[TrailName], at: number): number {
    const { ring, levels } = this;
    const level = levels[at];
    let lead = 0;
    let strongestRound = 0;
    for (let i = 0; i < ring.length; i++) {
      lead += LEADS[TOP_TRAIL_LEVEL + level - levels[at + ring[i]]];
      strongestRound = Math.max(strongestRound, levels[at + ring[i]]);
    }
    const standing = share(lead / ring.length, look.dimLead, look.brightLead);
    if (standing === 0) return 0;
    let strongestBeside = 0;
    for (let row = at - SIDE; row <= at + SIDE; row += SIDE) {
      strongestBeside = Math.max(strongestBeside, levels[row - 1], levels[row], levels[row + 1]);
    }
    const crest = CREST[Math.min(CREST.length - 1, strongestBeside - level)];
    const outshone = 0.75 * share(strongestRound - level, 2, 7);
    const strength = share(level - UNIT_TRAIL_LEVEL, look.dimLevel, look.brightLevel);
    return (
      (255 *
        crest *
        standing *
        (1 - outshone) *
        (look.faintest + (1 - look.faintest) * strength * strength)) |
      0
    );
  }
}

function share(value: number, none: number, all: number): number {
  return clamp((value - none) / (all - none), 0, 1);
}
