import type { EventKind, WorldEvent } from '../../shared/events.ts';
import type { Strike } from './synthesiser.ts';

export interface Sound {
  strikes: Strike[];
  /** It is not heard again sooner than this. */
  restSeconds: number;
  loudness?: (event: WorldEvent) => number;
}

// prettier-ignore
export const SOUNDS: Partial<Record<EventKind, Sound>> = {
  breach: { restSeconds: 0.5, loudness: ({ value }) => Math.min(1, value), strikes: [
    { wave: 'sine',     hertz: 110,  endHertz: 32,   seconds: 1.1,  gain: 0.8 },
    { wave: 'noise',    hertz: 2400, endHertz: 180,  seconds: 1.3,  gain: 0.9 },
  ] },
  glassBurst: { restSeconds: 0.12, strikes: [
    { wave: 'noise',    hertz: 7000, endHertz: 3500, seconds: 0.5,  gain: 0.6 },
    { wave: 'sine',     hertz: 3300, endHertz: 3100, seconds: 0.6,  gain: 0.12 },
  ] },
  built: { restSeconds: 0.07, strikes: [
    { wave: 'triangle', hertz: 240,  endHertz: 130,  seconds: 0.12, gain: 0.35 },
  ] },
  broken: { restSeconds: 0.09, strikes: [
    { wave: 'noise',    hertz: 1100, endHertz: 280,  seconds: 0.25, gain: 0.9 },
  ] },
  doorMoved: { restSeconds: 0.2, strikes: [
    { wave: 'noise',    hertz: 500,  endHertz: 1500, seconds: 0.3,  gain: 0.4 },
    { wave: 'sine',     hertz: 95,   endHertz: 70,   seconds: 0.2,  gain: 0.35 },
  ] },
};
