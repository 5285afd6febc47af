import Phaser from 'phaser';
import { spriteOf } from '../art/atlas.ts';
import { GLOW } from '../art/light-art.ts';
import { particleArt } from '../art/particle-art.ts';
import { Director } from '../particles/director.ts';
import { buildRepertoire } from '../particles/effect.ts';
import { EFFECTS } from '../particles/effects.ts';
import type { Engine } from '../particles/engine.ts';
import { Figure } from '../particles/figure.ts';
import { Depth, type Stage } from './stage.ts';

const LIGHT_STRENGTH = 0.8;
/** Even what does not glow catches some starlight, so that a breach shows at night. */
const STARLIGHT = 0.35;

/** Plays every effect of the stage's world, in one draw call for each blend mode. */
export function showParticles(stage: Stage): Director {
  const director = new Director(buildRepertoire(EFFECTS), stage.world, stage.ants, stage.preferences);
  const draw = particleDrawer(stage, director.engine);
  const { renderer } = stage.gpu;
  const suspend = (): void => director.suspend();
  document.addEventListener('visibilitychange', suspend);
  renderer.on(Phaser.Renderer.Events.LOSE_WEBGL, suspend);
  stage.onFrame((seconds) => {
    if (document.hidden || renderer.contextLost) return;
    director.advance(seconds);
    stage.shakeX = director.shake.x;
    stage.shakeY = director.shake.y;
    draw();
  });
  return director;
}

export function particleDrawer(stage: Stage, { pool, probe }: Engine): () => void {
  const batches = {
    normal: stage.addSprites(Depth.particles, 'normal'),
    add: stage.addSprites(Depth.particles, 'add'),
  };
  const lights = stage.addSprites(Depth.lights, 'light');
  const light = spriteOf(GLOW);
  const sprites = pool.groups.map(({ part }) => spriteOf(particleArt(part.art)));
  const figure = new Figure(pool.particles, probe, stage.world.camera);

  const drawGroup = (index: number): void => {
    const { part, slots, count } = pool.groups[index];
    const batch = batches[part.blend];
    const glows = part.glow > 0;
    const lightsUp = glows && lights.opacity > 0;
    const brightness = glows || part.blend === 'add' ? 1 : STARLIGHT;
    for (let i = 0; i < count; i++) {
      if (!figure.depict(slots[i], part)) continue;
      const { x, y, width, height, angle, colour, opacity } = figure;
      batch.add(sprites[index], x, y, width, height, angle, colour, opacity, brightness);
      if (lightsUp) lights.add(light, x, y, 2 * part.glow, 2 * part.glow, 0, colour, opacity, 1);
    }
  };

  return () => {
    batches.normal.clear();
    batches.add.clear();
    lights.clear();
    lights.opacity = LIGHT_STRENGTH * (1 - stage.world.state.sky.daylight);
    for (let index = 0; index < sprites.length; index++) drawGroup(index);
  };
}
