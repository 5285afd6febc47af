// Runs in Chromium: a small canvas that draws only when a benchmark asks it to.
import type Phaser from 'phaser';
import { openScreen } from '../../client/render/screen.ts';

export const SCREEN_PIXELS = 256;

export async function openPausedScreen() {
  const parent = document.body.appendChild(document.createElement('div'));
  parent.style.cssText = `position: relative; width: ${SCREEN_PIXELS}px; height: ${SCREEN_PIXELS}px`;
  const scene = await openScreen(parent);
  await new Promise(requestAnimationFrame);
  scene.game.loop.sleep();
  scene.scale.resize(SCREEN_PIXELS, SCREEN_PIXELS);
  return { parent, scene };
}

/** The mean milliseconds of a picture. The clock is stopped while the GPU catches up. */
export function timePictures({ game }: Phaser.Scene, pictures: number, before?: (picture: number) => void) {
  const { gl } = game.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
  const pixels = new Uint8Array(4 * SCREEN_PIXELS);
  let total = 0;
  for (let picture = 0; picture < pictures; picture++) {
    const start = performance.now();
    before?.(picture);
    game.step(start, 1000 / 60);
    total += performance.now() - start;
    gl.readPixels(0, SCREEN_PIXELS / 2, SCREEN_PIXELS, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }
  if (!pixels.some((red, i) => i % 4 === 0 && red > 30)) throw new Error('Nothing was drawn.');
  return total / pictures;
}
