/** A number from 0 up to 1 that depends only on two whole numbers. */
export function hashOf(x: number, y: number): number {
  let bits = Math.imul(x, 0x9e3779b1) ^ Math.imul(y + 0x7f4a7c15, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return (bits >>> 8) / 2 ** 24;
}

/** The same run of numbers at every start, so that the art is the same for everybody. */
export function seededRandom(seed: number): (least?: number, most?: number) => number {
  let draws = 0;
  return (least = 0, most = 1) => least + (most - least) * hashOf(seed, draws++);
}

/** Cloudy values about 0.5 on a square that wraps. The coarsest features are `side / cells` across. */
export function cloudNoise(side: number, cells: number, octaves: number, seed: number): Float32Array {
  const values = new Float32Array(side * side).fill(0.5);
  for (let octave = 0; octave < octaves; octave++) {
    addOctave(values, side, cells << octave, 0.55 * 0.58 ** octave, seed + octave);
  }
  return values;
}

function addOctave(values: Float32Array, side: number, cells: number, weight: number, seed: number): void {
  const knots = new Float32Array(cells * cells).map((_, i) => (hashOf(seed, i) - 0.5) * weight);
  const step = side / cells;
  const eased = new Float32Array(step).map((_, i) => (i / step) ** 2 * (3 - (2 * i) / step));
  for (let y = 0, at = 0; y < side; y++) {
    const above = Math.floor(y / step) * cells;
    const below = (above + cells) % knots.length;
    const down = eased[y % step];
    let left = knots[above] + (knots[below] - knots[above]) * down;
    for (let cell = 1; cell <= cells; cell++) {
      const next = cell % cells;
      const right = knots[above + next] + (knots[below + next] - knots[above + next]) * down;
      for (let x = 0; x < step; x++) values[at++] += left + (right - left) * eased[x];
      left = right;
    }
  }
}
