import { glslColour, TRAIL_COLOURS } from '../art/palettes.ts';
import { TrailGlow, type TrailField } from '../model/trail-glow.ts';
import { FADING_GLSL, FadingTexture } from './fading-texture.ts';
import { QuadBatch } from './gpu.ts';
import type { Scenery } from './scenery.ts';
import type { Stage } from './stage.ts';
import { OVER_THE_MAP } from './view.ts';

/** From this many pixels a cell, plain smoothing shows creases. */
const CURVED_FROM_PIXELS = { low: Infinity, medium: 20, high: 10 };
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
    vec2 band = (0.3 * glow + 0.55 * smoothstep(0.22, 0.85, glow)) * uOpacity;
    // Both trails share most routes. Added they would be white, so amber lies over cyan.
    band.y *= 0.72 * (1.0 - ramp(0.05, 0.5, band.x));
    vec3 colour = ${glslColour(TRAIL_COLOURS.food)} * band.x + ${glslColour(TRAIL_COLOURS.home)} * band.y;
    gl_FragColor = vec4(0.85 * colour, 0.45 * band.x + 0.9 * band.y);
  }
`;

/** Returns what draws one field's trails, at an opacity. */
function trailsOf({ gpu, view, world, preferences }: Stage, field: TrailField): (opacity: number) => void {
  const glow = new TrailGlow(world.mirror, field);
  const cells = new FadingTexture(gpu, field, (chunk, bytes) => {
    glow.paint('food', chunk, bytes, 0);
    glow.paint('home', chunk, bytes, 1);
  });
  const opacities = new Float32Array(2);
  const [plain, curved] = [PLAIN_SAMPLE, CURVED_SAMPLE].map((sample, i) => {
    const shader = { vertex: OVER_THE_MAP, fragment: fragmentOf(sample), textures: { uGlow: cells.texture } };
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
    cells.refresh(view);
    const isClose =
      view.pixelsPerTile * field.cellTiles >= CURVED_FROM_PIXELS[preferences.activeQuality.value];
    const quad = isClose ? curved : plain;
    quad.uniforms.uFade = cells.fade;
    quad.draw();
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
