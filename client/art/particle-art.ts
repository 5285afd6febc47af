import type { Art } from './pen.ts';

export const PARTICLE_ART = {} satisfies Record<string, Art>;
