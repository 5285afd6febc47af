import { cloudNoise, seededRandom } from './noise.ts';
import { newPen, oval, placed, radial, TURN, type Pen } from './pen.ts';

export const NOISE_SIDE = 256;
const SOIL_PIXELS = 512;

/** Red and green are two broad clouds, blue is a fine one, and alpha is static. */
export function noisePattern(): Uint8Array {
  const clouds = [
    cloudNoise(NOISE_SIDE, 4, 6, 20),
    cloudNoise(NOISE_SIDE, 8, 5, 40),
    cloudNoise(NOISE_SIDE, 32, 3, 60),
  ];
  const random = seededRandom(1);
  const bytes = new Uint8ClampedArray(4 * NOISE_SIDE ** 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 255 * (i % 4 === 3 ? random() : clouds[i % 4][i >> 2]);
  return new Uint8Array(bytes.buffer);
}

/** A square of earth that wraps: clods lit from the top left, grit, and a few pebbles. */
export function paintSoilPattern(): HTMLCanvasElement {
  const pen = newPen(SOIL_PIXELS);
  const image = pen.createImageData(SOIL_PIXELS, SOIL_PIXELS);
  const heights = cloudNoise(SOIL_PIXELS, 16, 5, 80);
  const random = seededRandom(2);
  for (let i = 0; i < heights.length; i++) {
    const slope = heights[(i + SOIL_PIXELS + 1) % heights.length] - heights[i];
    const light = 0.86 + 0.28 * heights[i] + 2.6 * slope + random(-0.05, 0.05);
    image.data[4 * i] = 74 * light;
    image.data[4 * i + 1] = 51 * light;
    image.data[4 * i + 2] = 37 * light;
    image.data[4 * i + 3] = 255;
  }
  pen.putImageData(image, 0, 0);
  for (let pebble = 0; pebble < 420; pebble++) {
    const radius = 1 + 6 * random() ** 9 + random();
    const margin = 2 * radius;
    placed(pen, random(margin, SOIL_PIXELS - margin), random(margin, SOIL_PIXELS - margin), 0, radius, () =>
      paintPebble(pen, random(0, TURN), pebble % 3 === 0),
    );
  }
  return pen.canvas;
}

function paintPebble(pen: Pen, angle: number, grey: boolean): void {
  const colours = grey ? ['#93806c', '#54463a'] : ['#94704c', '#523722'];
  placed(pen, 0.3, 0.35, angle, 1, () => oval(pen, '#1a0f0880', 0, 0, 1.25, 0.95));
  pen.fillStyle = radial(pen, -0.4, -0.4, 1.5, ...colours);
  pen.beginPath();
  pen.ellipse(0, 0, 1.15, 0.85, angle, 0, TURN);
  pen.fill();
}
