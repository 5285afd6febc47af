import { CEILING_UNITS, type GasField, GasKind, nextFlow } from './gas-field.ts';

/** How the sweep treats a tile. */
const Treatment = { skip: 0, general: 1, plain: 2 } as const;
const TREATMENT_BITS = 2;

/**
 * Moves air by one substep, in place and in a single pass from the top left, with the result of applying
 * all flows at once. That works because a tile's left and top faces are known by the time it is reached,
 * and its old air is not needed after its right and bottom faces are.
 */
export class Sweep {
  /** By tile: its treatment, and above that how many tiles from here on along the row share it. */
  private readonly runs: Uint16Array;
  /** By tile: whether its right face (the lowest bit) and its bottom face (all the others) are open. */
  private readonly gates: Int8Array;
  private readonly staleRows: Uint8Array;
  /** Every amount of air written since the ceiling was last enforced, or-ed together. */
  private peakBits = 0;

  constructor(private readonly field: GasField) {
    this.runs = new Uint16Array(field.width * field.height);
    this.gates = new Int8Array(field.width * field.height);
    this.staleRows = new Uint8Array(field.height).fill(1);
  }

  kindChangedInRow(y: number): void {
    for (let row = Math.max(0, y - 1); row <= y + 1 && row < this.field.height; row++)
      this.staleRows[row] = 1;
  }

  /** Steps the tiles from `left` up to `right`. Rows must come from the top, and spans from the left. */
  stepSpan(y: number, left: number, right: number): void {
    if (this.staleRows[y]) this.planRow(y);
    const rowStart = y * this.field.width;
    for (let x = left; x < right;) {
      const run = this.runs[rowStart + x];
      const treatment = run & ((1 << TREATMENT_BITS) - 1);
      const end = Math.min(right, x + (run >> TREATMENT_BITS));
      if (treatment === Treatment.skip) x = end;
      else if (treatment === Treatment.general) this.stepTile(x++, y);
      else {
        x = this.stepPlain(rowStart + x, rowStart + end, y) - rowStart;
        if (x < end) this.stepTile(x++, y);
      }
    }
  }

  /** Ends a substep. Only now is a tile's air final, since a neighbour may take back what it promised. */
  enforceCeiling(): void {
    const { field } = this;
    if (this.peakBits >= CEILING_UNITS) {
      for (let index = 0; index < field.air.length; index++) {
        if (field.air[index] > CEILING_UNITS) field.store(index, field.air[index]);
      }
    }
    this.peakBits = 0;
  }

  /**
   * The hot loop, for tiles with no fan or space to think of. It calls nothing, so that
   * it stays in registers: at a tile that might give more than it holds, it stops and returns that index.
   */
  private stepPlain(start: number, end: number, y: number): number {
    const { gates } = this;
    const { air, flowX, flowY } = this.field;
    // Locals that are known to be constant, or to be 32-bit integers, are not checked again at each tile.
    const flowRule = nextFlow;
    const width = this.field.width | 0;
    const toRightFace = (y + 1) | 0;
    const stop = end | 0;
    let left = flowX[start + y];
    let held = air[start];
    let peakBits = 0;
    let index = start | 0;
    for (; index < stop; index = (index + 1) | 0) {
      const rightFace = (index + toRightFace) | 0;
      const below = (index + width) | 0;
      const gate = gates[index];
      const heldNext = air[(index + 1) | 0];
      const right = flowRule(flowX[rightFace], (held - heldNext) | 0) & -(gate & 1);
      const bottom = flowRule(flowY[below], (held - air[below]) | 0) & (gate >> 1);
      const top = flowY[index];
      // No tile can run dry while each face takes at most a quarter. This asks that without a branch for each.
      const quarter = held >> 2;
      if (((quarter - right) | (quarter - bottom) | (quarter + left) | (quarter + top)) < 0) break;
      const result = (held + left + top - right - bottom) | 0;
      flowX[rightFace] = right;
      flowY[below] = bottom;
      air[index] = result;
      peakBits |= result;
      left = right;
      held = heldNext;
    }
    this.peakBits |= peakBits;
    return index;
  }

  private stepTile(x: number, y: number): void {
    const { field } = this;
    const { air, flowX, flowY, width } = field;
    const index = y * width + x;
    const held = air[index];
    // Space is never stepped, so a face that leads to it belongs to the tile on its other side.
    const spaceLeft = field.kindAt(x - 1, y) === GasKind.space;
    const spaceAbove = field.kindAt(x, y - 1) === GasKind.space;
    let left = spaceLeft ? field.nextFlowX(x, y) : flowX[index + y];
    let top = spaceAbove ? field.nextFlowY(x, y) : flowY[index];
    let right = field.nextFlowX(x + 1, y);
    let bottom = field.nextFlowY(x, y + 1);

    const outflow = Math.max(right, 0) + Math.max(bottom, 0) - Math.min(left, 0) - Math.min(top, 0);
    if (outflow > held) {
      if (right > 0) right = ((right * held) / outflow) | 0;
      if (bottom > 0) bottom = ((bottom * held) / outflow) | 0;
      // The tiles to the left and above have already counted on the full amounts.
      if (left < 0) {
        left = ((left * held) / outflow) | 0;
        if (!spaceLeft) air[index - 1] -= left - flowX[index + y];
      }
      if (top < 0) {
        top = ((top * held) / outflow) | 0;
        if (!spaceAbove) air[index - width] -= top - flowY[index];
      }
    }

    if (spaceLeft) field.airLost -= left;
    if (spaceAbove) field.airLost -= top;
    if (field.kindAt(x + 1, y) === GasKind.space) field.airLost += right;
    if (field.kindAt(x, y + 1) === GasKind.space) field.airLost += bottom;
    flowX[index + y] = left;
    flowX[index + y + 1] = right;
    flowY[index] = top;
    flowY[index + width] = bottom;
    air[index] = held + left + top - right - bottom;
    this.peakBits |= air[index];
  }

  private planRow(y: number): void {
    const { width } = this.field;
    let previous = -1;
    let length = 0;
    for (let x = width - 1; x >= 0; x--) {
      const treatment = this.treatmentOf(x, y);
      length = treatment === previous ? length + 1 : 1;
      previous = treatment;
      this.gates[y * width + x] = this.gateOf(x, y);
      this.runs[y * width + x] = (length << TREATMENT_BITS) | treatment;
    }
    this.staleRows[y] = 0;
  }

  private gateOf(x: number, y: number): number {
    const { field } = this;
    if (field.kindAt(x, y) < GasKind.open) return 0;
    return (field.kindAt(x + 1, y) < GasKind.open ? 0 : 1) | (field.kindAt(x, y + 1) < GasKind.open ? 0 : ~1);
  }

  private treatmentOf(x: number, y: number): number {
    const { field } = this;
    const kind = field.kindAt(x, y);
    const [left, right] = [field.kindAt(x - 1, y), field.kindAt(x + 1, y)];
    const [above, below] = [field.kindAt(x, y - 1), field.kindAt(x, y + 1)];
    if (kind === GasKind.space) return Treatment.skip;
    if (kind < GasKind.space) {
      // Stepping a thin wall changes nothing, and costs less than leaving the hot loop for it.
      const isThin = left === GasKind.open || right === GasKind.open;
      return isThin && right !== GasKind.space && below !== GasKind.space ? Treatment.plain : Treatment.skip;
    }
    const byFan = Math.max(kind, right, below) > GasKind.open;
    const bySpace =
      left === GasKind.space || right === GasKind.space || above === GasKind.space || below === GasKind.space;
    return byFan || bySpace ? Treatment.general : Treatment.plain;
  }
}
