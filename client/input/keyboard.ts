import { keyName, shortcutFor, type ShortcutName } from '../model/shortcuts.ts';
import { digitOf, QUICK_TOOLS } from '../model/tools.ts';
import type { Game } from '../net/game.ts';
import type { Hand } from './hand.ts';
import { keyActions } from './key-actions.ts';
import { isPanKey, type KeyPanning } from './key-panning.ts';

const REPEATING: readonly ShortcutName[] = ['zoomIn', 'zoomOut', 'smaller', 'larger', 'undo', 'redo', 'step'];
const TEXT_BOXES = 'input:not([type=range], [type=checkbox], [type=radio]), textarea, select';
/** The keys with which a focused button, slider or list is worked. */
const CONTROL_KEYS = ['Enter', 'Space', 'Up', 'Down', 'Left', 'Right', 'Home', 'Delete', 'Backspace'];

export function listenToKeys(surface: HTMLElement, game: Game, hand: Hand, panning: KeyPanning): void {
  const actions = keyActions(game, hand);
  let drawingKey: string | undefined;

  // Not on every focus, since a panel that closes hands the focus back to a player who uses no keys.
  surface.addEventListener('keyup', ({ key }) => {
    if (key === 'Tab') game.attention.aim.value ??= 'middle';
  });

  addEventListener('keydown', (press) => {
    if (belongsToControl(press, surface)) return;
    const name = shortcutFor(press);
    if (!name) return chooseByDigit(press, game);
    press.preventDefault();
    if (press.repeat && !REPEATING.includes(name)) return;
    if (name === 'use' || name === 'remove') drawingKey = press.code;
    if (isPanKey(name)) panning.press(press.code, name);
    else actions[name](press);
    hand.follow();
  });

  addEventListener('keyup', (press) => {
    // Some browsers open their menu when Alt is let go, as it is after a rectangle.
    if (press.key === 'Alt') press.preventDefault();
    panning.release(press.code);
    if (press.code !== drawingKey) return;
    drawingKey = undefined;
    hand.release();
  });

  addEventListener('blur', () => {
    panning.releaseAll();
    hand.cancel();
  });
}

function belongsToControl(press: KeyboardEvent, surface: HTMLElement): boolean {
  const target = press.target as HTMLElement;
  if (target.closest('dialog') || press.isComposing) return true;
  if (target === surface || target.tabIndex < 0) return false;
  return press.key !== 'Escape' && (target.matches(TEXT_BOXES) || CONTROL_KEYS.includes(keyName(press)));
}

function chooseByDigit(press: KeyboardEvent, { toolbox }: Game): void {
  const tool = QUICK_TOOLS.find(
    (quick) => press.code === `Digit${digitOf(quick)}` || press.key === digitOf(quick),
  );
  if (tool && !press.ctrlKey && !press.metaKey && !press.altKey) toolbox.choose(tool);
}
