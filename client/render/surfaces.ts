import { CHUNK_SIDE } from '../../shared/chunks.ts';
import { STOPS_AIR, STOPS_ANTS, Tile, TILES } from '../../shared/tiles.ts';
import { TILE_ART } from '../art/tile-art.ts';
import type { ShownTiles } from '../model/shown-tiles.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';
import type { Need } from './cover.ts';
import { cellByCell, type CellPainter } from './map-texture.ts';

/** By tile id: drawn as one joined-up wall. */
export const IS_HULL = Uint8Array.from(TILES, (_, tile) => Number(tile === Tile.wall || tile === Tile.glass));

const SHADE_REACH = 2;
const PADDING = 2 * SHADE_REACH;
const PADDED_SIDE = CHUNK_SIDE + 2 * PADDING;

/** A value for each tile within a wall's reach, row by row. */
function roundAWall(valueAt: (dx: number, dy: number) => number): Float32Array {
  const side = 2 * SHADE_REACH + 1;
  return new Float32Array(side ** 2).map((_, i) =>
    valueAt((i % side) - SHADE_REACH, Math.floor(i / side) - SHADE_REACH),
  );
}

/** The shade that it casts, which is longer to the bottom right. */
const SHADES = roundAWall((dx, dy) => 62 * Math.exp(-((dx - 0.45) ** 2 + (dy - 0.75) ** 2) / 2));
/** Its say in whether a tile is drawn as steel or glass. On its own tile it outvotes all its neighbours. */
const SAYS = roundAWall((dx, dy) => [20, 3, 1][dx * dx + dy * dy] ?? 0);

function wearAt({ ground, width }: Mirror, x: number, y: number): number {
  return ground.planes.wear[y * width + x] / 255;
}

/** What is built on a tile hides whether soil or stars lie under it, so that is judged from its neighbours. */
function soilUnder(shown: ShownTiles, x: number, y: number): number {
  const tile = shown.at(x, y);
  if (!STOPS_ANTS[tile]) return tile === Tile.space ? 0 : 255;
  let soil = 0;
  let stars = 0;
  for (let i = 0; i < 9; i++) {
    const neighbour = shown.at(x - 1 + (i % 3), y - 1 + Math.floor(i / 3));
    if (neighbour === Tile.space) stars++;
    else if (!STOPS_ANTS[neighbour]) soil++;
  }
  if (soil === 0) return stars === 0 && IS_HULL[tile] ? 255 : 0;
  return stars === 0 ? 255 : 128;
}

/** Red is where there is soil, green glass, blue shade, and alpha nest. */
export function structurePainter(shown: ShownTiles): CellPainter {
  const shade = new Float32Array(PADDED_SIDE ** 2);
  /** A slanted wall reaches into the tiles beside it, and is glass there if it is mostly glass. */
  const glassLead = new Int8Array(PADDED_SIDE ** 2);
  const spreadFrom = (tile: number, at: number): void => {
    const opacity = tile === Tile.glass ? 0.4 : 1;
    for (let dy = -SHADE_REACH, i = 0; dy <= SHADE_REACH; dy++) {
      for (let dx = -SHADE_REACH; dx <= SHADE_REACH; dx++, i++) {
        shade[at + dy * PADDED_SIDE + dx] += SHADES[i] * opacity;
        glassLead[at + dy * PADDED_SIDE + dx] += SAYS[i] * IS_HULL[tile] * (tile === Tile.glass ? 1 : -1);
      }
    }
  };
  return {
    stampAt: (x, y) => shown.revisionAt(x, y),
    paint(chunk, bytes) {
      const paddedAt = (x: number, y: number): number =>
        (y - chunk.y + PADDING) * PADDED_SIDE + x - chunk.x + PADDING;
      shade.fill(0);
      glassLead.fill(0);
      for (let y = chunk.y - SHADE_REACH; y < chunk.y + chunk.height + SHADE_REACH; y++) {
        for (let x = chunk.x - SHADE_REACH; x < chunk.x + chunk.width + SHADE_REACH; x++) {
          const tile = shown.at(x, y);
          if (STOPS_AIR[tile] & STOPS_ANTS[tile]) spreadFrom(tile, paddedAt(x, y));
        }
      }
      for (let y = chunk.y; y < chunk.y + chunk.height; y++) {
        for (let x = chunk.x, at = 4 * (y * shown.width + x); x < chunk.x + chunk.width; x++, at += 4) {
          bytes[at] = soilUnder(shown, x, y);
          bytes[at + 1] = 128 + 127 * Math.sign(glassLead[paddedAt(x, y)]);
          bytes[at + 2] = Math.min(255, shade[paddedAt(x, y)]);
          bytes[at + 3] = shown.at(x, y) === Tile.nest ? 255 : 0;
        }
      }
    },
  };
}

/** For a `Cover` of that texture. */
export const HAS_SOIL: Need = { bits: 0xff, before: 1, after: 1 };
export const SHOWS_SPACE: Need = {
  bits: 0xff,
  blank: 0xff,
  before: 1,
  after: 1,
  beyond: true,
};

/** Red is where there is water, and green where things grow. */
export function growthPainter(shown: ShownTiles, mirror: Mirror): CellPainter {
  const { ground } = mirror;
  return {
    stampAt: (x, y) => shown.revisionAt(x, y) + ground.revisions[ground.chunks.at(x, y)],
    paint: cellByCell(shown.width, (x, y, bytes, at) => {
      const tile = shown.at(x, y);
      bytes[at] = tile === Tile.water ? 255 - 110 * wearAt(mirror, x, y) : 0;
      bytes[at + 1] = tile === Tile.plant ? 255 - 255 * wearAt(mirror, x, y) : 0;
    }),
  };
}

/** The colour of whatever stands on each tile, for when it is too small to draw. */
export function farColourPainter(shown: ShownTiles): CellPainter {
  return {
    stampAt: (x, y) => shown.revisionAt(x, y),
    paint: cellByCell(shown.width, (x, y, bytes, at) => {
      const { placing, colour } = TILE_ART[shown.at(x, y)];
      const byte = placing === 'surface' ? 0 : 0xff;
      bytes[at] = (colour >> 16) & byte;
      bytes[at + 1] = (colour >> 8) & byte;
      bytes[at + 2] = colour & byte;
      bytes[at + 3] = byte;
    }),
  };
}
