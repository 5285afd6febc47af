import type { Effect } from './effect.ts';
import { ACTIONS } from './effects/actions.ts';
import { AIR } from './effects/air.ts';
import { EMOTIONS } from './effects/emotions.ts';
import { NATURE } from './effects/nature.ts';
import { PRECIPITATION } from './effects/precipitation.ts';

/** Every effect, in the order of drawing. A new one is a row, its picture, and at most one behaviour. */
export const EFFECTS = {
  ...ACTIONS,
  ...NATURE,
  ...AIR,
  ...PRECIPITATION,
  ...EMOTIONS,
} satisfies Record<string, Effect>;

export type EffectName = keyof typeof EFFECTS;
