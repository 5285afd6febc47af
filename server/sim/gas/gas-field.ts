import { UNITS_PER_ATM } from '../../../shared/air.ts';

/** What a tile is, as far as air can tell. Air moves freely in every kind from `open` on. */
export const GasKind = {
  solid: 0,
  /** Shut, but keeps its own air, so that opening a door sets off no shock. */
  sealed: 1,
  space: 2,
  open: 3,
  fanRight: 4,
  fanDown: 5,
  fanLeft: 6,
  fanUp: 7,
} as const;
export type GasKind = (typeof GasKind)[keyof typeof GasKind];

/** No tile holds more. It keeps the flow rule inside 32 bits, and is a power of two for the sweep's sake. */
export const CEILING_UNITS = 32 * UNITS_PER_ATM;
/** The most that one fan can raise the pressure in front of it above that behind. */
export const FAN_HEAD_UNITS = UNITS_PER_ATM / 2;

/**
 * A face keeps 23/24 of its flow, which is why air rushes instead of seeping, and gains a quarter of the
 * difference across it. Truncating toward zero treats every direction alike, and brings air to a full stop.
 */
export function nextFlow(flow: number, difference: number): number {
  return (((Math.imul(flow, 23) + Math.imul(difference, 6)) | 0) / 24) | 0;
}

/** The air on a grid of tiles, the flow through the faces between them, and the rule for one face. */
export class GasField {
  readonly air: Int32Array;
  /** Rightward flow. A row has one more face than tiles: the left face of a tile is at `index + y`. */
  readonly flowX: Int32Array;
  /** Downward flow. The top face of a tile is at `index`, and its bottom face at `index + width`. */
  readonly flowY: Int32Array;
  airAdded = 0;
  airLost = 0;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly kinds: Uint8Array,
  ) {
    this.air = new Int32Array(width * height);
    this.flowX = new Int32Array((width + 1) * height);
    this.flowY = new Int32Array(width * (height + 1));
  }

  kindAt(x: number, y: number): number {
    const onMap = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return onMap ? this.kinds[y * this.width + x] : GasKind.space;
  }

  /** What the left face of a tile would carry in the next substep, were there air enough. */
  nextFlowX(x: number, y: number): number {
    const index = y * this.width + x;
    const left = this.kindAt(x - 1, y);
    const right = this.kindAt(x, y);
    if (left < GasKind.space || right < GasKind.space) return 0;
    const difference =
      this.head(index - 1, left, GasKind.fanRight) - this.head(index, right, GasKind.fanLeft);
    return nextFlow(this.flowX[index + y], difference);
  }

  /** The same for its top face. */
  nextFlowY(x: number, y: number): number {
    const index = y * this.width + x;
    const above = this.kindAt(x, y - 1);
    const below = this.kindAt(x, y);
    if (above < GasKind.space || below < GasKind.space) return 0;
    const difference =
      this.head(index - this.width, above, GasKind.fanDown) - this.head(index, below, GasKind.fanUp);
    return nextFlow(this.flowY[index], difference);
  }

  /** Keeps what fits under the ceiling, and books the rest as lost. */
  store(index: number, units: number): void {
    const kept = Math.min(units, CEILING_UNITS);
    this.air[index] = kept;
    this.airLost += units - kept;
  }

  /** How hard a tile presses on one face. A fan that blows at the face needs air to push with. */
  private head(index: number, kind: number, fanTowardFace: number): number {
    if (kind === GasKind.space) return 0;
    const units = this.air[index];
    return kind === fanTowardFace ? units + Math.min(units >> 1, FAN_HEAD_UNITS) : units;
  }
}
