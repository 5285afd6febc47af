import { DENSITY_LEVELS_PER_ROOT } from '../../shared/wire/levels.ts';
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
  varying vec2 vPlace;
  void main() {
    float root = ${TOP_ROOT}.0 * faded(texture2D(uDensity, vPlace / uTiles)).x;
    float cover = root * root / (root * root + 1.6);
    // Close up, a crowd is grains that come and go. From afar they would only shimmer.
    vec4 noise = texture2D(uNoise, vPlace / 110.0);
    float grain = abs(fract(3.0 * noise.a + 0.4 * uSeconds) - 0.5) * 2.0;
    float grains = mix(cover, ramp(0.0, 0.35, 1.15 * cover - grain), 0.6 * ramp(0.45, 0.15, uTilesPerPixel));
    vec3 colour = mix(vec3(1.0, 0.56, 0.28), vec3(1.0, 0.9, 0.68), cover * cover) * mix(uAmbient, vec3(1.0), 0.6);
    gl_FragColor = vec4(colour, 0.8) * grains * 0.85 * uOpacity;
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

    quad.uniforms.uOpacity = scenery.coarseness;
    density.draw(quad, view);
  };
}
