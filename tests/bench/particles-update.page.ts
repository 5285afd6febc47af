// Runs in Chromium. Neither side draws: this is the cost of moving particles on by one frame.
import Phaser from 'phaser';
import { median } from 'simple-statistics';
import { Diorama } from '../../client/gallery/diorama.ts';
import { Preferences } from '../../client/model/preferences.ts';
import { CLASSES } from '../../client/particles/budgets.ts';
import { buildRepertoire } from '../../client/particles/effect.ts';
import { EFFECTS } from '../../client/particles/effects.ts';
import { burst } from '../../client/particles/emission.ts';
import { Engine } from '../../client/particles/engine.ts';
import { Figure } from '../../client/particles/figure.ts';
import { definePart, type PartOptions } from '../../client/particles/part.ts';
import { between, exactly } from '../../client/particles/random.ts';
import { Source } from '../../client/particles/source.ts';
import { radial } from '../../client/particles/velocity.ts';
import { millisecondsOf } from './benchmark.ts';

const PARTICLES = 5000;
const FRAME_SECONDS = 1 / 60;
const FRAMES = 200;
/** Every particle outlives the frames that are timed, and reaches its fade within them. */
const LIFETIME_SECONDS = (FRAMES + 5) * FRAME_SECONDS;
const SIDE_TILES = 96;

/** A hall of pillars and plants, open to space on the right, with a whirlwind in it. */
function storm() {
  const symbolAt = (x: number, y: number) =>
    x % 8 < 2 && y % 8 < 2 ? '#' : x % 8 === 4 && y % 8 === 4 ? 'P' : '.';
  const rows = Array.from({ length: SIDE_TILES }, (_, y) =>
    Array.from({ length: SIDE_TILES }, (_, x) => symbolAt(x, y)).join(''),
  );
  const wind = (x: number, y: number): [number, number] => [(48 - y) / 900, (x - 48) / 900];
  const set = { map: rows.join('\n'), walks: [], wind };
  const sky = { weather: 'rain', intensity: 1, daylight: 0 } as const;
  const diorama = new Diorama(set, sky, buildRepertoire(EFFECTS), new Preferences());
  diorama.world.camera.viewport = { width: 1280, height: 1280 };
  diorama.world.camera.showWholeMap();
  return diorama;
}

function timerOfOurs(count: number, options: Partial<PartOptions> = {}) {
  const { mirror, state } = storm().world;
  const part = definePart('bench', 'weather', {
    art: 'mote',
    size: exactly(1),
    lifetime: exactly(LIFETIME_SECONDS),
    velocity: radial(between(2, 6)),
    height: exactly(100),
    gravity: 9.8,
    spin: between(-3, 3),
    scatter: SIDE_TILES / 3,
    ...options,
  });
  const moment = {
    seconds: FRAME_SECONDS,
    worldSeconds: FRAME_SECONDS,
    sky: state.sky,
    followAnt: () => false,
  };
  const engine = new Engine({ part }, mirror, moment, count / CLASSES.weather.most);
  const source = Object.assign(new Source(), { x: SIDE_TILES / 2, y: SIDE_TILES / 2 });
  return () => {
    engine.clear();
    while (engine.pool.total.used < count) engine.play(burst('part', 1000), source);
    const milliseconds = millisecondsOf(() => engine.step(), FRAMES);
    return checked(milliseconds, engine.pool.total.used, count);
  };
}

function checked(milliseconds: number, alive: number, wanted: number) {
  if (alive !== wanted) throw new Error(`${alive} particles were alive, not ${wanted}.`);
  return milliseconds;
}

const phaserEmitter = new Promise<Phaser.GameObjects.Particles.ParticleEmitter>((resolve) => {
  new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    scene: {
      create(this: Phaser.Scene) {
        this.game.pause();
        const motion = { speed: { min: 2, max: 6 }, gravityY: 9.8, rotate: { start: 0, end: 360 } };
        const life = { lifespan: 1000 * LIFETIME_SECONDS, alpha: { start: 1, end: 0 }, emitting: false };
        resolve(this.add.particles(0, 0, '__WHITE', { ...motion, ...life }));
      },
    },
  });
});

export const ours = timerOfOurs(PARTICLES);

export async function baseline() {
  const emitter = await phaserEmitter;
  emitter.killAll().explode(PARTICLES);
  const milliseconds = millisecondsOf(() => emitter.preUpdate(0, 1000 * FRAME_SECONDS), FRAMES);
  return checked(milliseconds, emitter.getAliveParticleCount(), PARTICLES);
}

function typical(measure: () => number) {
  return median(Array.from({ length: 7 }, measure));
}

/** The game's own table at work: surveys, births, deaths, behaviours, and working out what to draw. */
function wholeFrames() {
  const { director, world } = storm();
  const { pool, probe } = director.engine;
  const figure = new Figure(pool.particles, probe, world.camera);
  const frame = () => {
    director.advance(FRAME_SECONDS);
    for (let group = 0; group < pool.groups.length; group++) {
      const { part, slots, count } = pool.groups[group];
      for (let i = 0; i < count; i++) figure.depict(slots[i], part);
    }
  };
  millisecondsOf(frame, 10 * FRAMES);
  const heap = () => (performance as unknown as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;
  const bytesAFrame = () => {
    gc!();
    const before = heap();
    millisecondsOf(frame, 60);
    return (heap() - before) / 60;
  };
  return {
    'storm, ms a frame': typical(() => millisecondsOf(frame, FRAMES)),
    'storm, live particles': pool.total.used,
    'storm, bytes allocated a frame': typical(bytesAFrame),
  };
}

export function extras() {
  const inWind = { windGrip: 5, wallBounce: 0.5 };
  return {
    '5,000 with wind and collisions, ms': typical(timerOfOurs(PARTICLES, inWind)),
    '50,000, ms': typical(timerOfOurs(10 * PARTICLES)),
    '50,000 with wind and collisions, ms': typical(timerOfOurs(10 * PARTICLES, inWind)),
    ...wholeFrames(),
  };
}
