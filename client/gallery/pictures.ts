import { newPen, paintAt, type Art } from '../art/pen.ts';

const pictures = new Map<Art, Map<number, HTMLCanvasElement>>();

/** The art on a canvas of its own, multiplied by 0xRRGGBB. */
export function pictureOf(art: Art, colour = 0xffffff): HTMLCanvasElement {
  const byColour = pictures.get(art) ?? new Map<number, HTMLCanvasElement>();
  pictures.set(art, byColour);
  const picture = byColour.get(colour) ?? tinted(art, colour);
  byColour.set(colour, picture);
  return picture;
}

function tinted(art: Art, colour: number): HTMLCanvasElement {
  const pen = newPen(art.pixels);
  paintAt(pen, art, 0, 0);
  const image = pen.getImageData(0, 0, art.pixels, art.pixels);
  const factors = [colour >> 16, (colour >> 8) & 0xff, colour & 0xff, 0xff];
  image.data.set(image.data.map((byte, at) => (byte * factors[at % 4]) / 0xff));
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}
