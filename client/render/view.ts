import { clamp, type Size } from '../../shared/geometry.ts';
import type { Camera } from '../model/camera.ts';

/** What every shader knows. Places are in tiles, and screen places run from 0 to 1 with y down. */
export const VIEW_GLSL = /* glsl */ `
  precision highp float;
  uniform vec4 uView;
  uniform vec2 uMap;
  uniform vec3 uAmbient;
  uniform float uTilesPerPixel;
  uniform float uSeconds;

  vec4 clipOfScreen(vec2 screen) { return vec4(2.0 * screen.x - 1.0, 1.0 - 2.0 * screen.y, 0.0, 1.0); }
  vec4 clipOf(vec2 place) { return clipOfScreen((place - uView.xy) / uView.zw); }
  vec2 cornerOf(vec4 bounds, vec2 corner) {
    return clamp(mix(bounds.xy, bounds.zw, step(0.0, corner)), uView.xy, uView.xy + uView.zw);
  }
  vec2 turned(vec2 arm, float angle) { return arm * cos(angle) + vec2(-arm.y, arm.x) * sin(angle); }
  float ramp(float from, float to, float value) { return clamp((value - from) / (to - from), 0.0, 1.0); }
`;

/** A float holds this many seconds finely enough for smooth motion. */
const CLOCK_WRAP_SECONDS = 7200;

/** The part of the map that this frame shows: the camera's, shaken. */
export class View {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** In CSS pixels. */
  pixelsPerTile = 1;
  /** Since the last frame. */
  elapsedSeconds = 0;
  /** Since the last frame that was drawn, which with a lost context may be long ago. */
  moved = true;
  readonly uniforms = {
    uView: new Float32Array(4),
    uMap: new Float32Array(2),
    /** The colour of the light everywhere aboard. */
    uAmbient: Float32Array.of(1, 1, 1),
    /** In the canvas's own pixels. */
    uTilesPerPixel: 1,
    uSeconds: 0,
  };

  constructor(map: Size) {
    this.uniforms.uMap.set([map.width, map.height]);
  }

  follow(camera: Camera, shakeX: number, shakeY: number, canvas: Size): void {
    const { uView } = this.uniforms;
    const { pixelsPerTile, viewport } = camera;
    const { left, top, right, bottom } = this;
    this.pixelsPerTile = pixelsPerTile;
    uView[0] = this.left = camera.left - shakeX / pixelsPerTile;
    uView[1] = this.top = camera.top - shakeY / pixelsPerTile;
    uView[2] = viewport.width / pixelsPerTile;
    uView[3] = viewport.height / pixelsPerTile;
    this.right = this.left + uView[2];
    this.bottom = this.top + uView[3];
    this.moved ||= left !== this.left || top !== this.top || right !== this.right || bottom !== this.bottom;
    this.uniforms.uTilesPerPixel = uView[2] / canvas.width;
  }

  /** Whether any of this square is in view. */
  shows(left: number, top: number, side: number): boolean {
    return left < this.right && top < this.bottom && left + side > this.left && top + side > this.top;
  }

  /** 0 up to one zoom and 1 from another, given in CSS pixels a tile. */
  zoomRamp(from: number, to: number): number {
    return clamp((this.pixelsPerTile - from) / (to - from), 0, 1);
  }

  advance(seconds: number): void {
    this.elapsedSeconds = seconds;
    this.uniforms.uSeconds = (this.uniforms.uSeconds + seconds) % CLOCK_WRAP_SECONDS;
  }
}
