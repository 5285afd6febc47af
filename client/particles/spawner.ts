import type { Sky } from '../../shared/sky.ts';
import { CLASSES } from './budgets.ts';
import type { Emission } from './emission.ts';
import { detailAt, Viewpoint } from './lod.ts';
import { advance } from './motion.ts';
import type { Frame } from './part.ts';
import { NO_EMITTER } from './particles.ts';
import { NO_SLOT, type Group, type Pool } from './pool.ts';
import { tileOf, type Probe } from './probe.ts';
import type { Random } from './random.ts';
import { OWN_COLOUR, type Source } from './source.ts';

const WARM_UP_STEP_SECONDS = 0.1;

/** Brings particles to life, as many as distance, quality and the budgets allow. */
export class Spawner {
  readonly viewpoint = new Viewpoint();
  /** The share of particles that the quality setting keeps. */
  share = 1;
  allowsFlashes = true;
  private readonly warmUp: Frame;

  constructor(
    private readonly pool: Pool,
    private readonly probe: Probe,
    private readonly random: Random,
    sky: Sky,
  ) {
    this.warmUp = { seconds: WARM_UP_STEP_SECONDS, sky, probe, random, fellows: pool.groups[0] };
  }

  /** A burst that is in range shows at least one particle, since it tells of something. */
  burst(emission: Emission, source: Source, emitter = NO_EMITTER): void {
    const group = this.pool.group(emission.part);
    const wanted = emission.count * source.amount * this.detail(group, source);
    if (wanted === 0) return;
    const count = Math.min(Math.max(1, Math.floor(wanted + this.random.next())), mostFrom(emission, group));
    for (let i = 0; i < count; i++) this.spawn(emission, group, source, emitter);
  }

  /** One particle of a stream, or by chance none. Returns whether there was one. */
  trickle(emission: Emission, source: Source, emitter: number): boolean {
    const group = this.pool.group(emission.part);
    return this.random.next() < this.detail(group, source) && this.spawn(emission, group, source, emitter);
  }

  /** Moves the newest particle on, as if it had been let out at some moment of the warm-up. */
  backdateNewest(emission: Emission, sky: Sky): void {
    const group = this.pool.group(emission.part);
    const { particles } = this.pool;
    const slot = group.slots[group.count - 1];
    this.warmUp.sky = sky;
    let seconds = emission.warmUpSeconds * this.random.next();
    for (; seconds > 0 && particles.age[slot] < particles.lifetime[slot]; seconds -= WARM_UP_STEP_SECONDS) {
      this.warmUp.seconds = Math.min(seconds, WARM_UP_STEP_SECONDS);
      advance(particles, group, this.warmUp, group.count - 1);
    }
    this.pool.sweep(group, group.count - 1);
  }

  aliveFrom(emitter: number): number {
    return this.pool.fromEmitter[emitter];
  }

  private detail({ part }: Group, source: Source): number {
    const distance = this.viewpoint.distanceTo(source);
    if (distance >= part.range || (part.flashes && !this.allowsFlashes)) return 0;
    return detailAt(distance, part.lodScale) * this.share;
  }

  private spawn(emission: Emission, group: Group, source: Source, emitter: number): boolean {
    if (emitter !== NO_EMITTER && this.aliveFrom(emitter) >= mostFrom(emission, group)) return false;
    const slot = this.pool.take(group, emitter);
    if (slot === NO_SLOT) return false;
    const { random } = this;
    const { particles } = this.pool;
    const { part } = group;
    this.place(slot, group, source);
    part.velocity(particles, slot, source, random);
    random.draw(part.lifetime, particles.lifetime, slot);
    random.draw(part.size, particles.size, slot);
    particles.size[slot] *= source.scale;
    particles.age[slot] = particles.spin[slot] = 0;
    particles.phase[slot] = random.signed() * Math.PI;
    particles.rotation[slot] = part.spin ? particles.phase[slot] : 0;
    if (part.spin) random.draw(part.spin, particles.spin, slot);
    particles.colour[slot] =
      source.colour === OWN_COLOUR ? part.colours[(random.next() * part.colours.length) | 0] : source.colour;
    particles.alpha[slot] = part.fadeIn > 0 ? 0 : 1;
    return true;
  }

  private place(slot: number, { part }: Group, source: Source): void {
    const { x, y, z } = this.pool.particles;
    const radius = part.scatter * Math.sqrt(this.random.next());
    const angle = this.random.signed() * Math.PI;
    x[slot] = source.x + radius * Math.cos(angle);
    y[slot] = source.y + radius * Math.sin(angle);
    // From inside a wall it could come out on the far side.
    if (part.wallBounce !== undefined && this.probe.isWall(tileOf(x[slot]), tileOf(y[slot]))) {
      x[slot] = source.x;
      y[slot] = source.y;
    }
    this.random.draw(part.height, z, slot);
  }
}

function mostFrom(emission: Emission, { part }: Group): number {
  return Math.min(emission.most, CLASSES[part.class].mostFromOneSource);
}
