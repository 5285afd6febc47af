export const TRAILS = ['food', 'home'] as const;
export type TrailName = (typeof TRAILS)[number];

/** What can be seen of an ant, as bits. */
export const AntLook = {
  carrying: 1,
  /** Its crumb is poor food. */
  poorLoad: 2,
  /** Resting in the nest, or not yet released from it. */
  inNest: 4,
  /** Short of air. */
  weak: 8,
  /** The wind has taken it. */
  blown: 16,
} as const;
export const ANT_LOOK_BITS = 5;

export const DEATH_CAUSES = ['space', 'suffocation', 'hunger', 'age'] as const;
export type DeathCause = (typeof DEATH_CAUSES)[number];
