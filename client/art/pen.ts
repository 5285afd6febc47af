/** While art is painted, its square runs from -1 to 1 both ways, with y down. */
export type Pen = CanvasRenderingContext2D;
export type Paint = string | CanvasGradient;

export interface Art {
  /** The side of its square in the atlas. */
  pixels: number;
  paint: (pen: Pen) => void;
}

export const TURN = 2 * Math.PI;

export function newPen(width: number, height = width): Pen {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // Painted once and then read, which is quickest away from the GPU.
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

export function paintAt(pen: Pen, { pixels, paint }: Art, left: number, top: number): void {
  pen.save();
  pen.setTransform(pixels / 2, 0, 0, pixels / 2, left + pixels / 2, top + pixels / 2);
  pen.beginPath();
  pen.rect(-1, -1, 2, 2);
  pen.clip();
  pen.beginPath();
  pen.lineCap = pen.lineJoin = 'round';
  paint(pen);
  pen.restore();
}

/** Paints with the origin moved, turned and scaled. */
export function placed(
  pen: Pen,
  x: number,
  y: number,
  angle: number,
  scale: number,
  paint: () => void,
): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  paint();
  pen.restore();
}

export function oval(pen: Pen, paint: Paint, x: number, y: number, radiusX: number, radiusY = radiusX): void {
  pen.fillStyle = paint;
  pen.beginPath();
  pen.ellipse(x, y, radiusX, radiusY, 0, 0, TURN);
  pen.fill();
}

/** A box about its middle. */
export function box(
  pen: Pen,
  paint: Paint,
  x: number,
  y: number,
  halfWidth: number,
  halfHeight: number,
  corner = 0,
): void {
  pen.fillStyle = paint;
  pen.beginPath();
  pen.roundRect(x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight, corner);
  pen.fill();
}

/** Through points given as x, y, x, y… */
export function line(pen: Pen, paint: Paint, width: number, ...points: number[]): void {
  pen.strokeStyle = paint;
  pen.lineWidth = width;
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  pen.stroke();
}

function spread(gradient: CanvasGradient, colours: string[]): CanvasGradient {
  colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
  return gradient;
}

/** Evenly spaced colours, from the middle outward. */
export function radial(pen: Pen, x: number, y: number, radius: number, ...colours: string[]): CanvasGradient {
  return spread(pen.createRadialGradient(x, y, 0, x, y, radius), colours);
}

/** Evenly spaced colours, from `-reach` to `reach` about the origin. */
export function linear(pen: Pen, reachX: number, reachY: number, ...colours: string[]): CanvasGradient {
  return spread(pen.createLinearGradient(-reachX, -reachY, reachX, reachY), colours);
}
