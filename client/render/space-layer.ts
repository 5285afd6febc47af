import { spriteOf } from '../art/atlas.ts';
import { GLOW } from '../art/light-art.ts';
import { seededRandom } from '../art/noise.ts';
import { Cover } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import type { Scenery } from './scenery.ts';
import { SpriteBatch } from './sprite-batch.ts';
import type { Stage } from './stage.ts';
import { SHOWS_SPACE } from './surfaces.ts';

const STAR_COUNT = 320;
const STAR_COLOURS = [0xffffff, 0xcfdcff, 0xa9c1ff, 0xffe6c4];
/** These are in shares of the screen's longer side, from the middle of its bottom edge. */
const PLANET = { x: 0.3, y: 1.02, radius: 1.2 };
const PLANET_PARALLAX = 0.05;

const VERTEX = /* glsl */ `
  uniform vec2 uScreen;
  uniform vec2 uPlanet;
  varying vec2 vFromPlanet;
  void main() {
    vec2 screen = (cornerOf(aBounds, aCorner) - uView.xy) / uView.zw;
    vFromPlanet = ((screen - vec2(0.5, 1.0)) * uScreen - uPlanet) / ${PLANET.radius};
    gl_Position = clipOfScreen(screen);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D uNoise;
  uniform float uDaylight;
  varying vec2 vFromPlanet;
  void main() {
    float height = length(vFromPlanet) - 1.0;
    float onPlanet = ramp(0.0008, -0.0008, height);
    float depth = sqrt(max(0.0, -height));
    // The same sample is the nebula above the horizon and the globe below it.
    vec2 globe = vec2(vFromPlanet.x * (1.5 - 0.6 * depth) + uSeconds / 1200.0, depth * 2.1);
    vec4 noise = texture2D(uNoise, height < 0.0 ? globe : vFromPlanet * 0.9, -8.0);
    float sun = ramp(-0.25, 0.45, 0.9 * uDaylight - 0.3 - 0.35 * vFromPlanet.x - 0.55 * depth);

    vec3 sky = vec3(0.012, 0.016, 0.04) + vec3(0.1, 0.045, 0.2) * ramp(0.42, 1.0, noise.r)
      + vec3(0.0, 0.05, 0.09) * ramp(0.45, 1.0, noise.g);
    float land = ramp(0.56, 0.58, noise.r);
    vec3 ground = mix(vec3(0.03, 0.13, 0.3), mix(vec3(0.1, 0.22, 0.16), vec3(0.3, 0.27, 0.18), noise.b), land);
    ground = mix(ground, vec3(0.55, 0.64, 0.76), 0.85 * ramp(0.5, 0.85, 0.8 * noise.g + 0.25 * noise.b));
    vec3 cities = vec3(0.7, 0.45, 0.15) * land * ramp(0.6, 0.8, noise.b) * ramp(0.6, 1.0, noise.a) * (1.0 - sun);
    float rim = 1.0 / (1.0 + abs(height) * (height < 0.0 ? 22.0 : 75.0));
    vec3 air = vec3(0.2, 0.46, 0.9) * rim * rim * (0.25 + 0.75 * sun);
    gl_FragColor = vec4(mix(sky, ground * (0.16 + 0.74 * sun) + cities, onPlanet) + air, 1.0);
  }
`;

function scatterStars(): { x: number; y: number; nearness: number; colour: number }[] {
  const random = seededRandom(9);
  return Array.from({ length: STAR_COUNT }, (_, i) => ({
    x: random(),
    y: random(),
    nearness: random() ** 3,
    colour: STAR_COLOURS[i % STAR_COLOURS.length],
  }));
}

/** A nebula, the planet below, and stars that slide past as the camera moves: the nearer, the faster. */
export function spaceLayer(
  { gpu, atlas, view, world }: Stage,
  { structure, noise, sky }: Scenery,
): () => void {
  const backdrop = new QuadBatch(gpu, 'Space', {
    attributes: ['aBounds'],
    vertex: VERTEX,
    fragment: FRAGMENT,
    textures: { uNoise: noise },
  });
  const screen = (backdrop.uniforms.uScreen = new Float32Array(2));
  const planet = (backdrop.uniforms.uPlanet = new Float32Array(2));
  const cover = new Cover(structure, SHOWS_SPACE);
  const sprites = new SpriteBatch(gpu, atlas, 'add');
  const stars = scatterStars();
  const glow = spriteOf(GLOW);
  const { camera, mirror } = world;
  const followCamera = (): void => {
    const width = view.right - view.left;
    const height = view.bottom - view.top;
    const side = Math.max(width, height);
    const panX = (camera.x - mirror.width / 2) / Math.max(mirror.width, mirror.height);
    const panY = (camera.y - mirror.height / 2) / Math.max(mirror.width, mirror.height);
    screen[0] = width / side;
    screen[1] = height / side;
    planet[0] = PLANET.x - PLANET_PARALLAX * panX;
    planet[1] = PLANET.y - PLANET_PARALLAX * panY;

    sprites.clear();
    for (let i = 0; i < stars.length; i++) {
      const { x, y, nearness, colour } = stars[i];
      const across = (x + 1 - panX * (0.08 + 0.3 * nearness)) % 1;
      const down = (y + 1 - panY * (0.08 + 0.3 * nearness)) % 1;
      const fromPlanetX = across - screen[0] / 2 - planet[0];
      const fromPlanetY = down - screen[1] - planet[1];
      if (across > screen[0] || fromPlanetX ** 2 + fromPlanetY ** 2 < PLANET.radius ** 2) continue;
      const size = (2.6 + 3.2 * nearness) / view.pixelsPerTile;
      sprites.add(
        glow,
        view.left + across * side,
        view.top + down * side,
        size,
        size,
        0,
        colour,
        0.4 + 0.6 * nearness,
        1,
      );
    }
  };
  return () => {
    if (view.moved) followCamera();
    backdrop.uniforms.uDaylight = sky.daylight;
    cover.draw(backdrop, view);
    sprites.draw();
  };
}
