import type { Place } from '../model/camera.ts';
import type { Game } from '../net/game.ts';
import type { Hand } from './hand.ts';
import { placeOf } from './mouse.ts';
import { CLICK_SLOP_PIXELS } from './tool-use.ts';

const LONG_PRESS_MS = 500;

/** One finger uses the tool, and sends nothing until it lifts: a second finger or a long press can still cancel it. */
export function listenToTouch(surface: HTMLElement, { attention }: Game, hand: Hand): void {
  const fingers = new Map<number, Place>();
  let landed: Place = { x: 0, y: 0 };
  let longPress: ReturnType<typeof setTimeout> | undefined;

  const inspect = (): void => {
    hand.cancel();
    attention.pressed.value = attention.aimedPlace();
  };

  // Else the browser takes a quick stroke for a fling, and swallows the next tap to stop it.
  surface.addEventListener('touchstart', (event) => event.preventDefault(), { passive: false });

  surface.addEventListener('pointerdown', (event) => {
    if (event.pointerType !== 'touch') return;
    surface.focus();
    fingers.set(event.pointerId, placeOf(event));
    attention.pressed.value = undefined;
    clearTimeout(longPress);
    if (fingers.size > 1) {
      hand.cancel();
      attention.aim.value = undefined;
      return;
    }
    attention.aim.value = landed = placeOf(event);
    hand.use(event, { held: true });
    longPress = setTimeout(inspect, LONG_PRESS_MS);
  });

  surface.addEventListener('pointermove', (event) => {
    if (!fingers.has(event.pointerId)) return;
    const [before, place] = [spanOf(fingers), placeOf(event)];
    fingers.set(event.pointerId, place);
    if (fingers.size > 1) {
      const after = spanOf(fingers);
      attention.panByPixels(before.x - after.x, before.y - after.y);
      attention.zoomBy(after.length / before.length, after);
    } else if (hand.busy) {
      if (Math.hypot(place.x - landed.x, place.y - landed.y) > CLICK_SLOP_PIXELS) clearTimeout(longPress);
      attention.aim.value = place;
      hand.follow();
    }
  });

  const lift = (event: PointerEvent): void => {
    if (!fingers.delete(event.pointerId)) return;
    clearTimeout(longPress);
    if (event.type === 'pointerup') hand.release();
    else hand.cancel();
    attention.aim.value = undefined;
  };
  surface.addEventListener('pointerup', lift);
  surface.addEventListener('pointercancel', lift);
}

/** The middle of the first two fingers, and how far apart they are. */
function spanOf(fingers: Map<number, Place>): Place & { length: number } {
  const [a, b = a] = fingers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, length: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) };
}
