import { TILE_NAMES, type TileName } from '../../shared/tiles.ts';
import * as devices from './device-art.ts';
import * as nature from './nature-art.ts';
import type { Art } from './pen.ts';
import * as icons from './surface-icons.ts';

/**
 * How a tile gets into the picture:
 * - `surface`: a shader joins it up with its neighbours, and its painter is only for the icon.
 * - `fixed`: as painted.
 * - `inWall`: turned to run along its wall.
 * - `fan`: turned the way it blows, under spinning blades.
 * - `heap`: scattered a little, and shrinking as it is eaten.
 * - `plant`: scattered and swaying, and brown as it withers.
 * - `mound`: one picture over each square of such tiles.
 */
export type Placing = 'surface' | 'fixed' | 'inWall' | 'fan' | 'heap' | 'plant' | 'mound';

export interface TileArt extends Art {
  placing: Placing;
  /** Seen from afar, as 0xRRGGBB. */
  colour: number;
}

function row(placing: Placing, colour: number, paint: Art['paint'], pixels = 176): TileArt {
  return { placing, colour, paint, pixels };
}

const FAN = row('fan', 0xe0a850, devices.paintFanHousing);

const ROWS: Record<TileName, TileArt> = {
  space: row('surface', 0x05060f, icons.paintStars),
  floor: row('surface', 0x543a28, icons.paintSoil),
  wall: row('surface', 0x93a2b8, icons.paintWall),
  nest: row('mound', 0xd3a062, nature.paintMound, 496),
  food: row('heap', 0xf7446a, nature.paintBerries),
  poorFood: row('heap', 0xcdb37c, nature.paintSeeds),
  vent: row('fixed', 0x6dffc0, devices.paintVent),
  door: row('inWall', 0x3fc1bb, devices.paintShutDoor),
  openDoor: row('inWall', 0x2c6a68, devices.paintOpenDoor),
  firelock: row('inWall', 0x9a8230, devices.paintOpenFirelock),
  shutFirelock: row('inWall', 0xe8452f, devices.paintShutFirelock),
  mesh: row('fixed', 0x4a6098, devices.paintMesh),
  flap: row('inWall', 0x9a62dd, devices.paintFlap),
  glass: row('surface', 0x9fe2f8, devices.paintGlass),
  fanRight: FAN,
  fanDown: FAN,
  fanLeft: FAN,
  fanUp: FAN,
  plant: row('plant', 0x4fae4c, nature.paintPlant, 240),
  water: row('surface', 0x1f86b0, icons.paintWater),
};

/** By tile id. */
export const TILE_ART: readonly TileArt[] = TILE_NAMES.map((name) => ROWS[name]);

export const FAN_BLADES: Art = { pixels: 112, paint: devices.paintFanBlades };
/** Where the blades sit in their housing, in half tiles. */
export const FAN_HUB = { x: -0.14, radius: 0.68 };
