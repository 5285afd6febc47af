export interface Distribution {
  readonly centre: number;
  readonly spread: number;
  readonly isNormal: boolean;
}

export function exactly(value: number): Distribution {
  return { centre: value, spread: 0, isNormal: false };
}

/** Uniform. */
export function between(least: number, most: number): Distribution {
  return { centre: (least + most) / 2, spread: (most - least) / 2, isNormal: false };
}

/** Bell-shaped, and never more than three deviations out. */
export function around(mean: number, deviation: number): Distribution {
  return { centre: mean, spread: deviation, isNormal: true };
}

/** Xorshift. It is seeded so that tests and recorded pictures repeat. */
export class Random {
  // A typed array holds all 32 bits without boxing them.
  private readonly state = Int32Array.of(0x2545f491);

  /** From 0 up to 1. */
  next(): number {
    let bits = this.state[0];
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    this.state[0] = bits ^= bits << 5;
    return (bits >>> 8) / 0x1000000;
  }

  /** From -1 up to 1. */
  signed(): number {
    return this.next() * 2 - 1;
  }

  /** Writes the draw in place, since a fraction returned from a call is a heap object. */
  draw({ centre, spread, isNormal }: Distribution, into: Float32Array, at: number): void {
    let sum = 0;
    // The sum of three uniform draws has a deviation of exactly 1.
    for (let draws = isNormal ? 3 : 1; draws > 0; draws--) sum += this.signed();
    into[at] = centre + spread * sum;
  }
}
