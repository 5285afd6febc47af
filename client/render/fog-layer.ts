import { AIR_GLSL } from './air.ts';
import { Cover, ON_THE_MAP } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import type { Scenery } from './scenery.ts';
import type { Stage } from './stage.ts';
import { HAS_SOIL } from './surfaces.ts';

const THINNEST_FOG = 0.01;

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  uniform sampler2D uNoise;
  uniform float uFog;
  varying vec2 vPlace;
  void main() {
    vec4 air = texture2D(uAir, vPlace / uMap);
    vec4 noise = texture2D(uNoise, vPlace / 90.0 + uSeconds * vec2(1.0 / 240.0, 1.0 / 720.0));
    float banks = ramp(0.25, 0.8, mix(noise.r, noise.g, 0.6 + 0.3 * sin(uSeconds * 0.2)));
    float opacity = uFog * (0.1 + 0.42 * banks * banks) * ramp(0.2, 0.6, atmOf(air)) * ramp(0.5, 1.0, air.g);
    gl_FragColor = vec4(vec3(0.86, 0.87, 0.88) * uAmbient, 1.0) * opacity;
  }
`;

/** Drifting banks of haze, wherever there is air to hold them. */
export function fogLayer({ gpu, view }: Stage, { structure, air, noise, sky }: Scenery): () => void {
  const textures = { uAir: air.texture, uNoise: noise };
  const quad = new QuadBatch(gpu, 'Fog', { ...ON_THE_MAP, fragment: FRAGMENT, textures });
  const cover = new Cover(structure, HAS_SOIL);
  return () => {
    quad.uniforms.uFog = sky.fog;
    if (sky.fog > THINNEST_FOG) cover.draw(quad, view);
  };
}
