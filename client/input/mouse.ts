import { clamp } from '../../shared/geometry.ts';
import type { Place } from '../model/camera.ts';
import type { Game } from '../net/game.ts';
import type { Hand } from './hand.ts';

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
const ZOOM_A_NOTCH = 1.2;
const PINCH_PIXELS_TO_DOUBLE = 70;
/** A trackpad starts gently, but its flings are as large as a wheel's notches: so a run of events is judged by its first. */
const SCROLL_RUN_GAP_MS = 250;
const LEAST_NOTCH_PIXELS = 40;
/** The step of a wheel on a Mac. */
const MAC_NOTCH_PIXELS = 4.000244140625;

/** The world's surface fills the window, so the window's pixels are its own. */
export function placeOf({ clientX, clientY }: MouseEvent): Place {
  return { x: clientX, y: clientY };
}

export function listenToMouse(surface: HTMLElement, { attention }: Game, hand: Hand): void {
  const on = (
    type: `pointer${'down' | 'move' | 'up' | 'cancel' | 'leave'}`,
    handle: (event: PointerEvent) => void,
  ): void => surface.addEventListener(type, (event) => event.pointerType !== 'touch' && handle(event));

  on('pointerdown', (event) => {
    if (event.button > RIGHT_BUTTON) return;
    surface.setPointerCapture(event.pointerId);
    attention.aim.value = placeOf(event);
    attention.pressed.value = undefined;
    if (event.button === MIDDLE_BUTTON) hand.grab();
    // Ctrl and a click is a Mac's right button.
    else hand.use(event, { opposite: event.button === RIGHT_BUTTON || event.ctrlKey });
  });
  on('pointermove', (event) => {
    attention.aim.value = placeOf(event);
    hand.follow();
  });
  on('pointerup', () => hand.release());
  on('pointercancel', () => hand.cancel());
  on('pointerleave', () => (attention.aim.value = undefined));

  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  surface.addEventListener('mousedown', (event) => event.button === MIDDLE_BUTTON && event.preventDefault());
}

export function listenToWheel(surface: HTMLElement, { attention }: Game): void {
  let [lastMs, isWheel] = [-Infinity, true];
  const scroll = (event: WheelEvent): void => {
    event.preventDefault();
    if (event.timeStamp - lastMs > SCROLL_RUN_GAP_MS) isWheel = isNotch(event);
    lastMs = event.timeStamp;
    if (isWheel) {
      const notches = Math.sign(event.deltaY) * clamp(Math.abs(event.deltaY) / 100, 1, 4);
      attention.zoomBy(ZOOM_A_NOTCH ** -notches, placeOf(event));
    } else if (event.ctrlKey) {
      // Browsers report a pinch on a trackpad as scrolling with Ctrl.
      attention.zoomBy(2 ** (-event.deltaY / PINCH_PIXELS_TO_DOUBLE), placeOf(event));
    } else attention.panByPixels(event.deltaX, event.deltaY);
  };
  surface.addEventListener('wheel', scroll, { passive: false });
}

function isNotch({ deltaMode, deltaX, deltaY }: WheelEvent): boolean {
  if (deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return true;
  return (
    deltaX === 0 &&
    deltaY !== 0 &&
    (Math.abs(deltaY) >= LEAST_NOTCH_PIXELS || deltaY % MAC_NOTCH_PIXELS === 0)
  );
}
