import { CHUNK_SIDE, ChunkGrid } from '../../shared/chunks.ts';
import { AntLook, TRAILS } from '../../shared/colony.ts';
import type { Rect } from '../../shared/geometry.ts';
import { STOPS_AIR } from '../../shared/tiles.ts';
import { ANT_UNITS_PER_TILE } from '../../shared/wire/ant-list.ts';
import { cellTilesOf } from '../../shared/wire/layers.ts';
import {
  CALM_LEVEL,
  densityToLevel,
  pressureToLevel,
  trailToLevel,
  windToLevel,
} from '../../shared/wire/levels.ts';
import { UNITS_PER_ATM } from '../sim/gas/gas-grid.ts';
import type { World } from '../sim/world.ts';
import type { Census } from './census.ts';

/** Small changes cannot be seen from afar, and would be most of the bytes. */
const LEVELS_A_STEP = { trail: 2, pressure: 4, wind: 4 };

const sums = new Float64Array(CHUNK_SIDE * CHUNK_SIDE);

/** Writes the overview's planes for these cells, in the order of `PLANES.overview`. */
export function sampleOverview(world: World, census: Census, cells: Rect, out: Uint8Array): void {
  const side = cellTilesOf('overview', world);
  const [x, y] = [cells.x * side, cells.y * side];
  const width = Math.min(cells.width * side, world.width - x);
  const height = Math.min(cells.height * side, world.height - y);
  const tiles = { x, y, width, height };
  const area = cells.width * cells.height;
  const shift = Math.log2(side);
  const cellAt = (tileX: number, tileY: number): number =>
    ((tileY - y) >> shift) * cells.width + ((tileX - x) >> shift);

  sums.fill(0);
  for (const chunk of new ChunkGrid(world).overlapping(tiles)) {
    for (const id of census.idsIn(chunk)) {
      if (census.looks[id] & AntLook.inNest) continue;
      sums[cellAt((census.x[id] / ANT_UNITS_PER_TILE) | 0, (census.y[id] / ANT_UNITS_PER_TILE) | 0)]++;
    }
  }
  for (let cell = 0; cell < area; cell++) out[cell] = densityToLevel(sums[cell] / (side * side));

  TRAILS.forEach((_, trail) => {
    sums.fill(0);
    world.pheromones.queryRange(trail, tiles, (tileX, tileY, strength) => {
      sums[cellAt(tileX, tileY)] += strength;
    });
    for (let cell = 0; cell < area; cell++) {
      out[(1 + trail) * area + cell] = roughTrail(sums[cell] / (side * side));
    }
  });

  sampleMeanAir(world, tiles, side, out.subarray((1 + TRAILS.length) * area), area);
}

/** Walls are left out of the mean, or every room would seem to have thin air round its edge. */
function sampleMeanAir(
  { gas, tiles, width }: World,
  rect: Rect,
  side: number,
  out: Uint8Array,
  area: number,
): void {
  const [right, bottom] = [rect.x + rect.width, rect.y + rect.height];
  let cell = 0;
  for (let top = rect.y; top < bottom; top += side) {
    for (let left = rect.x; left < right; left += side, cell++) {
      let open = 0;
      let air = 0;
      let windX = 0;
      let windY = 0;
      for (let y = top; y < Math.min(top + side, bottom); y++) {
        for (let x = left; x < Math.min(left + side, right); x++) {
          const index = y * width + x;
          if (STOPS_AIR[tiles[index]]) continue;
          open++;
          air += gas.air[index];
          windX += gas.windX(index);
          windY += gas.windY(index);
        }
      }
      const share = 1 / Math.max(1, open);
      out[cell] = roughPressure((air * share) / UNITS_PER_ATM);
      out[area + cell] = roughWind(windX * share);
      out[2 * area + cell] = roughWind(windY * share);
    }
  }
}

/** Upward, so that a faint mark still shows. */
function roughTrail(strength: number): number {
  return Math.ceil(trailToLevel(strength) / LEVELS_A_STEP.trail) * LEVELS_A_STEP.trail;
}

function roughPressure(atm: number): number {
  return Math.min(255, Math.round(pressureToLevel(atm) / LEVELS_A_STEP.pressure) * LEVELS_A_STEP.pressure);
}

/** Toward calm. */
function roughWind(flow: number): number {
  const level = windToLevel(flow);
  return level - ((level - CALM_LEVEL) % LEVELS_A_STEP.wind);
}
