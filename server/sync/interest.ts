// Which streams a camera needs.
import type { ChunkGrid } from '../../shared/chunks.ts';
import type { Rect } from '../../shared/geometry.ts';
import type { Source } from './source.ts';
import type { Sources } from './sources.ts';

/** Past this a view gets the overview. It leaves room under 100 kB/s for keys, players, events and the feed. */
const DETAIL_BYTES_PER_SECOND = 66_000;
/** A view comes back to detail only once it is well under, so that it does not flicker between the two. */
const RETURN_SHARE = 0.85;
/** Even where all is calm, a chunk's gas and ground are counted as this, since that can change at any moment. */
const LEAST_FIELD_BYTES_PER_SECOND = 1400;
/** Ants are known a little before they walk into view. */
const MARGIN_TILES = 3;

export function withMargin({ x, y, width, height }: Rect): Rect {
  return {
    x: x - MARGIN_TILES,
    y: y - MARGIN_TILES,
    width: width + 2 * MARGIN_TILES,
    height: height + 2 * MARGIN_TILES,
  };
}

export function needsOverview(sources: Sources, rect: Rect, hasOverview: boolean): boolean {
  const fields = Math.max(LEAST_FIELD_BYTES_PER_SECOND, sources.bytesPerChunkSecond);
  let bytesPerSecond = 0;
  for (const chunk of sources.grid.overlapping(rect)) {
    bytesPerSecond += fields + sources.census.countIn(chunk) * sources.bytesPerAntSecond;
  }
  return bytesPerSecond > DETAIL_BYTES_PER_SECOND * (hasOverview ? RETURN_SHARE : 1);
}

/** The streams that show what is in `rect`, the most urgent first. */
export function sourcesFor(sources: Sources, rect: Rect, coarse: boolean): Source[] {
  const { terrain, gas, ground, overview } = sources.fields;
  const chunks = nearestFirst(sources.grid, rect);
  const tiles = chunks.map((chunk) => terrain[chunk]);
  if (!coarse)
    return [...tiles, ...chunks.flatMap((chunk) => [sources.ants[chunk], ground[chunk], gas[chunk]])];
  const scale = 1 / sources.overviewCellTiles;
  const cells = {
    x: rect.x * scale,
    y: rect.y * scale,
    width: rect.width * scale,
    height: rect.height * scale,
  };
  return [...tiles, ...nearestFirst(sources.overviewGrid, cells).map((chunk) => overview[chunk])];
}

function nearestFirst(grid: ChunkGrid, rect: Rect): number[] {
  return grid
    .overlapping(rect)
    .map((chunk) => ({ chunk, distance: distanceBetweenMiddles(grid.rectOf(chunk), rect) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ chunk }) => chunk);
}

function distanceBetweenMiddles(a: Rect, b: Rect): number {
  return Math.abs(a.x - b.x + (a.width - b.width) / 2) + Math.abs(a.y - b.y + (a.height - b.height) / 2);
}
