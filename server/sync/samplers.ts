// Each reads a chunk's planes out of a world, in the order of `PLANES`.
import { TRAILS } from '../../shared/colony.ts';
import type { Rect } from '../../shared/geometry.ts';
import { pressureToLevel, trailToLevel, windToLevel } from '../../shared/wire/levels.ts';
import { UNITS_PER_ATM } from '../sim/gas/gas-grid.ts';
import type { World } from '../sim/world.ts';

export function sampleTerrain(world: World, rect: Rect, out: Uint8Array): void {
  copyRect(world.tiles, world.width, rect, out, 0);
}

export function sampleGas({ gas, width }: World, rect: Rect, out: Uint8Array): void {
  const area = rect.width * rect.height;
  let cell = 0;
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    const start = y * width + rect.x;
    for (let index = start; index < start + rect.width; index++, cell++) {
      out[cell] = pressureToLevel(gas.air[index] / UNITS_PER_ATM);
      out[area + cell] = windToLevel(gas.windX(index));
      out[2 * area + cell] = windToLevel(gas.windY(index));
    }
  }
}

export function sampleGround(world: World, rect: Rect, out: Uint8Array): void {
  const area = rect.width * rect.height;
  TRAILS.forEach((_, trail) => {
    const corner = trail * area - rect.y * rect.width - rect.x;
    world.pheromones.queryRange(trail, rect, (x, y, strength) => {
      out[corner + y * rect.width + x] = trailToLevel(strength);
    });
  });
  copyRect(world.wear, world.width, rect, out, TRAILS.length * area);
}

function copyRect(plane: Uint8Array, planeWidth: number, rect: Rect, out: Uint8Array, offset: number): void {
  for (let row = 0; row < rect.height; row++) {
    const start = (rect.y + row) * planeWidth + rect.x;
    out.set(plane.subarray(start, start + rect.width), offset + row * rect.width);
  }
}
