import type { Sky } from '../../shared/sky.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';
import { CLASSES, MOST_EMITTERS, type Budget } from './budgets.ts';
import type { Emission } from './emission.ts';
import { Emitter, type Spread } from './emitter.ts';
import { advance } from './motion.ts';
import type { Frame, Offspring, Part } from './part.ts';
import { NO_EMITTER } from './particles.ts';
import { Pool, type Group } from './pool.ts';
import { Probe } from './probe.ts';
import { Random } from './random.ts';
import { NO_ANT, Source } from './source.ts';
import { Spawner } from './spawner.ts';

const MOST_PARENTS_A_FRAME = 256;

/** What the engine needs to know of the world in a frame. */
export interface Moment {
  seconds: number;
  /** The same, but 0 while the world is paused. */
  worldSeconds: number;
  sky: Sky;
  /** Moves the source to where its ant now is. Returns false once that ant is gone. */
  followAnt(source: Source): boolean;
}

/** Runs emitters and moves particles. It knows no effect by name, and nothing of how they are drawn. */
export class Engine {
  readonly pool: Pool;
  readonly spawner: Spawner;
  readonly probe: Probe;
  readonly random = new Random();
  readonly emitterBudget: Budget = { label: 'Emitters', used: 0, most: MOST_EMITTERS };
  private readonly emitters = Array.from({ length: MOST_EMITTERS }, (_, index) => new Emitter(index));
  private readonly frame: Frame;
  /** Where particles with offspring ended. They wait, since a birth may evict from the group being moved. */
  private readonly parents = Array.from({ length: MOST_PARENTS_A_FRAME }, () => new Source());
  private parentCount = 0;

  constructor(
    parts: Record<string, Part>,
    mirror: Mirror,
    private readonly moment: Moment,
    budgetScale = 1,
  ) {
    this.pool = new Pool(parts, budgetScale);
    this.probe = new Probe(mirror);
    const { probe, random } = this;
    this.spawner = new Spawner(this.pool, probe, random, moment.sky);
    this.frame = { seconds: 0, sky: moment.sky, probe, random, fellows: this.pool.groups[0] };
  }

  /** Returns its emitter, unless all are busy or it is a single burst, which needs none. */
  play(emission: Emission, source: Source, spread?: Spread): Emitter | undefined {
    if (emission.loopSeconds === 0 && emission.space === 'world' && source.ant === NO_ANT) {
      this.spawner.burst(emission, source);
      return undefined;
    }
    const emitter = this.emitters.find(isIdle);
    emitter?.start(emission, source, spread);
    if (emitter) this.emitterBudget.used++;
    return emitter;
  }

  /** An ant shows one thing at a time, which also holds it to its budget. */
  isRiding(ant: number): boolean {
    return this.emitters.some(({ emission, source }) => emission && source.ant === ant);
  }

  step(): void {
    const { emitters } = this;
    const { groups } = this.pool;
    this.frame.sky = this.moment.sky;
    for (let i = 0; i < emitters.length; i++) if (emitters[i].emission) this.follow(emitters[i]);
    for (let i = 0; i < groups.length; i++) this.move(groups[i]);
    for (let i = 0; i < emitters.length; i++) this.run(emitters[i]);
  }

  clear(): void {
    this.pool.clear();
    for (const emitter of this.emitters) emitter.emission = undefined;
    this.emitterBudget.used = 0;
  }

  private follow(emitter: Emitter): void {
    const { source } = emitter;
    if (source.ant === NO_ANT) return;
    const { x, y } = source;
    if (!this.moment.followAnt(source)) emitter.stop();
    if (emitter.emission?.space === 'world') return;
    emitter.movedX = source.x - x;
    emitter.movedY = source.y - y;
  }

  private run(emitter: Emitter): void {
    if (!emitter.emission) return;
    this.turnTo(this.pool.group(emitter.emission.part));
    emitter.run(this.spawner, this.frame);
    if (emitter.isSpent && this.pool.fromEmitter[emitter.index] === 0) {
      emitter.emission = undefined;
      this.emitterBudget.used--;
    }
  }

  private turnTo(group: Group): void {
    this.frame.fellows = group;
    this.frame.seconds = CLASSES[group.part.class].pauses ? this.moment.worldSeconds : this.moment.seconds;
  }

  private move(group: Group): void {
    this.turnTo(group);
    const { frame, emitters } = this;
    const { part, slots, count } = group;
    if (count === 0 || frame.seconds === 0) return;
    const { particles } = this.pool;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const emitter = particles.emitter[slot];
      if (emitter !== NO_EMITTER) {
        particles.x[slot] += emitters[emitter].movedX;
        particles.y[slot] += emitters[emitter].movedY;
      }
      if (advance(particles, slot, part, frame) && part.offspring) this.noteParent(slot);
    }
    this.pool.sweep(group);
    if (part.offspring) this.bear(part.offspring);
  }

  private noteParent(slot: number): void {
    if (this.parentCount === MOST_PARENTS_A_FRAME) return;
    const parent = this.parents[this.parentCount++];
    parent.x = this.pool.particles.x[slot];
    parent.y = this.pool.particles.y[slot];
  }

  private bear({ emissions, chance }: Offspring): void {
    const likelihood = chance(this.moment.sky);
    while (this.parentCount > 0) {
      const parent = this.parents[--this.parentCount];
      if (this.random.next() >= likelihood) continue;
      for (let i = 0; i < emissions.length; i++) this.play(emissions[i], parent);
    }
  }
}

function isIdle(emitter: Emitter): boolean {
  return !emitter.emission;
}
