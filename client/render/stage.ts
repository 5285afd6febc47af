import Phaser from 'phaser';
import { paintAtlas } from '../art/atlas.ts';
import { AntMotion } from '../model/ant-motion.ts';
import type { LiveWorld } from '../model/live-world.ts';
import type { Preferences, Quality } from '../model/preferences.ts';
import { Gpu, type Blend, type Texture } from './gpu.ts';
import { addLayers, Depth } from './layers.ts';
import { openScreen } from './screen.ts';
import { SpriteBatch } from './sprite-batch.ts';
import { View, VIEW_GLSL } from './view.ts';

export { Depth };

/** The most canvas pixels for each CSS pixel. */
const SHARPNESS: Record<Quality, number> = { low: 1, medium: 1.5, high: 3 };
/** After a hidden tab or a stall, animations go on from where they were. */
const LONGEST_FRAME_SECONDS = 0.5;

/** The canvas, and the loop that draws a world on it. */
export class Stage {
  /** Of the last frame. `frameMs` is the main thread's time in it. */
  readonly stats = { frameMs: 0, intervalMs: 0, drawCalls: 0 };
  /** In CSS pixels. */
  shakeX = 0;
  shakeY = 0;
  readonly ants = new AntMotion();
  readonly view: View;
  readonly gpu: Gpu;
  readonly atlas: Texture;
  private readonly frameListeners: ((seconds: number) => void)[] = [];
  private frameStartMs = performance.now();

  constructor(
    private readonly scene: Phaser.Scene,
    parent: HTMLElement,
    readonly world: LiveWorld,
    readonly preferences: Preferences,
  ) {
    this.view = new View(world.mirror);
    this.gpu = new Gpu(scene, VIEW_GLSL, this.view.uniforms);
    this.atlas = this.gpu.picture(paintAtlas());
    const measure = (): void => {
      world.camera.viewport = { width: parent.clientWidth || 1, height: parent.clientHeight || 1 };
    };
    measure();
    new ResizeObserver(measure).observe(parent);
    this.followAntFrames();
    scene.game.events.on(Phaser.Core.Events.PRE_STEP, () => this.beginFrame());
    scene.game.events.on(Phaser.Core.Events.POST_RENDER, () => this.endFrame());
  }

  /** Runs before each drawing, with the seconds since the last. */
  onFrame(listener: (seconds: number) => void): void {
    this.frameListeners.push(listener);
  }

  /** A batch that is drawn every frame. For lights, use `Depth.lights` with the blend `light`. */
  addSprites(depth: number, blend: Blend = 'normal'): SpriteBatch {
    const batch = new SpriteBatch(this.gpu, this.atlas, blend);
    this.gpu.addLayer(depth, () => batch.draw());
    return batch;
  }

  /** Patches drive this, not frames, so the ants stay current in a hidden tab. */
  private followAntFrames(): void {
    let antFrame = -1;
    let rewinds = 0;
    const follow = (): void => {
      const { state, mirror } = this.world;
      if (state.antFrame === antFrame) return;
      const speed = state.clock.rewinds === rewinds ? Math.max(1, state.clock.speed) : 0;
      this.ants.receiveFrame(mirror.ants, performance.now() / 1000, speed);
      ({ antFrame } = state);
      ({ rewinds } = state.clock);
    };
    follow();
    this.world.onPatch(follow);
  }

  private beginFrame(): void {
    const now = performance.now();
    this.stats.intervalMs = now - this.frameStartMs;
    this.frameStartMs = now;
    this.gpu.drawCalls = 0;
    const seconds = Math.min(this.stats.intervalMs / 1000, LONGEST_FRAME_SECONDS);
    this.ants.advanceTo(now / 1000);
    for (let i = 0; i < this.frameListeners.length; i++) this.frameListeners[i](seconds);
    this.fitCanvas();
    this.view.advance(seconds);
    this.view.follow(this.world.camera, this.shakeX, this.shakeY, this.scene.game.canvas);
  }

  private endFrame(): void {
    this.stats.frameMs = performance.now() - this.frameStartMs;
    this.stats.drawCalls = this.gpu.drawCalls;
    if (this.gpu.drawCalls > 0) this.view.moved = false;
  }

  /** Resizing blanks a canvas, so it is done just before drawing. */
  private fitCanvas(): void {
    const { viewport } = this.world.camera;
    const { scale } = this.scene;
    const sharpness = Math.min(devicePixelRatio, SHARPNESS[this.preferences.activeQuality.value]);
    const width = Math.ceil(viewport.width * sharpness);
    const height = Math.ceil(viewport.height * sharpness);
    if (width !== scale.width || height !== scale.height) scale.resize(width, height);
  }
}

/** Fills `parent`, which must be positioned. Rejects with a `Refusal` when there is no WebGL. */
export async function createStage(
  parent: HTMLElement,
  world: LiveWorld,
  preferences: Preferences,
): Promise<Stage> {
  const stage = new Stage(await openScreen(parent), parent, world, preferences);
  addLayers(stage);
  return stage;
}
