/**
 * A seeded stream of random numbers (sfc32). Each system has its own, so that none disturbs another.
 * It deals only in whole numbers, since a fraction that a function returns is often allocated.
 */
export class Random {
  readonly state: Int32Array;

  constructor(seed: number, stream: number) {
    this.state = Int32Array.of(seed, seed / 2 ** 32, stream, 1);
    // Neighbouring seeds start out alike.
    for (let i = 0; i < 16; i++) this.bits();
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  }

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    return (((this.bits() >>> 0) / 2 ** 32) * limit) | 0;
  }

  /** A whole number from `least` to `most`, both included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.below(choices.length)];
  }
}
