import { STOPS_AIR, Tile } from '../../shared/tiles.ts';
import { CALM_LEVEL, levelToPressure, levelToWind, pressureToLevel } from '../../shared/wire/levels.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';
import type { Camera } from '../model/camera.ts';
import { Places } from './places.ts';
import { Probe, VACUUM_ATM } from './probe.ts';
import { Surroundings } from './surroundings.ts';

export const SURVEY_SECONDS = 0.2;

const VACUUM_LEVEL = pressureToLevel(VACUUM_ATM);
/** Two levels between surveys, which is about 0.15 atm a second. One could be rounding. */
const SUDDEN_FALL_LEVELS = 2;
/** A larger view is searched for plants in a share of its rows, a different share each time. */
const MOST_TILES_SEARCHED = 65_536;
const PLANT_SHAKING_TILES_PER_SECOND = 1.5;

export type PlaceName = keyof Survey['places'];

/** Finds where in the view the lasting causes are. Chance alone would miss a pinhole in a large station. */
export class Survey {
  readonly places = {
    /** Weighted by area. */
    air: new Places(),
    /** By area times flow. */
    wind: new Places(),
    /** By area times the fall in atm. */
    fallingPressure: new Places(),
    /** Tiles from which air goes into space, by their flow. */
    leaks: new Places(),
    /** Those that have air, by number. */
    plants: new Places(),
    /** By wind speed. */
    shakenPlants: new Places(),
  };
  private readonly probe: Probe;
  /** By cell: the number of the survey that last saw it, above its pressure level then. */
  private readonly lastSeen: Int32Array;
  private number = 1;
  private lastAir: unknown;
  private area = new Surroundings();
  private lastArea = new Surroundings();

  constructor(
    private readonly mirror: Mirror,
    private readonly camera: Camera,
  ) {
    this.probe = new Probe(mirror);
    this.lastSeen = new Int32Array(mirror.width * mirror.height);
  }

  /** The next survey will not compare pressures with the last. */
  forget(): void {
    this.number++;
  }

  take(): void {
    const { mirror, camera } = this;
    if (mirror.air !== this.lastAir) this.forget();
    this.lastAir = mirror.air;
    this.number++;
    const area = this.lastArea;
    this.lastArea = this.area;
    this.area = area.frame(camera, mirror);
    this.surveyAir();
    this.surveyPlants();
  }

  /** Whether the last survey covered other ground than the one before. */
  get hasMoved(): boolean {
    return !this.area.equals(this.lastArea);
  }

  covers(column: number, row: number): boolean {
    return this.area.holds(column, row);
  }

  coveredBefore(column: number, row: number): boolean {
    return this.lastArea.holds(column, row);
  }

  private surveyAir(): void {
    const { left, top, right, bottom } = this.area;
    const { air } = this.mirror;
    const { cellTiles } = air;
    this.places.air.clear(cellTiles);
    this.places.wind.clear(cellTiles);
    this.places.fallingPressure.clear(cellTiles);
    this.places.leaks.clear(1);
    for (let row = (top / cellTiles) | 0; row * cellTiles < bottom; row++) {
      for (let column = (left / cellTiles) | 0; column * cellTiles < right; column++) {
        if (!air.live[air.chunks.at(column, row)]) continue;
        this.surveyCell(row * air.width + column, column * cellTiles, row * cellTiles);
      }
    }
  }

  private surveyCell(cell: number, column: number, row: number): void {
    const { planes, cellTiles } = this.mirror.air;
    const area = cellTiles * cellTiles;
    const level = planes.pressure[cell];
    if (level >= VACUUM_LEVEL) this.places.air.add(column, row, area);

    const before = this.lastSeen[cell] - ((this.number - 1) << 8);
    this.lastSeen[cell] = (this.number << 8) | level;
    if (before - level >= SUDDEN_FALL_LEVELS && level > 0) {
      this.places.fallingPressure.add(column, row, area * (levelToPressure(before) - levelToPressure(level)));
    }

    if (planes.windX[cell] === CALM_LEVEL && planes.windY[cell] === CALM_LEVEL) return;
    const flowX = levelToWind(planes.windX[cell]);
    const flowY = levelToWind(planes.windY[cell]);
    this.places.wind.add(column, row, area * Math.sqrt(flowX ** 2 + flowY ** 2));
    for (let y = row; y < row + cellTiles; y++) {
      for (let x = column; x < column + cellTiles; x++) {
        const tile = this.probe.tileAt(x, y);
        if (tile === Tile.space || STOPS_AIR[tile]) continue;
        const outX = this.probe.tileAt(flowX < 0 ? x - 1 : x + 1, y) === Tile.space ? Math.abs(flowX) : 0;
        const outY = this.probe.tileAt(x, flowY < 0 ? y - 1 : y + 1) === Tile.space ? Math.abs(flowY) : 0;
        if (outX + outY > 0) this.places.leaks.add(x, y, outX + outY);
      }
    }
  }

  private surveyPlants(): void {
    const { plants, shakenPlants } = this.places;
    const { mirror } = this;
    const { left, top, right, bottom } = this.area;
    const { tiles } = mirror.terrain.planes;
    plants.clear(1);
    shakenPlants.clear(1);
    const rowsApart = Math.ceil(((right - left) * (bottom - top)) / MOST_TILES_SEARCHED) || 1;
    const plant = Tile.plant;
    for (let row = top + (this.number % rowsApart); row < bottom; row += rowsApart) {
      for (let column = left; column < right; column++) {
        if (tiles[row * mirror.width + column] !== plant) continue;
        const { inVacuum, windX, windY } = this.probe.read(column, row);
        const speed = Math.sqrt(windX ** 2 + windY ** 2);
        if (!inVacuum) plants.add(column, row, rowsApart);
        if (speed >= PLANT_SHAKING_TILES_PER_SECOND) shakenPlants.add(column, row, rowsApart * speed);
      }
    }
  }
}
