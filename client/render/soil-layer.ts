import { Tile } from '../../shared/tiles.ts';
import { glslColour } from '../art/palettes.ts';
import { paintSoilPattern } from '../art/patterns.ts';
import { TILE_ART } from '../art/tile-art.ts';
import { AIR_GLSL } from './air.ts';
import { Cover, ON_THE_MAP } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import { MapTexture } from './map-texture.ts';
import type { Scenery } from './scenery.ts';
import type { Stage } from './stage.ts';
import { growthPainter, HAS_SOIL } from './surfaces.ts';

const LEAST_WEATHERING = 0.01;

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  uniform sampler2D uStructure;
  uniform sampler2D uGrowth;
  uniform sampler2D uSoil;
  uniform sampler2D uNoise;
  uniform float uSnow;
  uniform float uWet;
  varying vec2 vPlace;

  // 1 where the value is positive, with an edge one pixel wide if it changes by 1 a tile.
  float inside(float value) { return clamp(0.5 + value / (uTilesPerPixel + 0.02), 0.0, 1.0); }

  vec3 water(vec3 bed, float depth, vec4 noise) {
    vec2 swell = abs(fract(vPlace * vec2(0.37, 0.46) + 2.2 * noise.gb + uSeconds * vec2(0.14, -0.11)) - 0.5);
    swell *= swell * (12.0 - 16.0 * swell);
    float crest = ramp(0.16, 0.0, abs(swell.x + swell.y - 1.0)) * ramp(0.2, 0.04, uTilesPerPixel);
    vec3 colour = mix(bed + vec3(-0.1, 0.3, 0.42), (0.45 + 0.6 * noise.b) * ${glslColour(TILE_ART[Tile.water].colour)}, ramp(0.0, 0.4, depth));
    return colour + 0.09 * crest + 0.22 * ramp(0.07, 0.0, depth);
  }

  void main() {
    vec2 cell = vPlace / uMap;
    vec4 structure = texture2D(uStructure, cell);
    vec4 growth = texture2D(uGrowth, cell);
    vec4 noise = texture2D(uNoise, vPlace / 47.0);
    vec3 soil = texture2D(uSoil, vPlace / 5.0, -0.3).rgb;
    float atm = atmOf(texture2D(uAir, cell));
    float grain = soil.r / 0.29 - 1.0;
    float ragged = 0.5 * (noise.b - 0.5);

    vec3 colour = soil * (0.74 + 0.36 * noise.g + 0.16 * noise.b) * mix(vec3(0.94, 1.0, 1.04), vec3(1.08, 1.0, 0.92), noise.r);
    colour = mix(colour, vec3(0.16, 0.25, 0.1) * (1.0 + grain), 0.8 * ramp(0.0, 0.45, growth.g * (0.4 + noise.b)));
    colour = mix(colour, vec3(0.6, 0.43, 0.25) * (1.0 + 0.6 * grain), 0.9 * ramp(0.15, 0.75, structure.a + ragged + 0.4 * grain * structure.a));

    #ifdef WEATHER
    float weather = ramp(0.2, 0.5, atm);
    float wet = uWet * weather;
    float puddle = ramp(0.0, 0.04, 0.6 * noise.g + 0.4 * noise.b - 0.82 + 0.22 * wet) * wet;
    colour *= 1.0 - 0.3 * wet;
    colour = mix(colour, vec3(0.17, 0.24, 0.33) + 0.2 * noise.r, 0.55 * puddle);
    float snow = ramp(0.0, 0.14, uSnow * weather * 0.85 - 0.25 * noise.b - 0.6 * noise.g - 0.22 * grain) * ramp(0.0, 0.1, uSnow * weather);
    colour = mix(colour, vec3(0.84, 0.87, 0.92) * (0.9 + 0.2 * noise.b + 0.15 * grain), 0.92 * snow * (1.0 - 0.8 * structure.a));
    #endif

    colour *= 1.0 - 0.3 * ramp(0.0, 0.45, growth.r);
    float depth = growth.r - 0.47 + 0.6 * ragged;
    colour = mix(colour, water(colour, depth, noise), inside(depth) * ramp(0.0, 0.2, growth.r));

    float cold = ramp(0.88, 0.2, atm);
    colour = mix(colour, dot(colour, vec3(0.4, 0.45, 0.15)) * vec3(0.7, 1.0, 1.5), 0.9 * cold);
    float frost = ramp(0.0, 0.5, cold - 1.3 + 1.3 * grain + 0.6 * noise.b + 0.5 * structure.b);
    colour = mix(colour, vec3(0.66, 0.8, 0.96), 0.55 * frost * cold);

    colour *= uAmbient * (1.0 - 0.62 * structure.b);
    gl_FragColor = vec4(colour, 1.0) * inside(structure.r - 0.5 + 0.3 * ragged + 0.12 * grain) * ramp(0.0, 0.1, structure.r);
  }
`;

/** The ground, and all that lies flat on it: moss, sand, water, rain, snow, frost and the shade of walls. */
export function soilLayer(
  { gpu, view, world }: Stage,
  { shown, structure, air, noise, sky }: Scenery,
): () => void {
  const growth = new MapTexture(gpu, shown, 'smooth', growthPainter(shown, world.mirror));
  const textures = {
    uStructure: structure.texture,
    uGrowth: growth.texture,
    uAir: air.texture,
    uNoise: noise,
    uSoil: gpu.picture(paintSoilPattern()),
  };
  // Two shaders, since without a GPU a branch not taken costs as much as one taken.
  const dry = new QuadBatch(gpu, 'Soil', { ...ON_THE_MAP, fragment: FRAGMENT, textures });
  const weathered = new QuadBatch(gpu, 'WeatheredSoil', {
    ...ON_THE_MAP,
    fragment: `#define WEATHER${FRAGMENT}`,
    textures,
  });
  const cover = new Cover(structure, HAS_SOIL);
  return () => {
    growth.refresh(view);
    weathered.uniforms.uSnow = sky.snowCover;
    weathered.uniforms.uWet = sky.wetness;
    cover.draw(sky.snowCover + sky.wetness > LEAST_WEATHERING ? weathered : dry, view);
  };
}
