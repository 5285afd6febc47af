import type { Sprite } from '../art/atlas.ts';
import { QuadBatch, type Blend, type Gpu, type Texture } from './gpu.ts';

const FLOATS = 12;
const MOTION = 9;

const VERTEX = /* glsl */ `
  uniform float uOpacity;
  varying vec2 vTexel;
  varying vec4 vTint;
  void main() {
    // One number is a spin if it is positive, and a sway if not.
    float motion = aPaint.y * (aPaint.y > 0.0 ? uSeconds : sin(1.3 * uSeconds + dot(aBox.xy, vec2(0.5, 0.3))));
    gl_Position = clipOf(aBox.xy + turned(0.5 * aCorner * aBox.zw, aSprite.w + motion));
    vTexel = aSprite.xy + (0.5 + 0.5 * aCorner) * aSprite.z;
    vec3 colour = mod(floor(aPaint.x / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0;
    vTint = vec4(colour * mix(uAmbient, vec3(1.0), aPaint.w), 1.0) * aPaint.z * uOpacity;
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D uAtlas;
  varying vec2 vTexel;
  varying vec4 vTint;
  void main() { gl_FragColor = texture2D(uAtlas, vTexel, -0.3) * vTint; }
`;

/** Sprites from the atlas, in one call. They stay from frame to frame until `clear`. */
export class SpriteBatch {
  count = 0;
  opacity = 1;
  private changed = true;
  private readonly quads: QuadBatch;

  constructor(gpu: Gpu, atlas: Texture, blend: Blend) {
    this.quads = new QuadBatch(gpu, 'Sprites', {
      vertex: VERTEX,
      fragment: FRAGMENT,
      attributes: ['aBox', 'aSprite', 'aPaint'],
      textures: { uAtlas: atlas },
      blend,
    });
  }

  clear(): void {
    this.count = 0;
    this.changed = true;
  }

  /** About its middle, in tiles. `tint` is 0xRRGGBB. With a `glow` of 0 it darkens at night, and with 1 not. */
  add(
    sprite: Sprite,
    x: number,
    y: number,
    width: number,
    height: number,
    angle = 0,
    tint = 0xffffff,
    opacity = 1,
    glow = 0,
  ): void {
    const floats = this.quads.reserve(this.count + 1);
    const at = this.count++ * FLOATS;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = width;
    floats[at + 3] = height;
    floats[at + 4] = sprite.left;
    floats[at + 5] = sprite.top;
    floats[at + 6] = sprite.side;
    floats[at + 7] = angle;
    floats[at + 8] = tint;
    floats[at + MOTION] = 0;
    floats[at + 10] = opacity;
    floats[at + 11] = glow;
    this.changed = true;
  }

  /** These two keep the sprite that was added last moving by itself. */
  spinLast(radiansPerSecond: number): void {
    this.quads.reserve(this.count)[(this.count - 1) * FLOATS + MOTION] = radiansPerSecond;
  }

  swayLast(radians: number): void {
    this.spinLast(-radians);
  }

  draw(): void {
    if (this.opacity === 0) return;
    if (this.changed) this.quads.upload(this.count);
    this.changed = false;
    this.quads.uniforms.uOpacity = this.opacity;
    this.quads.draw();
  }
}
