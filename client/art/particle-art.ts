import { ANT_FRAMES } from './ant-art.ts';
import { SIGN_ART } from './particle-signs.ts';
import { line, linear, oval, placed, radial, TURN, type Art, type Pen } from './pen.ts';

/** Spreads points evenly round a circle, however many there are. */
const GOLDEN_ANGLE = 2.39996;

function art(pixels: number, paint: Art['paint']): Art {
  return { pixels, paint };
}

function softSpot(pen: Pen, x: number, y: number, radius: number, opacity: number): void {
  const steps = [1, 0.8, 0.42, 0.13, 0].map((share) => `rgb(255 255 255 / ${share * opacity})`);
  oval(pen, radial(pen, x, y, radius, ...steps), x, y, radius);
}

function billows(pen: Pen, count: number, radius: number, opacity: number): void {
  for (let i = 0; i < count; i++) {
    const own = radius * (0.7 + 0.3 * Math.sin(i * 12.9));
    const out = (1 - own) * Math.sqrt((i + 0.5) / count);
    softSpot(pen, out * Math.cos(i * GOLDEN_ANGLE), out * Math.sin(i * GOLDEN_ANGLE), own, opacity);
  }
}

function around(pen: Pen, count: number, paint: () => void): void {
  for (let i = 0; i < count; i++) placed(pen, 0, 0, (TURN * i) / count, 1, paint);
}

function shape(pen: Pen, paint: string | CanvasGradient, path: string): void {
  pen.fillStyle = paint;
  pen.fill(new Path2D(path));
}

/** White and grey, since the table gives the colours. Those that streak point to the right. */
export const PARTICLE_ART = {
  ...SIGN_ART,

  raindrop: art(32, (pen) => oval(pen, linear(pen, 1, 0, '#fff0', '#fff8', '#fff'), 0, 0, 1, 0.6)),
  flake: art(48, (pen) => {
    // A little shade, so that it shows against the snow that has settled.
    around(pen, 6, () => line(pen, '#33456655', 0.36, 0, 0, 0.8, 0));
    softSpot(pen, 0, 0, 1, 0.75);
    around(pen, 6, () => {
      line(pen, '#fff', 0.16, 0, 0, 0.84, 0);
      line(pen, '#fff', 0.11, 0.7, -0.22, 0.48, 0, 0.7, 0.22);
    });
  }),
  cloud: art(128, (pen) => billows(pen, 22, 0.58, 0.32)),
  puff: art(96, (pen) => billows(pen, 13, 0.66, 0.5)),
  shock: art(128, (pen) => {
    const inside = ['#fff0', '#fff0', '#ffffff08', '#fff1', '#fff2', '#fff4'];
    oval(pen, radial(pen, 0, 0, 1, ...inside, '#fffd', '#fff0'), 0, 0, 1);
  }),
  wisp: art(32, (pen) => oval(pen, linear(pen, 1, 0, '#fff0', '#fff5', '#fffe', '#fff0'), 0, 0, 1, 0.4)),
  mote: art(32, (pen) => oval(pen, radial(pen, 0.3, 0, 1.3, '#fff', '#fffd', '#fff0'), 0, 0, 1, 0.8)),
  castaway: ANT_FRAMES[2],

  chip: art(32, (pen) => {
    shape(pen, '#777', 'M-.9 -.3 L-.1 -.9 L.85 -.4 L.7 .6 L-.4 .85Z');
    shape(pen, '#fff', 'M-.9 -.3 L-.1 -.9 L.85 -.4 L.2 .2Z');
    shape(pen, '#bbb', 'M-.9 -.3 L.2 .2 L-.4 .85Z');
  }),
  shard: art(32, (pen) => shape(pen, linear(pen, 0.8, 0.5, '#fff', '#fff7'), 'M-.95 -.1 L.9 -.55 L.35 .6Z')),
  scuff: art(32, (pen) => {
    softSpot(pen, 0, 0, 1, 0.7);
    around(pen, 3, () => oval(pen, '#fff', 0.5, 0.1, 0.17));
  }),
  ripple: art(64, (pen) => {
    oval(
      pen,
      radial(pen, 0, 0, 1, '#fff0', '#fff0', '#fff0', '#fff5', '#fff0', '#fff1', '#fff', '#fff0'),
      0,
      0,
      1,
    );
  }),
  droplet: art(24, (pen) => oval(pen, radial(pen, -0.25, -0.25, 1.1, '#fff', '#ddde', '#bbbc'), 0, 0, 0.85)),

  leaf: art(48, (pen) => {
    shape(pen, '#fff', 'M-.7 0 C-.45 -.7 .4 -.6 .97 0 L-.7 0Z');
    shape(pen, '#c2c2c2', 'M-.7 0 C-.45 .7 .4 .6 .97 0 L-.7 0Z');
    line(pen, '#808080', 0.08, -0.95, 0.1, -0.7, 0, 0.7, 0);
    for (const x of [-0.4, 0]) line(pen, '#9a9a9a', 0.05, x + 0.3, -0.3, x, 0, x + 0.3, 0.3);
  }),
  pollen: art(32, (pen) => {
    softSpot(pen, 0, 0, 1, 0.6);
    around(pen, 7, () => line(pen, '#fffb', 0.1, 0, 0, 0.68, 0));
    oval(pen, '#fff', 0, 0, 0.36);
  }),
  firefly: art(64, (pen) => {
    softSpot(pen, 0, 0, 1, 0.45);
    softSpot(pen, 0, 0, 0.45, 1);
    oval(pen, '#fff', 0, 0, 0.16);
  }),
} satisfies Record<string, Art>;

export function particleArt(name: string): Art {
  const found = (PARTICLE_ART as Record<string, Art | undefined>)[name];
  if (!found) throw new RangeError(`There is no particle picture named ${name}.`);
  return found;
}
