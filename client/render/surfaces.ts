import { STOPS_AIR, STOPS_ANTS, Tile, TILES } from '../../shared/tiles.ts';
import { TILE_ART } from '../art/tile-art.ts';
import type { ShownTiles } from '../model/shown-tiles.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';
import type { Need } from './cover.ts';
import { cellByCell, type CellPainter } from './map-texture.ts';

/** By tile id: drawn as one joined-up wall. */
export const IS_HULL = Uint8Array.from(TILES, (_, tile) => Number(tile === Tile.wall || tile === Tile.glass));

/** The shade that a wall casts on the tiles about it, which is longer to the bottom right. */
const SHADE_REACH = 2;
const SHADES = Float32Array.from({ length: (2 * SHADE_REACH + 1) ** 2 }, (_, i) => {
  const side = 2 * SHADE_REACH + 1;
  const [dx, dy] = [(i % side) - SHADE_REACH, Math.floor(i / side) - SHADE_REACH];
  return 62 * Math.exp(-((dx - 0.45) ** 2 + (dy - 0.75) ** 2) / 2);
});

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

/** A slanted wall reaches into the tiles beside it, and is glass there if it is mostly glass. */
function glassAt(shown: ShownTiles, x: number, y: number): number {
  const tile = shown.at(x, y);
  if (IS_HULL[tile]) return tile === Tile.glass ? 255 : 0;
  let lead = 0;
  for (let i = 0; i < 9; i++) {
    const neighbour = shown.at(x - 1 + (i % 3), y - 1 + Math.floor(i / 3));
    if (IS_HULL[neighbour]) lead += (neighbour === Tile.glass ? 1 : -1) * (i % 2 ? 3 : 1);
  }
  return 128 + 127 * Math.sign(lead);
}

function shadeAt(shown: ShownTiles, x: number, y: number): number {
  let shade = 0;
  for (let dy = -SHADE_REACH, i = 0; dy <= SHADE_REACH; dy++) {
    for (let dx = -SHADE_REACH; dx <= SHADE_REACH; dx++, i++) {
      const tile = shown.at(x - dx, y - dy);
      shade += SHADES[i] * (STOPS_AIR[tile] & STOPS_ANTS[tile]) * (tile === Tile.glass ? 0.4 : 1);
    }
  }
  return Math.min(255, shade);
}

/** Red is where there is soil, green glass, blue shade, and alpha nest. */
export function structurePainter(shown: ShownTiles): CellPainter {
  return {
    stampAt: (x, y) => shown.revisionAt(x, y),
    paint: cellByCell(shown.width, (x, y, bytes, at) => {
      bytes[at] = soilUnder(shown, x, y);
      bytes[at + 1] = glassAt(shown, x, y);
      bytes[at + 2] = shadeAt(shown, x, y);
      bytes[at + 3] = shown.at(x, y) === Tile.nest ? 255 : 0;
    }),
  };
}

/** The soil's ragged edge can reach half a tile past it. */
export const HAS_SOIL: Need = { test: (cell) => (cell & 0xff) !== 0, before: 1, after: 1 };
export const SHOWS_SPACE: Need = {
  test: (cell) => (cell & 0xff) !== 0xff,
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
