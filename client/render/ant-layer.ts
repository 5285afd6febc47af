import { AntLook } from '../../shared/colony.ts';
import { ANT_FRAMES, WALK_FRAMES } from '../art/ant-art.ts';
import { spriteOf } from '../art/atlas.ts';
import { GLIDE_FLOATS } from '../model/ant-motion.ts';
import { QuadBatch } from './gpu.ts';
import type { Stage } from './stage.ts';

const VERTEX = /* glsl */ `
  uniform vec3 uFrames[${ANT_FRAMES.length}];
  uniform float uProgress;
  uniform float uPixelsPerTile;
  varying vec4 vTexelAndCorner;
  varying vec4 vTint;
  varying vec4 vDot;
  varying float vPallor;

  const float HALF_SIDE_TILES = 0.54;
  const float STRIDES_PER_TILE = 0.9;
  // Most resting ants are underground. Drawing them all would bury the nest.
  const float RESTING_SHOWN = 0.06;

  float has(float bit) { return mod(floor(aLook.z / bit), 2.0); }

  void main() {
    float quirk = fract(aLook.w * 0.618034);
    float carrying = has(${AntLook.carrying}.0);
    float poor = has(${AntLook.poorLoad}.0);
    float resting = has(${AntLook.inNest}.0);
    float weak = has(${AntLook.weak}.0);
    float opacity = mix(aLook.x, aLook.y, uProgress) * (1.0 - resting * step(RESTING_SHOWN, quirk));

    float stride = fract(mix(aGait.z, aGait.w, uProgress) * STRIDES_PER_TILE);
    float frame = (carrying * (1.0 + poor) + stride * 0.999) * ${WALK_FRAMES}.0;
    vec3 sprite = uFrames[resting > 0.0 ? ${ANT_FRAMES.length - 1} : int(frame)];
    float stagger = weak * 0.3 * sin(9.0 * aGait.z + 6.0 * uProgress * (aGait.w - aGait.z));
    float heading = mix(aGait.x, aGait.y, uProgress) + stagger;

    float asDot = ramp(4.4, 3.2, uPixelsPerTile);
    // A small ant is drawn larger and lighter than life, or its outline would be all that showed.
    float small = ramp(16.0, 6.0, uPixelsPerTile) * (1.0 - asDot);
    float size = HALF_SIDE_TILES * (0.92 + 0.16 * quirk + 0.3 * small) * (1.0 + 0.2 * has(${AntLook.blown}.0) - 0.2 * resting);
    // A dot under a pixel across would flicker, so it keeps that size and grows faint instead.
    vec2 wanted = size * mix(vec2(1.0), vec2(0.8, 0.45), asDot * asDot);
    vec2 reach = max(wanted, 1.2 * uTilesPerPixel);
    gl_Position = clipOf(mix(aPlace.xz, aPlace.yw, uProgress) + turned(aCorner * reach * sign(opacity), heading));
    opacity *= sqrt(wanted.x * wanted.y / (reach.x * reach.y));

    vec3 light = mix(uAmbient, vec3(1.0), 0.4)  * (1.0 - 0.25 * resting);
    vec3 load = mix(vec3(1.0, 0.5, 0.6), vec3(0.95, 0.9, 0.7), poor);
    vPallor = 0.8 * weak;
    vTexelAndCorner = vec4(sprite.xy + (0.5 + 0.5 * aCorner) * sprite.z, aCorner);
    vTint = vec4(light * (1.0 + 0.3 * small), 1.0) * opacity * (1.0 - asDot);
    vDot = vec4(light * mix(vec3(0.9, 0.42, 0.16), load, carrying), 1.0) * opacity * asDot;
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D uAtlas;
  varying vec4 vTexelAndCorner;
  varying vec4 vTint;
  varying vec4 vDot;
  varying float vPallor;
  void main() {
    float blob = ramp(1.0, 0.2, dot(vTexelAndCorner.zw, vTexelAndCorner.zw));
    vec4 ant = texture2D(uAtlas, vTexelAndCorner.xy, -0.6) * vTint + vDot * blob;
    gl_FragColor = vec4(mix(ant.rgb, ant.r * vec3(0.66, 0.82, 1.05), vPallor), ant.a);
  }
`;

/** The shader moves the ants along their glides, so between two ant frames the main thread does nothing. */
export function antLayer({ gpu, atlas, view, ants }: Stage): () => void {
  const quads = new QuadBatch(gpu, 'Ants', {
    vertex: VERTEX,
    fragment: FRAGMENT,
    attributes: ['aPlace', 'aGait', 'aLook'],
    textures: { uAtlas: atlas },
  });
  quads.uniforms['uFrames[0]'] = ANT_FRAMES.map(spriteOf).flatMap(({ left, top, side }) => [left, top, side]);
  let revision = -1;
  return () => {
    if (revision !== ants.revision) {
      revision = ants.revision;
      quads.reserve(ants.glideCount).set(ants.glides.subarray(0, ants.glideCount * GLIDE_FLOATS));
      quads.upload(ants.glideCount);
    }
    quads.uniforms.uProgress = ants.progress;
    quads.uniforms.uPixelsPerTile = view.pixelsPerTile;
    quads.draw();
  };
}
