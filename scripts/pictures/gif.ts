import { decode } from 'fast-png';
import gifenc from 'gifenc';

const UNCHANGED = 255;
/** Colours nearer than this, summed over red, green and blue, pass for the same. */
const TOLERANCE = 22;
const KEEP_FRAME = 1;

/** One palette serves all frames, and each frame holds only what has changed, which keeps the file small. */
export function encodeGif(pngs: Uint8Array[], frameMs: number): Uint8Array {
  const { width, height } = decode(pngs[0]);
  const frames = pngs.map(rgbaOf);
  const everyEighth = Buffer.concat(frames.filter((_, at) => at % 8 === 0));
  const palette: number[][] = gifenc.quantize(new Uint8Array(everyEighth), UNCHANGED);
  const gif = gifenc.GIFEncoder();
  const showing = new Int16Array(frames[0].length).fill(-TOLERANCE);
  for (const [at, rgba] of frames.entries()) {
    const indices: Uint8Array = gifenc.applyPalette(rgba, palette);
    for (let pixel = 0; pixel < indices.length; pixel++) {
      const colour = rgba.subarray(4 * pixel, 4 * pixel + 3);
      if (isNear(colour, showing, 4 * pixel)) {
        indices[pixel] = UNCHANGED;
        continue;
      }
      // Runs of one colour compress well.
      const before = palette[indices[pixel - 1]];
      if (before && isNear(colour, before, 0, TOLERANCE / 2)) indices[pixel] = indices[pixel - 1];
      showing.set(colour, 4 * pixel);
    }
    gif.writeFrame(indices, width, height, {
      palette: at === 0 ? [...palette, [0, 0, 0]] : undefined,
      delay: frameMs,
      transparent: at > 0,
      transparentIndex: UNCHANGED,
      dispose: KEEP_FRAME,
    });
  }
  gif.finish();
  return gif.bytes();
}

function isNear(colour: Uint8Array, others: ArrayLike<number>, at: number, tolerance = TOLERANCE) {
  return colour.reduce((sum, byte, channel) => sum + Math.abs(byte - others[at + channel]), 0) < tolerance;
}

function rgbaOf(png: Uint8Array) {
  const { width, height, channels, data } = decode(png);
  return new Uint8Array(4 * width * height).map((_, at) =>
    at % 4 === 3 ? 255 : data[(at >> 2) * channels + (at % 4)],
  );
}
