import { Diorama } from '../../../client/gallery/diorama.ts';
import type { StageSet } from '../../../client/gallery/sets.ts';
import { Preferences } from '../../../client/model/preferences.ts';
import type { Director } from '../../../client/particles/director.ts';
import { buildRepertoire, type Effect } from '../../../client/particles/effect.ts';
import { EFFECTS } from '../../../client/particles/effects.ts';
import { burst, type Emission } from '../../../client/particles/emission.ts';
import type { Particles } from '../../../client/particles/particles.ts';
import { Source } from '../../../client/particles/source.ts';
import type { WorldEvent } from '../../../shared/events.ts';
import type { Sky } from '../../../shared/sky.ts';
import { roomMap } from '../../support/worlds.ts';

export const FRAME_SECONDS = 1 / 60;
export const MIDDLE = 20.5;

/** A copy of each live particle of an effect or a part. */
export function alive({ engine: { pool } }: Director, name: string) {
  return pool.groups
    .filter((group) => group.part.effect === name || (!(name in EFFECTS) && group === pool.group(name)))
    .flatMap(({ part, slots, count }) =>
      [...slots.subarray(0, count)].map((slot) => {
        const state = Object.entries(pool.particles).map(([field, column]) => [field, column[slot]]);
        return { part, slot, ...(Object.fromEntries(state) as Record<keyof Particles, number>) };
      }),
    );
}

export type Seen = ReturnType<typeof alive>[number];

interface Options extends Partial<StageSet> {
  sky?: Partial<Sky>;
  effects?: Record<string, Effect>;
  /** Without them, only what a test emits appears. */
  causes?: boolean;
}

/** The real engine and table in a still room with no simulation, seen from close enough for full detail. */
export function rig({ sky = {}, effects = EFFECTS, causes = false, ...set }: Options = {}) {
  const repertoire = buildRepertoire(effects);
  const preferences = new Preferences();
  const diorama = new Diorama(
    { map: roomMap(41, 41), walks: [], script: [], ...set },
    sky,
    causes ? repertoire : { ...repertoire, causes: [] },
    preferences,
  );
  const { director, world, ants } = diorama;
  world.camera.viewport = { width: 4000, height: 4000 };
  world.camera.showWholeMap();
  diorama.advance(0);

  const run = (seconds: number, eachFrame?: () => void) => {
    for (let frame = Math.round(seconds / FRAME_SECONDS); frame > 0; frame--) {
      diorama.advance(FRAME_SECONDS);
      eachFrame?.();
    }
  };
  const play = (emission: Emission, source: Partial<Source> = {}) =>
    director.engine.play(emission, Object.assign(new Source(), { x: MIDDLE, y: MIDDLE }, source));
  return {
    diorama,
    director,
    world,
    ants,
    preferences,
    run,
    play,
    alive: (name: string) => alive(director, name),
    tell: (event: Pick<WorldEvent, 'kind'> & Partial<WorldEvent>) =>
      world.receiveEvents([{ x: MIDDLE, y: MIDDLE, dx: 0, dy: 0, value: 0, ...event }]),
    /** One particle, in each frame of its life. */
    lifeOf(part: string, source?: Partial<Source>) {
      play(burst(part, 1), source);
      const life: Seen[] = [];
      for (let [seen] = alive(director, part); seen; [seen] = alive(director, part)) {
        life.push(seen);
        run(FRAME_SECONDS);
      }
      return life;
    },
  };
}

/** How many times a series changes direction. */
export function turnsIn(values: number[]) {
  const signs = values
    .slice(1)
    .map((value, at) => Math.sign(value - values[at]))
    .filter(Boolean);
  return signs.filter((sign, at) => at > 0 && sign !== signs[at - 1]).length;
}

export function rangeOf(values: number[]) {
  return Math.max(...values) - Math.min(...values);
}
