import type { Rect, Size } from '../../shared/geometry.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Tile, TILES } from '../../shared/tiles.ts';
import type { WorldSetup } from '../sim/setup.ts';
import type { RectEntry } from './format.ts';
import { type Path, refusalAt, type Source } from './source.ts';
import { counted, quote } from './wording.ts';

export const VACUUM_SYMBOL = ',';

export type TileMap = Pick<WorldSetup, 'width' | 'height' | 'tiles' | 'vacuum'>;

const TILE_BY_SYMBOL = new Map([
  ...TILES.map(({ symbol }, id) => [symbol, id] as const),
  [VACUUM_SYMBOL, Tile.floor],
]);

export function readMap(written: string | string[], source: Source): TileMap {
  if (source.isBare(['map'])) {
    throw refusalAt(source.lineOf(['map']), 'write "map: |", with the rows indented under it');
  }
  const isList = Array.isArray(written);
  const lines = (isList ? written : written.split(/\r?\n/, LIMITS.scenarioLines)).map((line) => line.trim());
  const first = lines.findIndex(Boolean);
  if (first < 0) throw refusalAt(source.lineOf(['map']), 'the map has no rows; indent them under "map: |"');
  const rows = lines.slice(first, lines.findLastIndex(Boolean) + 1);
  const lineOfRow = (y: number): number =>
    isList ? source.lineOf(['map', first + y]) : source.lineInText(['map'], first + y);

  const map = tilesOfRows(rows, lineOfRow);
  // YAML takes a row that starts with # and has too small an indent for a comment, and drops it silently.
  const lineAfter = lineOfRow(rows.length - 1) + 1;
  const after = source.textOfLine(lineAfter);
  const symbols = after.trim().split('');
  const isPlacedLikeRow = symbols.length === map.width || after.startsWith(' ');
  if (isPlacedLikeRow && symbols.every((symbol) => TILE_BY_SYMBOL.has(symbol))) {
    throw refusalAt(lineAfter, `map row ${rows.length + 1} is indented less than the rows above it`);
  }
  return map;
}

export function readRect([x, y, width, height]: RectEntry, map: Size, source: Source, path: Path): Rect {
  if (x + width > map.width || y + height > map.height) {
    const size = `${map.width} tiles wide and ${map.height} high`;
    throw refusalAt(
      source.lineOf(path),
      `the rect [${x}, ${y}, ${width}, ${height}] runs off the map, which is ${size}`,
    );
  }
  return { x, y, width, height };
}

function tilesOfRows(rows: string[], lineOfRow: (y: number) => number): TileMap {
  const limit = LIMITS.mapSideTiles;
  const height = rows.length;
  if (height > limit)
    throw refusalAt(lineOfRow(limit), `the map has ${height} rows, and the limit is ${limit}`);
  const width = commonestLength(rows);
  if (width > limit)
    throw refusalAt(lineOfRow(0), `the map is ${width} tiles wide, and the limit is ${limit}`);

  const tiles = new Uint8Array(width * height);
  const vacuum = new Uint8Array(width * height);
  rows.forEach((row, y) => {
    for (let x = 0; x < Math.min(width, row.length); x++) {
      const tile = TILE_BY_SYMBOL.get(row[x]);
      if (tile === undefined) throw refusalAt(lineOfRow(y), `map row ${y + 1} has ${unknownSymbol(row, x)}`);
      tiles[y * width + x] = tile;
      if (row[x] === VACUUM_SYMBOL) vacuum[y * width + x] = 1;
    }
    if (row.length !== width) {
      throw refusalAt(
        lineOfRow(y),
        `map row ${y + 1} has ${counted(row.length, 'tile')}, the others have ${width}`,
      );
    }
  });
  return { width, height, tiles, vacuum };
}

/** So that the odd row out is blamed, even when it is the first. */
function commonestLength(rows: string[]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 0) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

function unknownSymbol(row: string, x: number): string {
  const [symbol] = row.slice(x, x + 2);
  if (/\s/.test(symbol)) return `a blank in column ${x + 1}; write "." for floor or "~" for space`;
  const otherCase = [symbol.toUpperCase(), symbol.toLowerCase()].find((other) => TILE_BY_SYMBOL.has(other));
  const help = otherCase
    ? `did you mean "${otherCase}"?`
    : `use one of ${[...TILE_BY_SYMBOL.keys()].join(' ')}`;
  return `the unknown symbol ${quote(symbol)} in column ${x + 1}; ${help}`;
}
