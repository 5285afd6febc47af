import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Sky } from '../../shared/sky.ts';
import { Preferences } from '../model/preferences.ts';
import type { Repertoire } from '../particles/effect.ts';
import { Diorama } from './diorama.ts';
import { Painter } from './painter.ts';
import type { StageSet } from './sets.ts';

/** Far enough in that even a still picture shows the effect. */
const OPENING_SECONDS = 2.5;
const OPENING_STEP_SECONDS = 0.05;

const preferences = new Preferences();
preferences.reducedMotion.value = matchMedia('(prefers-reduced-motion: reduce)').matches;

export const playing = signal(!preferences.reducedMotion.value);

interface Props {
  label: string;
  set: StageSet;
  sky?: Partial<Sky>;
  repertoire: Repertoire;
}

/** A canvas that plays while it is on screen. */
export function Showcase({ label, set, sky, repertoire }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const onScreen = useRef(false);

  useEffect(() => {
    const resizes = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    const scrolls = new IntersectionObserver(
      (entries) => (onScreen.current = entries.at(-1)!.isIntersecting),
    );
    for (const observer of [resizes, scrolls]) observer.observe(canvas.current!);
    return () => [resizes, scrolls].forEach((observer) => observer.disconnect());
  }, []);

  useEffect(() => {
    if (width === 0) return undefined;
    const diorama = new Diorama(set, sky ?? {}, repertoire, preferences);
    const painter = new Painter(canvas.current!, diorama);
    for (let at = 0; at < OPENING_SECONDS; at += OPENING_STEP_SECONDS) diorama.advance(OPENING_STEP_SECONDS);
    painter.paint();
    let lastMs: number | undefined;
    let request = requestAnimationFrame(function frame(nowMs) {
      request = requestAnimationFrame(frame);
      if (lastMs !== undefined && onScreen.current && playing.peek()) {
        diorama.advance(Math.min(0.1, (nowMs - lastMs) / 1000));
        painter.paint();
      }
      lastMs = nowMs;
    });
    return () => cancelAnimationFrame(request);
  }, [set, sky, repertoire, width]);

  return <canvas ref={canvas} role="img" aria-label={label} />;
}
