import { type GasField, GasKind } from './gas-field.ts';

export interface KindChange {
  index: number;
  kind: GasKind;
}

/** In `depths`: a tile that the edit closes, and to which no way from open air is known yet. */
const UNREACHED = -1;

/** Pushes the air out from under new walls, to the nearest tiles that it could reach before the edit. */
export class Displacement {
  /** By tile, during an edit: the steps to the nearest tile that stays open. 0 on those the edit leaves. */
  private readonly depths: Int32Array;
  /** By tile, during an edit: the air on its way through, which can pass 32 bits. */
  private readonly carried: Float64Array;
  private readonly neighbours = new Int32Array(4);

  constructor(
    private readonly field: GasField,
    private readonly disturb: (index: number) => void,
  ) {
    this.depths = new Int32Array(field.air.length);
    this.carried = new Float64Array(field.air.length);
  }

  /** Call it while the field still has its old kinds. */
  makeWayFor(changes: readonly KindChange[]): void {
    const { field, depths } = this;
    const closing = changes.filter(({ kind }) => kind < GasKind.open);
    for (const { index } of closing) depths[index] = UNREACHED;
    const nearestFirst = this.measureDepths(closing);

    for (const { index, kind } of closing) {
      if (kind === GasKind.sealed) continue;
      if (kind === GasKind.solid && depths[index] !== UNREACHED) this.carried[index] = field.air[index];
      else field.airLost += field.air[index];
      field.air[index] = 0;
    }
    for (const index of nearestFirst.reverse()) this.passOutward(index);
    for (const { index } of closing) depths[index] = 0;
  }

  /** Shares what a tile carries equally among its neighbours that are a step nearer to open air. */
  private passOutward(index: number): void {
    const { carried, field } = this;
    const depth = this.depths[index];
    const count = this.findOpenNeighbours(index, depth - 1);
    const leftOver = carried[index] % count;
    for (let i = 0; i < count; i++) {
      const neighbour = this.neighbours[i];
      const share = (carried[index] - leftOver) / count + (i < leftOver ? 1 : 0);
      if (depth > 1) carried[neighbour] += share;
      else {
        field.store(neighbour, field.air[neighbour] + share);
        this.disturb(neighbour);
      }
    }
    carried[index] = 0;
  }

  /** A breadth-first search inward from the edit's rim. Returns the tiles that it reached. */
  private measureDepths(closing: readonly KindChange[]): number[] {
    const { depths, field } = this;
    const queue: number[] = [];
    for (const { index } of closing) {
      if (depths[index] !== UNREACHED || this.findOpenNeighbours(index, 0) === 0) continue;
      depths[index] = 1;
      queue.push(index);
    }
    for (const index of queue) {
      // An older wall or shut door may give up its own air, but is no way through.
      if (field.kinds[index] < GasKind.open) continue;
      for (let i = this.findNeighbours(index, UNREACHED, GasKind.sealed) - 1; i >= 0; i--) {
        depths[this.neighbours[i]] = depths[index] + 1;
        queue.push(this.neighbours[i]);
      }
    }
    return queue;
  }

  private findOpenNeighbours(index: number, depth: number): number {
    return this.findNeighbours(index, depth, GasKind.open);
  }

  /** Lists in `neighbours` those at this depth and of at least this kind, and returns how many there are. */
  private findNeighbours(index: number, depth: number, leastKind: number): number {
    const { width, kinds } = this.field;
    const x = index % width;
    let count = 0;
    for (let side = 0; side < 4; side++) {
      if ((side === 0 && x === 0) || (side === 1 && x === width - 1)) continue;
      const neighbour = index + (side < 2 ? 1 : width) * (side & 1 ? 1 : -1);
      if (neighbour < 0 || neighbour >= kinds.length) continue;
      if (this.depths[neighbour] === depth && kinds[neighbour] >= leastKind)
        this.neighbours[count++] = neighbour;
    }
    return count;
  }
}
