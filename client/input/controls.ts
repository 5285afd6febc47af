import type { Game } from '../net/game.ts';
import { Hand } from './hand.ts';
import { KeyPanning } from './key-panning.ts';
import { listenToKeys } from './keyboard.ts';
import { listenToMouse, listenToWheel } from './mouse.ts';
import { listenToTouch } from './touch.ts';

/** Turns what the player does on `surface` into edits and camera moves. Returns what to call before each frame. */
export function listenToControls(surface: HTMLElement, game: Game): (seconds: number) => void {
  const hand = new Hand(game);
  const panning = new KeyPanning(game);
  listenToMouse(surface, game, hand);
  listenToWheel(surface, game);
  listenToTouch(surface, game, hand);
  listenToKeys(surface, game, hand, panning);
  return (seconds) => {
    panning.glide(seconds);
    game.attention.update(seconds);
    hand.follow();
  };
}
