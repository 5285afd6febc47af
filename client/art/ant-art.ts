import { line, oval, placed, radial, TURN, type Art, type Pen } from './pen.ts';

export const WALK_FRAMES = 8;
const PIXELS = 176;
const OUTLINE = '#1c0a05';

/** Where each leg of one side joins the body, bends and ends, in mid-stride. The ant faces right. */
const LEGS = [
  { hip: 0.16, knee: [0.3, 0.27], foot: [0.52, 0.43] },
  { hip: 0.06, knee: [0.07, 0.33], foot: [-0.03, 0.62] },
  { hip: -0.04, knee: [-0.22, 0.32], foot: [-0.58, 0.56] },
];

const LOADS = [undefined, ['#ffd9df', '#ff5d7a', '#a81238'], ['#fff6dc', '#d8c08a', '#8a7040']];

function limb(pen: Pen, width: number, ...points: number[]): void {
  line(pen, OUTLINE, width + 0.03, ...points);
  line(pen, '#c4692f', width, ...points);
}

function paintLimbs(pen: Pen, phase: number, spread: number): void {
  for (const side of [-1, 1]) {
    LEGS.forEach(({ hip, knee, foot }, leg) => {
      // Insects walk on two tripods in turn: the middle leg of one side with the outer legs of the other.
      const swing = 0.15 * Math.sin(phase) * side * (leg === 1 ? -1 : 1);
      const out = side * spread;
      limb(pen, 0.034, hip, 0, knee[0] + swing / 2, knee[1] * out, foot[0] * spread + swing, foot[1] * out);
    });
    const feel = 0.05 * Math.cos(phase + side);
    limb(pen, 0.018, 0.5, side * 0.06, 0.6, side * 0.27, 0.6 + 0.28 * spread, side * (0.25 + feel));
  }
}

function segment(pen: Pen, x: number, length: number, width: number, colours: string[]): void {
  oval(pen, OUTLINE, x, 0, length + 0.022, width + 0.022);
  placed(pen, x, 0, 0, 1, () => {
    pen.scale(length, width);
    oval(pen, radial(pen, 0.15, -0.2, 1.15, ...colours), 0, 0, 1);
    oval(pen, '#fff3dc99', 0.15, -0.35, 0.36, 0.15);
  });
}

function paintAnt(pen: Pen, phase: number, spread: number, load?: string[]): void {
  oval(pen, radial(pen, -0.15, 0, 0.75, '#0007', '#0004', '#0000'), -0.15, 0, 0.75, 0.36);
  paintLimbs(pen, phase, spread);
  limb(pen, 0.07, -0.25, 0, 0.35, 0);
  placed(pen, 0, 0, 0.05 * Math.sin(phase), 1, () => {
    segment(pen, -0.47, 0.3, 0.215, ['#f59a4a', '#b8481a', '#56190a']);
    for (const x of [-0.62, -0.5]) line(pen, '#3a100655', 0.022, x + 0.04, -0.17, x, 0, x + 0.04, 0.17);
  });
  segment(pen, 0.06, 0.185, 0.105, ['#ffb866', '#d96a26', '#7a2a0e']);
  for (const side of [-1, 1]) limb(pen, 0.026, 0.54, side * 0.08, 0.65, side * 0.07, 0.68, side * 0.025);
  segment(pen, 0.42, 0.165, 0.15, ['#ffb866', '#d96a26', '#7a2a0e']);
  for (const side of [-1, 1]) oval(pen, '#120603', 0.47, side * 0.105, 0.045, 0.034);
  if (!load) return;
  oval(pen, OUTLINE, 0.76, 0, 0.215);
  oval(pen, radial(pen, 0.72, -0.06, 0.26, ...load), 0.76, 0, 0.195);
}

/** The walk with no load, with food and with poor food; then an ant with its legs drawn in. */
export const ANT_FRAMES: Art[] = [
  ...LOADS.flatMap((load) =>
    Array.from({ length: WALK_FRAMES }, (_, frame) => ({
      pixels: PIXELS,
      paint: (pen: Pen) => paintAnt(pen, (TURN * frame) / WALK_FRAMES, 1, load),
    })),
  ),
  { pixels: PIXELS, paint: (pen) => paintAnt(pen, 0, 0.55) },
];
