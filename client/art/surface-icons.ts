// The picture draws these with shaders, so their painters serve only as icons.
import { seededRandom } from './noise.ts';
import { box, line, linear, oval, radial, type Pen } from './pen.ts';

export function paintStars(pen: Pen): void {
  const random = seededRandom(11);
  box(pen, radial(pen, -0.4, -0.4, 1.8, '#1b2350', '#05060f'), 0, 0, 1, 1, 0.25);
  for (let i = 0; i < 14; i++) oval(pen, '#dfe8ff', random(-0.8, 0.8), random(-0.8, 0.8), random(0.02, 0.06));
}

export function paintSoil(pen: Pen): void {
  const random = seededRandom(13);
  box(pen, linear(pen, 1, 1, '#6b4a31', '#4a3222'), 0, 0, 1, 1, 0.25);
  for (let i = 0; i < 40; i++) {
    oval(
      pen,
      i % 2 ? '#a07c5699' : '#26170d88',
      random(-0.85, 0.85),
      random(-0.85, 0.85),
      random(0.03, 0.09),
    );
  }
}

export function paintWall(pen: Pen): void {
  box(pen, linear(pen, 1, 1, '#e6eef8', '#93a2b8', '#3c475c'), 0, 0, 0.92, 0.92, 0.35);
  box(pen, linear(pen, 1, 1, '#8b9ab0', '#73829a'), 0, 0, 0.64, 0.64, 0.15);
}

export function paintWater(pen: Pen): void {
  box(pen, radial(pen, 0, 0, 1.3, '#14608f', '#1f86b0', '#5cc4d4'), 0, 0, 0.95, 0.95, 0.5);
  for (const y of [-0.4, 0.05, 0.5]) {
    line(pen, '#dff8ffaa', 0.08, -0.5, y, -0.25, y - 0.12, 0, y, 0.25, y - 0.12, 0.5, y);
  }
}
