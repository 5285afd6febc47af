import { STOPS_AIR, Tile } from '../../shared/tiles.ts';
import { levelToPressure, levelToWind } from '../../shared/wire/levels.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';

/** Below this there is no weather. */
export const VACUUM_ATM = 0.15;

/** Speed goes by the root of the flow, so that a draught stirs dust and a blast can still be followed by eye. */
const TILES_PER_SECOND_AT_UNIT_FLOW = 38;

/** Reads the world at one tile. The readings are kept in fields, since returning them would allocate. */
export class Probe {
  tile = Tile.space;
  atm = 0;
  /** In tiles a second. */
  windX = 0;
  windY = 0;

  constructor(private readonly mirror: Mirror) {}

  read(column: number, row: number): this {
    this.tile = this.tileAt(column, row);
    this.atm = this.windX = this.windY = 0;
    if (this.tile === Tile.space) return this;
    const { air } = this.mirror;
    const cell = air.cellAt(column, row);
    this.atm = levelToPressure(air.planes.pressure[cell]);
    const flowX = levelToWind(air.planes.windX[cell]);
    const flowY = levelToWind(air.planes.windY[cell]);
    if (flowX !== 0 || flowY !== 0) {
      const speedPerFlow = TILES_PER_SECOND_AT_UNIT_FLOW / Math.sqrt(Math.sqrt(flowX ** 2 + flowY ** 2));
      this.windX = flowX * speedPerFlow;
      this.windY = flowY * speedPerFlow;
    }
    return this;
  }

  get inVacuum(): boolean {
    return this.atm < VACUUM_ATM && !STOPS_AIR[this.tile];
  }

  isWall(column: number, row: number): boolean {
    return STOPS_AIR[this.tileAt(column, row)] === 1;
  }

  /** What starts in a wall, such as the chips from building it, is free to leave. */
  bars(column: number, row: number, toColumn: number, toRow: number): boolean {
    return this.isWall(toColumn, toRow) && !this.isWall(column, row);
  }

  tileAt(column: number, row: number): number {
    const { width, height, terrain } = this.mirror;
    const onMap = column >= 0 && row >= 0 && column < width && row < height;
    return onMap ? terrain.planes.tiles[row * width + column] : Tile.space;
  }
}

/** The column or row that holds a place. */
export function tileOf(place: number): number {
  return Math.floor(place) | 0;
}
