import { useLayoutEffect } from 'preact/hooks';
import type { Edges } from '../model/camera.ts';
import { useGame } from './hooks.ts';

/** Room under the top bars for the hint. It is kept after the hint goes, so that the map does not jump. */
const HINT_PIXELS = { oneLine: 46, twoLines: 64 };
const SHORT_WINDOW_PIXELS = 700;
const MARGIN_PIXELS = 6;

/** Tells the camera what the panels cover, whenever one opens or the window changes. */
export function useClearArea(): void {
  const { world, attention } = useGame();
  useLayoutEffect(() => {
    const measure = (): void => world.camera.keepClearOf(coveredEdges());
    measure();
    const observer = new ResizeObserver(measure);
    for (const element of document.querySelectorAll('.hud, .drawer')) observer.observe(element);
    return () => observer.disconnect();
  }, [attention.panel.value]);
}

function coveredEdges(): Edges {
  const [bars, dock, drawer] = ['.top', '.dock', '.drawer'].map((part) =>
    document.querySelector(part)?.getBoundingClientRect(),
  );
  // A drawer stands at the right, except on a phone, where it rises across the whole width.
  const [beside, below] = drawer?.left === 0 ? [undefined, drawer] : [drawer, dock];
  return {
    top: bars!.bottom + HINT_PIXELS[innerHeight < SHORT_WINDOW_PIXELS ? 'oneLine' : 'twoLines'],
    right: beside ? innerWidth - beside.left + MARGIN_PIXELS : 0,
    bottom: innerHeight - below!.top + MARGIN_PIXELS,
  };
}
