export const NO_ANT = -1;
export const OWN_COLOUR = -1;

/** Where something is emitted, and how hard. One is filled in again for each use. */
export class Source {
  x = 0;
  y = 0;
  /** A unit vector, for velocities that are aimed. */
  aimX = 1;
  aimY = 0;
  /** These multiply an aimed speed, the number of particles, and their size. */
  force = 1;
  amount = 1;
  scale = 1;
  /** 0xRRGGBB, in place of the part's own colours. */
  colour = OWN_COLOUR;
  /** The ant that the emitter rides on. */
  ant = NO_ANT;

  reset(): this {
    return this.copy(UNTOUCHED);
  }

  // Field by field, since `Object.assign` boxes every fraction.
  copy(other: Source): this {
    this.x = other.x;
    this.y = other.y;
    this.aimX = other.aimX;
    this.aimY = other.aimY;
    this.force = other.force;
    this.amount = other.amount;
    this.scale = other.scale;
    this.colour = other.colour;
    this.ant = other.ant;
    return this;
  }

  /** Aims along a vector, and returns its length. With none, the aim stays. */
  aim(x: number, y: number): number {
    const length = Math.sqrt(x * x + y * y);
    if (length > 0) {
      this.aimX = x / length;
      this.aimY = y / length;
    }
    return length;
  }
}

const UNTOUCHED = new Source();
