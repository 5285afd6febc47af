import { line, linear, oval, placed, radial, type Art, type Pen } from './pen.ts';

const PIXELS = 80;
/** A dark edge keeps a sign legible on any ground. */
const EDGE = '#241a22';
const EDGE_WIDTH = 0.2;

/** `width` thickens the path, so that a line can be a sign too. */
function sign(path: string, { width = 0, filled = true }, finish?: (pen: Pen) => void): Art {
  const paint = (pen: Pen): void => {
    const outline = new Path2D(path);
    pen.strokeStyle = EDGE;
    pen.lineWidth = width + EDGE_WIDTH;
    pen.stroke(outline);
    pen.strokeStyle = pen.fillStyle = linear(pen, 0.2, 0.9, '#fff', '#f4f4f4', '#c4c4c4');
    pen.lineWidth = width;
    if (width > 0) pen.stroke(outline);
    if (filled) pen.fill(outline);
    finish?.(pen);
  };
  return { pixels: PIXELS, paint };
}

/** What ants feel. */
export const SIGN_ART = {
  heart: sign('M0 .8 C-1.35 -.15 -.6 -1.15 0 -.38 C.6 -1.15 1.35 -.15 0 .8Z', {}, (pen) =>
    line(pen, '#fff', 0.13, -0.52, -0.2, -0.42, -0.4),
  ),
  zed: sign('M-.5 -.58 H.5 L-.5 .58 H.5', { width: 0.3, filled: false }),
  bead: sign('M0 -.85 C.25 -.35 .55 -.05 .55 .3 A.55 .55 0 0 1 -.55 .3 C-.55 -.05 -.25 -.35 0 -.85Z', {}),
  exclamation: sign('M-.14 -.74 H.14 L.03 .16 H-.03Z M.07 .66 A.07 .07 0 1 1 .07 .659Z', { width: 0.22 }),
  question: sign('M-.36 -.42 C-.36 -.88 .42 -.86 .38 -.38 C.35 -.12 0 -.14 0 .2 M0 .7 V.71', {
    width: 0.27,
    filled: false,
  }),
  star: {
    pixels: PIXELS,
    paint(pen) {
      oval(pen, radial(pen, 0, 0, 0.7, '#fff9', '#fff3', '#fff0'), 0, 0, 0.7);
      const points = new Path2D('M0 -1 Q.08 -.08 1 0 Q.08 .08 0 1 Q-.08 .08 -1 0 Q-.08 -.08 0 -1Z');
      pen.fillStyle = '#fff';
      pen.fill(points);
      placed(pen, 0, 0, Math.PI / 4, 0.45, () => pen.fill(points));
    },
  },
} satisfies Record<string, Art>;
