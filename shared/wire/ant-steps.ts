/**
 * The moves that an ant can make between two frames in one short code, in `ANT_UNITS_PER_TILE`.
 * Most lie on the ring that it reaches at walking pace.
 */
const RINGS = [
  { radius: 0, steps: 1 },
  { radius: 4.8, steps: 8 },
  { radius: 9.4, steps: 16 },
  { radius: 12.8, steps: 28 },
  { radius: 15.8, steps: 8 },
];

/** A step may miss the ant by this much, a fifth of a tile. The next one makes up for it. */
export const STEP_TOLERANCE_UNITS = 3.2;

const STEPS = RINGS.flatMap(({ radius, steps }) =>
  Array.from({ length: steps }, (_, i) => {
    const angle = (2 * Math.PI * i) / steps;
    const toNeighbours = [0, ((i + 1) % steps) - i, ((i + steps - 1) % steps) - i];
    return {
      dx: Math.round(radius * Math.cos(angle)),
      dy: Math.round(radius * Math.sin(angle)),
      toNeighbours,
    };
  }),
);

export const STEP_X = Int8Array.from(STEPS, ({ dx }) => dx);
export const STEP_Y = Int8Array.from(STEPS, ({ dy }) => dy);

/** After each step, the likeliest next ones: itself, and its neighbours on its ring. */
export const GUESSES = 3;
export const GUESSED_STEPS = Uint8Array.from(
  STEPS.flatMap(({ toNeighbours }, step) => toNeighbours.map((offset) => step + offset)),
);

export const NO_STEP = -1;

const REACH = 20;
const SIDE = 2 * REACH + 1;

const NEAREST_STEP = Int8Array.from({ length: SIDE * SIDE }, (_, cell) => {
  const [x, y] = [(cell % SIDE) - REACH, Math.floor(cell / SIDE) - REACH];
  const misses = STEPS.map(({ dx, dy }) => Math.hypot(x - dx, y - dy));
  const least = Math.min(...misses);
  return least <= STEP_TOLERANCE_UNITS ? misses.indexOf(least) : NO_STEP;
});

export function nearestStep(dx: number, dy: number): number {
  if (Math.abs(dx) > REACH || Math.abs(dy) > REACH) return NO_STEP;
  return NEAREST_STEP[(dy + REACH) * SIDE + dx + REACH];
}
