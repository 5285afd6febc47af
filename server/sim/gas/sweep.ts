import { CEILING_UNITS, type GasField, GasKind, nextFlow } from './gas-field.ts';

/** How the sweep treats a tile. */
const Treatment = { skip: 0, general: 1, plain: 2, plainOnWall: 3 } as const;
const TREATMENT_BITS = 2;

/**
 * Moves air by one substep, in place and in a single pass from the top left, with the result of applying
 * all flows at once. That works because a tile's left and top faces are known by the time it is reached,
 * and its old air is not needed after its right and bottom faces are.
 */
export class Sweep {
  /** By tile: its treatment, and above that how many tiles from here on along the row share it. */
  private readonly runs: Uint16Array;
  private readonly staleRows: Uint8Array;
  /** Every amount of air written since the ceiling was last enforced, or-ed together. */
  private peakBits = 0;

  constructor(private readonly field: GasField) {
    this.runs = new Uint16Array(field.width * field.height);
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
        x =
          this.stepPlain(rowStart + x, rowStart + end, y, treatment === Treatment.plain ? -1 : 0) - rowStart;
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
   * The hot loop, for tiles with no fan, space or right-hand wall to think of. It calls nothing, so that
   * it stays in registers: at a tile that would give more than it holds, it stops and returns that index.
   */
  private stepPlain(start: number, end: number, y: number, bottomMask: number): number {
    const { air, flowX, flowY, width } = this.field;
    let left = flowX[start + y];
    let held = air[start];
    let peakBits = 0;
    let index = start;
    for (; index < end; index = (index + 1) | 0) {
      const rightFace = (index + y + 1) | 0;
      const below = (index + width) | 0;
      const heldNext = air[(index + 1) | 0];
      const right = nextFlow(flowX[rightFace], (held - heldNext) | 0);
      const bottom = nextFlow(flowY[below], (held - air[below]) | 0) & bottomMask;
      const top = flowY[index];
      const outflow =
        (positivePart(right) + positivePart(bottom) - negativePart(left) - negativePart(top)) | 0;
      if (outflow > held) break;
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

    const outflow = positivePart(right) + positivePart(bottom) - negativePart(left) - negativePart(top);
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
      this.runs[y * width + x] = (length << TREATMENT_BITS) | treatment;
    }
    this.staleRows[y] = 0;
  }

  private treatmentOf(x: number, y: number): number {
    const { field } = this;
    const kind = field.kindAt(x, y);
    if (kind < GasKind.open) return Treatment.skip;
    const besideSpace = field.kindAt(x - 1, y) === GasKind.space || field.kindAt(x, y - 1) === GasKind.space;
    if (kind !== GasKind.open || besideSpace || field.kindAt(x + 1, y) !== GasKind.open)
      return Treatment.general;
    const below = field.kindAt(x, y + 1);
    if (below === GasKind.open) return Treatment.plain;
    return below < GasKind.space ? Treatment.plainOnWall : Treatment.general;
  }
}

// Branches on the sign of a flow would be mispredicted wherever air eddies.
function negativePart(flow: number): number {
  return flow & (flow >> 31);
}

function positivePart(flow: number): number {
  return flow & ~(flow >> 31);
}
