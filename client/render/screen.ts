import Phaser from 'phaser';
import { Refusal } from '../../shared/refusal.ts';

/** Starts Phaser on a canvas that fills `parent`. Input and sound are the page's own. */
export async function openScreen(parent: HTMLElement): Promise<Phaser.Scene> {
  const canvas = document.createElement('canvas');
  // Shaders smooth their own edges, and every buffer left out is time saved where there is no GPU.
  const context = canvas.getContext('webgl', {
    alpha: false,
    antialias: false,
    depth: false,
    stencil: false,
  });
  if (!context)
    throw new Refusal('This browser has WebGL switched off or lacks it, so it cannot draw the game.');
  Object.assign(canvas.style, { position: 'absolute', inset: '0', minWidth: '100%', maxWidth: '100%' });
  Object.assign(canvas.style, { minHeight: '100%', maxHeight: '100%' });
  return new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      parent,
      canvas,
      context: context as never,
      backgroundColor: '#04050c',
      scale: { mode: Phaser.Scale.NONE, width: 1, height: 1, expandParent: false },
      input: { keyboard: false, mouse: false, touch: false, gamepad: false },
      audio: { noAudio: true },
      autoFocus: false,
      banner: false,
      scene: {
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
}
