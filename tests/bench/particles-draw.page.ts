// Runs in Chromium. Neither side moves its particles: this is the cost of sending them to the GPU in each frame.
import { PARTICLE_ART } from '../../client/art/particle-art.ts';
import { newPen, paintAt } from '../../client/art/pen.ts';
import { LiveWorld } from '../../client/model/live-world.ts';
import { Preferences } from '../../client/model/preferences.ts';
import { CLASSES, MOST_PARTICLES } from '../../client/particles/budgets.ts';
import { burst } from '../../client/particles/emission.ts';
import { Engine } from '../../client/particles/engine.ts';
import { definePart } from '../../client/particles/part.ts';
import { between, exactly } from '../../client/particles/random.ts';
import { Source } from '../../client/particles/source.ts';
import { WorldMoment } from '../../client/particles/world-moment.ts';
import { particleDrawer } from '../../client/render/particle-layer.ts';
import { Stage } from '../../client/render/stage.ts';
import { WorldState } from '../../shared/wire/state.ts';
import { openPausedScreen, SCREEN_PIXELS, timePictures } from './paused-screen.ts';

const PICTURES = 20;
const SIZE_PIXELS = 3;
const MIDDLE = SCREEN_PIXELS / 2;
const REACH = SCREEN_PIXELS / 3;

async function prepareOurs() {
  const { parent, scene } = await openPausedScreen();
  const state = Object.assign(new WorldState(), { width: SCREEN_PIXELS, height: SCREEN_PIXELS });
  const stage = new Stage(scene, parent, new LiveWorld(state), new Preferences());
  Object.assign(stage.world.camera, { x: MIDDLE, y: MIDDLE, pixelsPerTile: 1 });
  const look = { art: 'mote', size: exactly(SIZE_PIXELS), spin: between(-3, 3), scatter: REACH };
  const part = definePart('bench', 'weather', { ...look, lifetime: exactly(1) });
  const moment = new WorldMoment(state, stage.ants);
  const engine = new Engine({ part }, stage.world.mirror, moment, MOST_PARTICLES / CLASSES.weather.most);
  const source = Object.assign(new Source(), { x: MIDDLE, y: MIDDLE });
  while (engine.pool.total.used < MOST_PARTICLES) engine.play(burst('part', 1000), source);
  stage.onFrame(particleDrawer(stage, engine));
  return scene;
}

async function prepareBaseline() {
  const { scene } = await openPausedScreen();
  const pen = newPen(PARTICLE_ART.mote.pixels);
  paintAt(pen, PARTICLE_ART.mote, 0, 0);
  scene.textures.addCanvas('mote', pen.canvas);
  const aside = { min: -REACH, max: REACH };
  const look = { scale: SIZE_PIXELS / pen.canvas.width, rotate: { min: 0, max: 360 } };
  const emitter = scene.add.particles(MIDDLE, MIDDLE, 'mote', {
    ...look,
    x: aside,
    y: aside,
    emitting: false,
  });
  emitter.explode(MOST_PARTICLES);
  emitter.pause();
  return scene;
}

const scenes = { ours: prepareOurs(), baseline: prepareBaseline() };

export const ours = async () => timePictures(await scenes.ours, PICTURES);
export const baseline = async () => timePictures(await scenes.baseline, PICTURES);
