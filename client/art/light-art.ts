import { line, oval, radial, type Art } from './pen.ts';

/** A white pool of light that falls off smoothly. */
export const GLOW: Art = {
  pixels: 112,
  paint: (pen) => oval(pen, radial(pen, 0, 0, 1, '#fff', '#fffc', '#fff6', '#fff2', '#fff0'), 0, 0, 1),
};

/** It points to the right. */
export const ARROW: Art = {
  pixels: 48,
  paint(pen) {
    for (const [colour, width] of [['#0007', 0.36] as const, ['#fff', 0.2] as const]) {
      line(pen, colour, width, -0.75, 0, 0.7, 0);
      line(pen, colour, width, 0.25, -0.42, 0.75, 0, 0.25, 0.42);
    }
  },
};
