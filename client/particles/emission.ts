/** How an emitter lets out one part. */
export interface Emission {
  /** The name of a part, of this effect or another. */
  readonly part: string;
  /** At the start of each loop. */
  readonly count: number;
  readonly perSecond: number;
  /** It starts as if it had already run for this long. */
  readonly warmUpSeconds: number;
  readonly loopSeconds: number;
  readonly loops: number;
  /** In local space, particles move with their emitter. */
  readonly space: 'world' | 'local';
  /** Particles alive at once, if fewer than the class allows. */
  readonly most: number;
}

type Options = Partial<Omit<Emission, 'part' | 'count' | 'perSecond'>>;

function emission(part: string, count: number, perSecond: number, options: Options): Emission {
  const { warmUpSeconds = 0, loopSeconds = 0, loops = 1, space = 'world', most = Infinity } = options;
  return { part, count, perSecond, warmUpSeconds, loopSeconds, loops, space, most };
}

export function burst(part: string, count: number, options: Options = {}): Emission {
  return emission(part, count, 0, options);
}

/** With no `loopSeconds`, it never ends. */
export function continuous(part: string, perSecond: number, options: Options = {}): Emission {
  return emission(part, 0, perSecond, { loopSeconds: Infinity, ...options });
}
