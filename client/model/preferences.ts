import { signal } from '@preact/signals';

export const QUALITIES = ['low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITIES)[number];

/** How this player likes to see and hear the world. */
export class Preferences {
  readonly pressure = signal(false);
  readonly colourBlind = signal(false);
  readonly foodTrail = signal(true);
  readonly homeTrail = signal(true);
  readonly cursors = signal(true);
  readonly probes = signal(true);
  readonly firstHint = signal(true);
  readonly muted = signal(false);
  /** The most that the player wants. */
  readonly quality = signal<Quality>('high');
  /** What is drawn now: `quality`, or less while frames run long. */
  readonly activeQuality = signal<Quality>('high');
  /** No shake and no flashes. */
  readonly reducedMotion = signal(false);
}
