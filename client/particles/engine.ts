import type { Sky } from '../../shared/sky.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';
import { CLASSES, MOST_EMITTERS, type Budget } from './budgets.ts';
import type { Emission } from './emission.ts';
import { Emitter, type Spread } from './emitter.ts';
import { advance } from './motion.ts';
import type { Frame, Offspring, Part } from './part.ts';
import { Pool, type Group } from './pool.ts';
import { Probe } from './probe.ts';
import { Random } from './random.ts';
import { NO_ANT, Source } from './source.ts';
import { Spawner } from './spawner.ts';

const MOST_PARENTS_A_FRAME = 512;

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
    for (let i = 0; i < emitters.length; i++) this.follow(emitters[i]);
    for (let i = 0; i < groups.length; i++) this.move(groups[i]);
    for (let i = 0; i < emitters.length; i++) this.run(emitters[i]);
  }

  clear(): void {
    this.pool.clear();
    for (const emitter of this.emitters) emitter.emission = undefined;
    this.emitterBudget.used = 0;
  }

  private follow({ emission, source, index }: Emitter): void {
    const { x, y } = source;
    if (!emission || source.ant === NO_ANT) return;
    if (!this.moment.followAnt(source)) this.emitters[index].stop();
    if (emission.space === 'world') return;
    const { particles } = this.pool;
    const { slots, count } = this.pool.group(emission.part);
    for (let i = 0; i < count; i++) {
      if (particles.emitter[slots[i]] !== index) continue;
      particles.x[slots[i]] += source.x - x;
      particles.y[slots[i]] += source.y - y;
    }
  }

  private run(emitter: Emitter): void {
    if (!emitter.emission) return;
    this.keepTimeOf(this.pool.group(emitter.emission.part));
    emitter.run(this.spawner, this.frame);
    if (emitter.isSpent && this.pool.fromEmitter[emitter.index] === 0) {
      emitter.emission = undefined;
      this.emitterBudget.used--;
    }
  }

  private keepTimeOf({ part }: Group): void {
    this.frame.seconds = CLASSES[part.class].pauses ? this.moment.worldSeconds : this.moment.seconds;
  }

  private move(group: Group): void {
    if (group.count === 0) return;
    this.keepTimeOf(group);
    if (this.frame.seconds === 0) return;
    const { offspring } = group.part;
    advance(this.pool.particles, group, this.frame);
    if (offspring) this.noteParents(group);
    this.pool.sweep(group);
    if (offspring) this.bear(offspring);
  }

  private noteParents({ slots, count }: Group): void {
    const { x, y, age, lifetime } = this.pool.particles;
    for (let i = 0; i < count && this.parentCount < MOST_PARENTS_A_FRAME; i++) {
      if (age[slots[i]] < lifetime[slots[i]]) continue;
      const parent = this.parents[this.parentCount++];
      parent.x = x[slots[i]];
      parent.y = y[slots[i]];
    }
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
