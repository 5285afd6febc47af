// Runs in Chromium. Both contestants are given the same ant frames, and draw 60 pictures a second from them.
import type Phaser from 'phaser';
import { ANT_FRAMES } from '../../client/art/ant-art.ts';
import { seededRandom } from '../../client/art/noise.ts';
import { newPen, paintAt } from '../../client/art/pen.ts';
import { LiveWorld } from '../../client/model/live-world.ts';
import { Preferences } from '../../client/model/preferences.ts';
import { Stage } from '../../client/render/stage.ts';
import { antLayer } from '../../client/render/ant-layer.ts';
import { ANT_UNITS_PER_TILE, AntList } from '../../shared/wire/ant-list.ts';
import { ANT_FRAMES_PER_SECOND } from '../../shared/wire/layers.ts';
import { WorldState } from '../../shared/wire/state.ts';
import { openPausedScreen, SCREEN_PIXELS, timePictures } from './paused-screen.ts';

const ANTS = 20_000;
const MAP_TILES = SCREEN_PIXELS;
const PICTURES_PER_ANT_FRAME = 60 / ANT_FRAMES_PER_SECOND;

/** Each ant walks round a circle of its own. */
function antFrame(frame: number) {
  const list = new AntList(0, 0);
  const random = seededRandom(1);
  for (let id = 0; id < ANTS; id++) {
    const [x, y, angle] = [random(8, MAP_TILES - 8), random(8, MAP_TILES - 8), random(0, 7) + frame / 5];
    const place = [x + 4 * Math.cos(angle), y + 4 * Math.sin(angle)].map(
      (tiles) => tiles * ANT_UNITS_PER_TILE,
    );
    list.push(id, place[0], place[1], id % 2);
  }
  return list;
}

/** The mean milliseconds of a picture, over one ant frame. */
function timer(scene: Phaser.Scene, beforePicture: (ants: AntList, picture: number) => void) {
  let frame = 0;
  return () => {
    const ants = antFrame(frame++);
    return timePictures(scene, PICTURES_PER_ANT_FRAME, (picture) => beforePicture(ants, picture));
  };
}

async function prepareOurs() {
  const { parent, scene } = await openPausedScreen();
  const state = Object.assign(new WorldState(), { width: MAP_TILES, height: MAP_TILES });
  const world = new LiveWorld(state);
  const stage = new Stage(scene, parent, world, new Preferences());
  stage.gpu.addLayer(0, antLayer(stage));
  world.camera.showWholeMap();
  return timer(scene, (ants, picture) => {
    if (picture > 0) return;
    world.mirror.ants.set(0, ants);
    state.antFrame++;
    world.receivePatch(state);
  });
}

/** It is spared the walking legs, the fading and the matching of ids. */
async function prepareBaseline() {
  const { scene } = await openPausedScreen();
  const pen = newPen(ANT_FRAMES[0].pixels);
  paintAt(pen, ANT_FRAMES[0], 0, 0);
  scene.textures.addCanvas('ant', pen.canvas);
  const images = Array.from({ length: ANTS }, () => scene.add.image(0, 0, 'ant').setDisplaySize(2, 2));
  const steps = new Float32Array(2 * ANTS);
  return timer(scene, (ants, picture) => {
    for (let i = 0; i < ANTS; i++) {
      const image = images[i];
      if (picture === 0) {
        steps[2 * i] = (ants.x[i] / ANT_UNITS_PER_TILE - image.x) / PICTURES_PER_ANT_FRAME;
        steps[2 * i + 1] = (ants.y[i] / ANT_UNITS_PER_TILE - image.y) / PICTURES_PER_ANT_FRAME;
        image.rotation = Math.atan2(steps[2 * i + 1], steps[2 * i]);
      }
      image.x += steps[2 * i];
      image.y += steps[2 * i + 1];
    }
  });
}

const contestants = { ours: prepareOurs(), baseline: prepareBaseline() };

export const ours = async () => (await contestants.ours)();
export const baseline = async () => (await contestants.baseline)();
