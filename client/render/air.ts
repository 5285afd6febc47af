import { STOPS_AIR, Tile } from '../../shared/tiles.ts';
import { levelToPressure } from '../../shared/wire/levels.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';
import { TOP_OVERLAY_ATM } from '../art/palettes.ts';
import type { CellPainter } from './map-texture.ts';

/** For shaders that sample the texture of `airPainter`. */
export const AIR_GLSL = /* glsl */ `
  uniform sampler2D uAir;
  float atmOf(vec4 air) { return ${TOP_OVERLAY_ATM.toFixed(1)} * air.r; }
`;

const BYTE_OF_LEVEL = Uint8Array.from({ length: 256 }, (_, level) =>
  Math.round(255 * Math.min(1, levelToPressure(level) / TOP_OVERLAY_ATM)),
);
const ONE_ATM_BYTE = 255 / TOP_OVERLAY_ATM;

/**
 * Red is the pressure, and green is where it is known and not in space. Each chunk comes from whichever layer
 * is current and otherwise stays as it was, so nothing flashes when the overview takes over or hands back.
 */
export function airPainter(mirror: Mirror): CellPainter {
  const { terrain, gas, overview, width, height } = mirror;
  const { tiles } = terrain.planes;
  const fresherAt = (x: number, y: number): Mirror['air'] | undefined => {
    if (gas.live[gas.chunks.at(x, y)]) return gas;
    return overview.live[overview.chunks.at(x / overview.cellTiles, y / overview.cellTiles)]
      ? overview
      : undefined;
  };
  return {
    stampAt(x, y) {
      const air = fresherAt(x, y);
      if (!air) return 0;
      const revision = air.revisions[air.chunks.at(x / air.cellTiles, y / air.cellTiles)];
      return 2 * (revision + terrain.revisions[terrain.chunks.at(x, y)]) + Number(air === gas);
    },
    paint(chunk, bytes) {
      const air = fresherAt(chunk.x, chunk.y);
      const levels = air?.planes.pressure;
      for (let y = chunk.y; y < chunk.y + chunk.height; y++) {
        for (let x = chunk.x, index = y * width + x; x < chunk.x + chunk.width; x++, index++) {
          if (!air || !levels) {
            if (bytes[4 * index + 2] === 0) bytes[4 * index] = ONE_ATM_BYTE;
            continue;
          }
          let level = levels[air.cellAt(x, y)];
          // A wall holds no air, but would draw a cold rim round every room if it were smoothed in as vacuum.
          if (STOPS_AIR[tiles[index]]) {
            level = Math.max(
              levels[air.cellAt(Math.max(x - 1, 0), y)],
              levels[air.cellAt(Math.min(x + 1, width - 1), y)],
              levels[air.cellAt(x, Math.max(y - 1, 0))],
              levels[air.cellAt(x, Math.min(y + 1, height - 1))],
            );
          }
          bytes[4 * index] = BYTE_OF_LEVEL[level];
          bytes[4 * index + 1] = tiles[index] === Tile.space ? 0 : 255;
          bytes[4 * index + 2] = 255;
        }
      }
    },
  };
}
