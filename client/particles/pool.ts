import {
  CLASS_NAMES,
  CLASSES,
  MOST_EMITTERS,
  MOST_PARTICLES,
  Priority,
  type Budget,
  type ClassName,
} from './budgets.ts';
import type { Part } from './part.ts';
import { NO_EMITTER, Particles } from './particles.ts';

export const NO_SLOT = -1;

/** The live particles of one part, oldest first. */
export interface Group {
  readonly part: Part;
  readonly budget: Budget;
  readonly slots: Int32Array;
  count: number;
}

/** Hands out the slots of `particles`, within the budgets. All of its memory is taken at the start. */
export class Pool {
  readonly particles: Particles;
  readonly total: Budget;
  readonly classes: Record<ClassName, Budget>;
  /** In the order of the table, which is the order of drawing. */
  readonly groups: Group[];
  /** Live particles, by the index of their emitter. */
  readonly fromEmitter = new Int32Array(MOST_EMITTERS);
  private readonly byName: Map<string, Group>;
  private readonly byPriority: Group[];
  /** A stack: the slots from `total.used` on are free. */
  private readonly free: Int32Array;

  /** `scale` multiplies every budget. */
  constructor(parts: Record<string, Part>, scale = 1) {
    const budget = (label: string, most: number): Budget => ({
      label,
      used: 0,
      most: Math.ceil(most * scale),
    });
    this.total = budget('All particles', MOST_PARTICLES);
    this.classes = Object.fromEntries(
      CLASS_NAMES.map((name) => [name, budget(CLASSES[name].label, CLASSES[name].most)]),
    ) as Record<ClassName, Budget>;
    this.particles = new Particles(this.total.most);
    this.free = Int32Array.from({ length: this.total.most }, (_, slot) => slot);
    this.byName = new Map(
      Object.entries(parts).map(([name, part]) => {
        const ofClass = this.classes[part.class];
        return [name, { part, budget: ofClass, slots: new Int32Array(ofClass.most), count: 0 }];
      }),
    );
    this.groups = [...this.byName.values()];
    this.byPriority = this.groups.toSorted((a, b) => a.part.priority - b.part.priority);
  }

  group(partName: string): Group {
    const group = this.byName.get(partName);
    if (!group) throw new RangeError(`No effect has a part named ${partName}.`);
    return group;
  }

  /** Returns a slot, if need be that of a lesser particle, or else `NO_SLOT`. */
  take(group: Group, emitter = NO_EMITTER): number {
    const classIsFull = group.budget.used === group.budget.most;
    if ((classIsFull || this.total.used === this.total.most) && !this.evictFor(group, classIsFull)) {
      return NO_SLOT;
    }
    const slot = this.free[this.total.used++];
    group.slots[group.count++] = slot;
    group.budget.used++;
    this.particles.emitter[slot] = emitter;
    if (emitter !== NO_EMITTER) this.fromEmitter[emitter]++;
    return slot;
  }

  /** Frees those that have outlived their lifetimes, from `start` in the group on. */
  sweep(group: Group, start = 0): void {
    const { age, lifetime } = this.particles;
    const { slots, count } = group;
    let kept = start;
    for (let i = start; i < count; i++) {
      const slot = slots[i];
      if (age[slot] < lifetime[slot]) slots[kept++] = slot;
      else this.release(group, slot);
    }
    group.count = kept;
  }

  clear(): void {
    for (const group of this.groups) {
      while (group.count > 0) this.release(group, group.slots[--group.count]);
    }
  }

  private evictFor({ part, budget }: Group, withinClass: boolean): boolean {
    for (let i = 0; i < this.byPriority.length; i++) {
      const victim = this.byPriority[i];
      // A new breach even takes from an older one.
      if (victim.part.priority >= part.priority && part.priority !== Priority.urgent) break;
      if (victim.count === 0 || (withinClass && victim.budget !== budget)) continue;
      this.release(victim, victim.slots[0]);
      victim.slots.copyWithin(0, 1, victim.count--);
      return true;
    }
    return false;
  }

  private release(group: Group, slot: number): void {
    this.free[--this.total.used] = slot;
    group.budget.used--;
    const emitter = this.particles.emitter[slot];
    if (emitter !== NO_EMITTER) this.fromEmitter[emitter]--;
  }
}
