import { clamp } from '../../shared/geometry.ts';
import { NOISE_SIDE, noisePattern } from '../art/patterns.ts';
import { ShownTiles } from '../model/shown-tiles.ts';
import { airPainter } from './air.ts';
import type { Texture } from './gpu.ts';
import { MapTexture } from './map-texture.ts';
import type { Stage } from './stage.ts';
import { structurePainter } from './surfaces.ts';

const NIGHT_LIGHT = [0.46, 0.54, 0.8];
/** Added at dawn and dusk. */
const TWILIGHT = [0.24, 0.03, -0.12];
/** Taken away by the thickest rain or fog. */
const OVERCAST = [0.2, 0.15, 0.06];
const SKY_EASING_SECONDS = 0.5;
const CHANGEOVER_SECONDS = 0.6;

/** What several layers share. */
export class Scenery {
  readonly shown: ShownTiles;
  readonly noise: Texture;
  readonly structure: MapTexture;
  readonly air: MapTexture;
  /** The state's sky, eased, since that moves in steps. */
  readonly sky = { daylight: 1, snowCover: 0, wetness: 0, fog: 0, overcast: 0 };

  /** From 0 while ants and trails come in detail, to 1 while the overview stands in for them. */
  coarseness = 0;

  constructor(private readonly stage: Stage) {
    const { gpu, world } = stage;
    this.shown = new ShownTiles(world);
    this.noise = gpu.cells(noisePattern(), { width: NOISE_SIDE, height: NOISE_SIDE }, 'pattern');
    this.structure = new MapTexture(gpu, this.shown, 'smooth', structurePainter(this.shown));
    this.air = new MapTexture(gpu, this.shown, 'smooth', airPainter(world.mirror));
    this.easeSky(1);
  }

  /** Once a frame, before any layer. */
  catchUp(): void {
    const { view, world } = this.stage;
    const change = ((world.mirror.coarse ? 1 : -1) * view.elapsedSeconds) / CHANGEOVER_SECONDS;
    this.coarseness = clamp(this.coarseness + change, 0, 1);
    this.shown.catchUp();
    this.structure.refresh(view);
    this.air.refresh(view);
    this.easeSky(Math.min(1, view.elapsedSeconds / SKY_EASING_SECONDS));
    const { daylight, overcast } = this.sky;
    for (let i = 0; i < 3; i++) {
      const clear = NIGHT_LIGHT[i] + (1 - NIGHT_LIGHT[i] + 4 * TWILIGHT[i] * (1 - daylight)) * daylight;
      view.uniforms.uAmbient[i] = clear - OVERCAST[i] * overcast * daylight;
    }
  }

  private easeSky(share: number): void {
    const { sky } = this;
    const { weather, intensity, daylight, snowCover, wetness } = this.stage.world.state.sky;
    sky.daylight += (daylight - sky.daylight) * share;
    sky.snowCover += (snowCover - sky.snowCover) * share;
    sky.wetness += (wetness - sky.wetness) * share;
    sky.fog += ((weather === 'fog' ? intensity : 0) - sky.fog) * share;
    sky.overcast += ((weather === 'clear' ? 0 : intensity) - sky.overcast) * share;
  }
}
