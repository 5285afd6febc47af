import type { Camera } from '../model/camera.ts';
import type { Part } from './part.ts';
import type { Particles } from './particles.ts';
import { tileOf, type Probe } from './probe.ts';

/** The view is from above and a little from the south, so height shows as a move up the screen. */
const LIFT = 0.6;

const FAINTEST = 0.004;
const THINNEST_EDGE_ON = 0.25;

/** How one particle is to be drawn, in tiles. It is filled in again for each. */
export class Figure {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  angle = 0;
  colour = 0;
  opacity = 0;

  constructor(
    private readonly particles: Particles,
    private readonly probe: Probe,
    private readonly camera: Camera,
  ) {}

  /** Returns false if there is nothing to see. */
  depict(slot: number, part: Part): boolean {
    const { particles, camera } = this;
    this.opacity = particles.alpha[slot] * part.opacity;
    if (this.opacity < FAINTEST) return false;
    const magnified = Math.max(1, part.leastPixels / (part.size.centre * camera.pixelsPerTile));
    const youth = 1 - particles.age[slot] / particles.lifetime[slot];
    const size = particles.size[slot] * magnified * (part.growth + (1 - part.growth) * youth * youth);
    // A sign that is drawn larger must also stand further off, or it would hide its ant.
    const lift = part.class === 'emotion' ? LIFT * Math.sqrt(magnified) : LIFT;
    this.x = particles.x[slot];
    this.y = particles.y[slot] - particles.z[slot] * lift;
    this.width = this.height = size;
    this.angle = particles.rotation[slot];
    this.colour = particles.colour[slot];
    if (part.tumble > 0 && (particles.z[slot] > 0 || Math.abs(particles.spin[slot]) > 1))
      this.tumble(slot, part);
    if (part.streakSeconds > 0) {
      const vx = particles.vx[slot];
      const vy = particles.vy[slot] - particles.vz[slot] * lift;
      this.width += Math.sqrt((vx * vx + vy * vy) * magnified) * part.streakSeconds;
      this.angle = Math.atan2(vy, vx);
    }
    const reach = Math.max(this.width, part.glow);
    if (Math.abs(this.x - camera.x) > camera.x - camera.left + reach) return false;
    if (Math.abs(this.y - camera.y) > camera.y - camera.top + reach) return false;
    return !(part.needsAir && this.probe.read(tileOf(this.x), tileOf(this.y)).inVacuum);
  }

  private tumble(slot: number, part: Part): void {
    const turn = this.particles.age[slot] * part.tumble + this.particles.phase[slot];
    this.height *= Math.max(THINNEST_EDGE_ON, Math.abs(Math.cos(turn)));
  }
}
