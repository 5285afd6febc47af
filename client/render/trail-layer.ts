import { glslColour, TRAIL_COLOURS } from '../art/palettes.ts';
import { TrailGlow, type TrailField } from '../model/trail-glow.ts';
import { FADING_GLSL, FadingTexture } from './fading-texture.ts';
import { ON_THE_MAP } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import type { Scenery } from './scenery.ts';
import type { Stage } from './stage.ts';

/** From this many pixels a cell, plain smoothing shows creases. */
const CURVED_FROM_PIXELS = { low: 36, medium: 20, high: 10 };
/** Trails would muddle the overlay's colours. */
const OPACITY_UNDER_OVERLAY = 0.35;

const PLAIN_SAMPLE = /* glsl */ `vec4 glowAt(vec2 cell) { return texture2D(uGlow, cell / uCells); }`;

/** A cubic B-spline through sixteen cells, from four smoothed samples. */
const CURVED_SAMPLE = /* glsl */ `
  vec4 glowAt(vec2 cell) {
    vec2 middle = floor(cell - 0.5) + 0.5;
    vec2 t = cell - middle;
    vec2 last = t * t * t / 6.0;
    vec2 second = 3.0 * last - t * t + 2.0 / 3.0;
    vec2 far = (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0;
    vec4 at = vec4(middle - 1.0 + second / (1.0 - far), middle + 1.0 + last / far) / uCells.xyxy;
    vec4 above = mix(texture2D(uGlow, at.xy), texture2D(uGlow, at.zy), far.x);
    return mix(above, mix(texture2D(uGlow, at.xw), texture2D(uGlow, at.zw), far.x), far.y);
  }
`;

const fragmentOf = (sample: string): string => /* glsl */ `
  ${FADING_GLSL}
  uniform sampler2D uGlow;
  uniform vec2 uCells;
  uniform float uCellTiles;
  uniform vec2 uOpacity;
  varying vec2 vPlace;
  ${sample}
  void main() {
    vec2 glow = faded(glowAt(vPlace / uCellTiles));
    vec2 band = max(glow - 0.03, 0.0) * uOpacity;
    // Both trails share most routes. Added they would be white all along, so the stronger sets the hue.
    vec2 pull = band * band * band;
    pull = pull * pull + 1e-12;
    vec3 hue = mix(${glslColour(TRAIL_COLOURS.food)}, ${glslColour(TRAIL_COLOURS.home)}, pull.y / (pull.x + pull.y));
    float light = max(band.x, band.y);
    float body = 0.45 * light + 0.5 * smoothstep(0.08, 0.6, light);
    gl_FragColor = vec4(hue * body + 0.5 * light * light * light, 0.85 * body);
  }
`;

/** Returns what draws one field's trails, at an opacity. */
function trailsOf({ gpu, view, world, preferences }: Stage, field: TrailField): (opacity: number) => void {
  const glow = new TrailGlow(world.mirror, field);
  const fading = new FadingTexture(gpu, field, (chunk, bytes) => {
    glow.paint('food', chunk, bytes, 0);
    glow.paint('home', chunk, bytes, 1);
  });
  const opacities = new Float32Array(2);
  const [plain, curved] = [PLAIN_SAMPLE, CURVED_SAMPLE].map((sample, i) => {
    const shader = { ...ON_THE_MAP, fragment: fragmentOf(sample), textures: { uGlow: fading.cells.texture } };
    const quad = new QuadBatch(gpu, `Trails-${i}`, shader);
    Object.assign(quad.uniforms, {
      uCells: [field.width, field.height],
      uCellTiles: field.cellTiles,
      uOpacity: opacities,
    });
    return quad;
  });
  return (opacity) => {
    opacities[0] = preferences.foodTrail.value ? opacity : 0;
    opacities[1] = preferences.homeTrail.value ? opacity : 0;
    if (opacities[0] + opacities[1] === 0) return;

    const isClose =
      view.pixelsPerTile * field.cellTiles >= CURVED_FROM_PIXELS[preferences.activeQuality.value];
    fading.draw(isClose ? curved : plain, view);
  };
}

export function trailLayer(stage: Stage, scenery: Scenery): () => void {
  const drawFine = trailsOf(stage, stage.world.mirror.ground);
  const drawCoarse = trailsOf(stage, stage.world.mirror.overview);
  return () => {
    const opacity = stage.preferences.pressure.value ? OPACITY_UNDER_OVERLAY : 1;
    drawFine(opacity * (1 - scenery.coarseness));
    drawCoarse(opacity * scenery.coarseness);
  };
}
