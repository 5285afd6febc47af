import { spriteOf } from '../art/atlas.ts';
import { ARROW } from '../art/light-art.ts';
import { glslColour, PRESSURE_PALETTES } from '../art/palettes.ts';
import { AIR_GLSL } from './air.ts';
import { Cover, ON_THE_MAP } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import type { Scenery } from './scenery.ts';
import { SpriteBatch } from './sprite-batch.ts';
import type { Stage } from './stage.ts';
import { HAS_SOIL } from './surfaces.ts';

const LEAST_ARROW_GAP_PIXELS = 20;
/** In atm a substep. */
const FAINTEST_WIND = 0.002;
const FULL_ARROW_WIND = 0.15;

function fragmentOf(palette: readonly number[]): string {
  const blends = palette.map(
    (colour, i) => `colour = mix(colour, ${glslColour(colour)}, clamp(stop + 1.0 - ${i}.0, 0.0, 1.0));`,
  );
  return /* glsl */ `
    ${AIR_GLSL}
    uniform sampler2D uStructure;
    varying vec2 vPlace;
    void main() {
      vec4 air = texture2D(uAir, vPlace / uMap);
      float stop = air.r * ${palette.length - 1}.0;
      vec3 colour = vec3(0.0);
      ${blends.join('\n')}
      // It hides more than it adds, so that it reads the same over snow as over soil.
      gl_FragColor = vec4(0.62 * colour, 0.78) * ramp(0.4, 0.6, min(air.g, texture2D(uStructure, vPlace / uMap).r));
    }
  `;
}

/** Colours the ground by its pressure. Its shaders are not even compiled until it is first switched on. */
export function pressureLayer({ gpu, view, preferences }: Stage, { air, structure }: Scenery): () => void {
  const [standard, colourBlind] = Object.entries(PRESSURE_PALETTES).map(
    ([name, palette]) =>
      new QuadBatch(gpu, `Pressure-${name}`, {
        ...ON_THE_MAP,
        fragment: fragmentOf(palette),
        textures: { uAir: air.texture, uStructure: structure.texture },
      }),
  );
  const cover = new Cover(structure, HAS_SOIL);
  return () => {
    if (preferences.pressure.value) cover.draw(preferences.colourBlind.value ? colourBlind : standard, view);
  };
}

/** An arrow in each square of a grid that has wind, standing for the strongest wind in that square. */
export function flowLayer({ gpu, atlas, view, world: { mirror }, preferences }: Stage): () => void {
  const batch = new SpriteBatch(gpu, atlas, 'normal');
  const arrow = spriteOf(ARROW);

  const addArrow = (left: number, top: number, gap: number): void => {
    let windX = 0;
    let windY = 0;
    const step = Math.max(mirror.air.cellTiles, gap / 4);
    for (let y = top; y < top + gap; y += step) {
      for (let x = left; x < left + gap; x += step) {
        const hereX = mirror.windXAt(x, y);
        const hereY = mirror.windYAt(x, y);
        if (hereX * hereX + hereY * hereY <= windX * windX + windY * windY) continue;
        windX = hereX;
        windY = hereY;
      }
    }
    const wind = Math.sqrt(windX * windX + windY * windY);
    if (wind < FAINTEST_WIND) return;
    const strength = Math.sqrt(Math.min(1, wind / FULL_ARROW_WIND));
    const size = Math.min(gap, (2 * LEAST_ARROW_GAP_PIXELS) / view.pixelsPerTile) * (0.5 + 0.5 * strength);
    batch.add(
      arrow,
      left + gap / 2,
      top + gap / 2,
      size,
      size,
      Math.atan2(windY, windX),
      0xffffff,
      0.5 + 0.5 * strength,
      1,
    );
  };

  const addArrows = (): void => {
    const gap = 2 ** Math.max(0, Math.ceil(Math.log2(LEAST_ARROW_GAP_PIXELS / view.pixelsPerTile)));
    const right = Math.min(view.right, mirror.width);
    const bottom = Math.min(view.bottom, mirror.height);
    batch.clear();
    for (let y = Math.max(0, Math.floor(view.top / gap) * gap); y < bottom; y += gap) {
      for (let x = Math.max(0, Math.floor(view.left / gap) * gap); x < right; x += gap) addArrow(x, y, gap);
    }
  };

  let revision = -1;
  return () => {
    if (view.moved) revision = -1;
    if (!preferences.pressure.value) return;
    if (revision !== mirror.gas.revision + mirror.overview.revision) addArrows();
    revision = mirror.gas.revision + mirror.overview.revision;
    batch.draw();
  };
}
