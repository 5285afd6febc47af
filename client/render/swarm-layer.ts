import { DENSITY_LEVELS_PER_ROOT } from '../../shared/wire/levels.ts';
import { NOISE_SIDE } from '../art/patterns.ts';
import { FADING_GLSL, FadingTexture } from './fading-texture.ts';
import { ON_THE_MAP } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import { cellByCell } from './map-texture.ts';
import type { Scenery } from './scenery.ts';
import type { Stage } from './stage.ts';

/** The texture runs up to the square of this many ants a tile. */
const TOP_ROOT = 4;

const FRAGMENT = /* glsl */ `
  ${FADING_GLSL}
  uniform sampler2D uDensity;
  uniform sampler2D uNoise;
  uniform vec2 uTiles;
  uniform float uOpacity;
  uniform float uNearness;
  varying vec2 vPlace;
  const float SPECKS_PER_TILE = 1.2;
  void main() {
    float root = ${TOP_ROOT}.0 * faded(texture2D(uDensity, vPlace / uTiles)).x;
    float cover = root * root / (root * root + 1.6);
    vec4 glow = vec4(mix(vec3(1.0, 0.5, 0.2), vec3(1.0, 0.86, 0.6), cover * cover), 0.85) * 0.8 * cover;

    // Close up, a crowd is specks the size of ants, each of which crosses its square and gives way to another.
    vec2 grid = turned(vPlace, 0.5) * SPECKS_PER_TILE;
    float luck = texture2D(uNoise, (floor(grid) + 0.5) / ${NOISE_SIDE}.0, -8.0).a;
    float age = 1.5 * uSeconds + 17.0 * luck;
    vec2 dice = fract(vec2(41.3, 67.7) * luck + vec2(0.618, 0.382) * floor(age));
    vec2 heading = normalize(fract(dice * 9.0) - 0.499);
    vec2 from = fract(grid) - 0.5 - heading * (fract(age) - 0.5) * 0.35;
    float speck = ramp(0.42, 0.2, length(from + heading.yx * vec2(-1.0, 1.0) * dot(from, heading.yx * vec2(-0.7, 0.7))));
    speck *= ramp(0.0, 0.02, 1.25 * cover - dice.x) * ramp(0.5, 0.35, abs(fract(age) - 0.5));
    // Light specks show on bare soil, and dark ones on the trail that a crowd makes.
    vec4 crowd = mix(0.25 * glow, vec4(mix(vec3(0.95, 0.48, 0.18), vec3(0.5, 0.15, 0.05), min(1.0, cover * (1.2 + dice.y))), 1.0), speck);

    vec4 colour = mix(glow, crowd, uNearness);
    gl_FragColor = colour * vec4(mix(uAmbient, vec3(1.0), 0.6), 1.0) * uOpacity;
  }
`;

/** Ants as a glowing crowd, for when there are too many in view to send one by one. */
export function swarmLayer({ gpu, view, world }: Stage, scenery: Scenery): () => void {
  const { overview } = world.mirror;
  const density = new FadingTexture(
    gpu,
    overview,
    cellByCell(overview.width, (_x, _y, bytes, at) => {
      bytes[at] = Math.min(255, (overview.planes.density[at / 4] * 255) / DENSITY_LEVELS_PER_ROOT / TOP_ROOT);
    }),
  );
  const textures = { uDensity: density.cells.texture, uNoise: scenery.noise };
  const quad = new QuadBatch(gpu, 'Swarm', { ...ON_THE_MAP, fragment: FRAGMENT, textures });
  quad.uniforms.uTiles = [overview.width * overview.cellTiles, overview.height * overview.cellTiles];
  return () => {
    if (scenery.coarseness === 0) return;

    quad.uniforms.uNearness = view.zoomRamp(2.5, 4.5);
    quad.uniforms.uOpacity = scenery.coarseness;
    density.draw(quad, view);
  };
}
