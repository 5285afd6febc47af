import { addToChecksum, EMPTY_CHECKSUM } from './checksum.ts';

export const ANT_UNITS_PER_TILE = 16;
export const ANT_ID_BITS = 18;
export const ANT_ID_COUNT = 1 << ANT_ID_BITS;

/** One chunk's ants as a client knows them. The server keeps a copy too, and takes its deltas against that. */
export class AntList {
  count = 0;
  ids = new Int32Array(0);
  /** From the map's corner, in `ANT_UNITS_PER_TILE`. */
  x = new Int16Array(0);
  y = new Int16Array(0);
  /** `AntLook` bits. */
  looks = new Uint8Array(0);
  /** The last step that each took, from which the next is predicted. */
  steps = new Uint8Array(0);

  /** The chunk's corner, in tiles. */
  constructor(
    readonly left: number,
    readonly top: number,
  ) {}

  /** Also serves to compact the list in place: set `count` to 0, and push back those that stay. */
  push(id: number, x: number, y: number, look: number, step = 0): void {
    if (this.count === this.ids.length) this.grow();
    const at = this.count++;
    this.ids[at] = id;
    this.x[at] = x;
    this.y[at] = y;
    this.looks[at] = look;
    this.steps[at] = step;
  }

  checksum(): number {
    let checksum = EMPTY_CHECKSUM;
    for (let i = 0; i < this.count; i++) {
      checksum = addToChecksum(checksum, this.ids[i] | (this.looks[i] << ANT_ID_BITS));
      checksum = addToChecksum(checksum, this.x[i] ^ (this.y[i] << 16));
    }
    return checksum;
  }

  private grow(): void {
    const capacity = Math.max(64, this.count * 2);
    const { ids, x, y, looks, steps } = this;
    (this.ids = new Int32Array(capacity)).set(ids);
    (this.x = new Int16Array(capacity)).set(x);
    (this.y = new Int16Array(capacity)).set(y);
    (this.looks = new Uint8Array(capacity)).set(looks);
    (this.steps = new Uint8Array(capacity)).set(steps);
  }
}
