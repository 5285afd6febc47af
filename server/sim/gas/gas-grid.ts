import { UNITS_PER_ATM } from '../../../shared/air.ts';
import { clamp } from '../../../shared/geometry.ts';
import { Displacement, type KindChange } from './displacement.ts';
import { CEILING_UNITS, GasField, GasKind } from './gas-field.ts';
import { Regions } from './regions.ts';
import { Sweep } from './sweep.ts';

export { GasKind, type KindChange, UNITS_PER_ATM };

export const SUBSTEPS_PER_TICK = 4;

/** Everything but the tiles' kinds, which follow from the map. */
export interface GasSnapshot {
  air: Int32Array;
  flowX: Int32Array;
  flowY: Int32Array;
  airAdded: number;
  airLost: number;
}

/**
 * A station's air. `totalAir() + airLost - airAdded` never changes, whatever is built or stepped.
 * Tiles are numbered `y * width + x`, and beyond the edge is space.
 */
export class GasGrid {
  /** By tile, in units. Like the flows (see `GasField`), it is only for reading. */
  readonly air: Int32Array;
  readonly flowX: Int32Array;
  readonly flowY: Int32Array;
  /** By chunk: grows whenever air or wind there changes. No part of the state. */
  readonly revisions: Uint32Array;
  /** The tiles of the regions that were awake. No part of the state. */
  tilesSteppedLastTick = 0;

  private readonly field: GasField;
  private readonly sweep: Sweep;
  private readonly regions: Regions;
  private readonly displacement: Displacement;

  /** Starts in vacuum, with every tile open unless `kinds` says otherwise. */
  constructor(
    readonly width: number,
    readonly height: number,
    kinds: ArrayLike<number> = new Uint8Array(width * height).fill(GasKind.open),
  ) {
    this.field = new GasField(width, height, Uint8Array.from(kinds));
    this.sweep = new Sweep(this.field);
    this.regions = new Regions(this.field);
    this.displacement = new Displacement(this.field, (index) => this.disturb(index));
    this.air = this.field.air;
    this.flowX = this.field.flowX;
    this.flowY = this.field.flowY;
    this.revisions = this.regions.revisions;
  }

  get airAdded(): number {
    return this.field.airAdded;
  }

  get airLost(): number {
    return this.field.airLost;
  }

  totalAir(): number {
    const { air } = this;
    let total = 0;
    for (let index = 0; index < air.length; index++) total += air[index];
    return total;
  }

  kindOf(index: number): number {
    return this.field.kinds[index];
  }

  /** In atm, at a whole tile. */
  pressureAt(x: number, y: number): number {
    return this.field.kindAt(x, y) === GasKind.space ? 0 : this.air[y * this.width + x] / UNITS_PER_ATM;
  }

  /** The mean flow of the tile's left and right faces, in atm a substep. */
  windX(index: number): number {
    const leftFace = index + ((index / this.width) | 0);
    return (this.flowX[leftFace] + this.flowX[leftFace + 1]) / (2 * UNITS_PER_ATM);
  }

  windY(index: number): number {
    return (this.flowY[index] + this.flowY[index + this.width]) / (2 * UNITS_PER_ATM);
  }

  /** Another shortcut: where this is false, the wind is under 0.045 atm a substep. */
  mayBeGustyAt(x: number, y: number): boolean {
    return this.regions.isGustyAt(x, y);
  }

  /** A shortcut: where this is false there is no wind at all. Where it is true there may be none either. */
  mayBeWindyAt(x: number, y: number): boolean {
    return this.regions.isAwakeAt(x, y);
  }

  step(): void {
    for (let substep = 0; substep < SUBSTEPS_PER_TICK; substep++) {
      this.regions.wakeNeighbours();
      this.tilesSteppedLastTick = this.regions.sweepAwake(this.sweep);
      this.sweep.enforceCeiling();
    }
    this.regions.settle();
  }

  /**
   * Changes tiles, each named once, as one edit. An opened wall starts as vacuum, a new wall pushes its air
   * aside, and new space loses it.
   */
  reshape(changes: readonly KindChange[]): void {
    const { kinds } = this.field;
    const real = changes.filter(({ index, kind }) => kinds[index] !== kind);
    this.displacement.makeWayFor(real);
    for (const { index, kind } of real) {
      const y = (index / this.width) | 0;
      if (kind < GasKind.open || kinds[index] < GasKind.open) {
        this.flowX[index + y] = this.flowX[index + y + 1] = 0;
        this.flowY[index] = this.flowY[index + this.width] = 0;
      }
      kinds[index] = kind;
      this.sweep.kindChangedInRow(y);
      this.disturb(index);
    }
  }

  /** Gives a tile the air that the world starts with, unbooked. Walls and space take none. */
  fill(index: number, units: number): void {
    const kind = this.field.kinds[index];
    const fitting = clamp(Math.round(units), 0, CEILING_UNITS);
    if (kind === GasKind.solid || kind === GasKind.space || fitting === this.air[index]) return;
    this.air[index] = fitting;
    this.disturb(index);
  }

  /** Like `fill`, but books the difference as added or lost. */
  setAir(index: number, units: number): void {
    const before = this.air[index];
    this.fill(index, units);
    const gained = this.air[index] - before;
    if (gained > 0) this.field.airAdded += gained;
    else this.field.airLost -= gained;
  }

  addAir(index: number, units: number): void {
    this.setAir(index, this.air[index] + units);
  }

  snapshot(): GasSnapshot {
    const { air, flowX, flowY, airAdded, airLost } = this;
    return { air: air.slice(), flowX: flowX.slice(), flowY: flowY.slice(), airAdded, airLost };
  }

  /** The grid must have the kinds that it had when the snapshot was taken. */
  restore({ air, flowX, flowY, airAdded, airLost }: GasSnapshot): void {
    this.air.set(air);
    this.flowX.set(flowX);
    this.flowY.set(flowY);
    this.field.airAdded = airAdded;
    this.field.airLost = airLost;
    this.regions.wakeAll();
    this.regions.settle();
  }

  private disturb(index: number): void {
    this.regions.disturb(index % this.width, (index / this.width) | 0);
  }
}
