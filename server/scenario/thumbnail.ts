import type { Thumbnail } from '../../shared/api.ts';
import type { Size } from '../../shared/geometry.ts';
import { Tile, TILES } from '../../shared/tiles.ts';

const MOST_CELLS_A_SIDE = 96;

/** A cell shows its most telling tile, or thin walls would vanish. Tiles not listed here come first. */
const LEAST_TELLING_FIRST = [Tile.space, Tile.floor, Tile.wall];
const RANK = TILES.map((_, tile) => LEAST_TELLING_FIRST.indexOf(tile) + 1 || LEAST_TELLING_FIRST.length + 1);

export function thumbnailOf({ width, height, tiles }: Size & { tiles: Uint8Array }): Thumbnail {
  const side = Math.ceil(Math.max(width, height) / MOST_CELLS_A_SIDE);
  const rows = Array.from({ length: Math.ceil(height / side) }, () =>
    new Uint8Array(Math.ceil(width / side)).fill(Tile.space),
  );
  for (let y = 0; y < height; y++) {
    const cells = rows[Math.floor(y / side)];
    for (let x = 0; x < width; x++) {
      const [tile, cell] = [tiles[y * width + x], Math.floor(x / side)];
      if (RANK[tile] > RANK[cells[cell]]) cells[cell] = tile;
    }
  }
  return rows.map((cells) => Array.from(cells, (tile) => TILES[tile].symbol).join(''));
}
