/**
 * Every particle's state, by slot. Lengths are tiles and times are seconds.
 * `x` and `y` are the place on the map, and `z` is the height above it.
 */
export class Particles {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly vz: Float32Array;
  readonly rotation: Float32Array;
  /** Radians a second. */
  readonly spin: Float32Array;
  readonly size: Float32Array;
  readonly age: Float32Array;
  readonly lifetime: Float32Array;
  /** Set afresh in every frame: first by the fade, then by the behaviour. */
  readonly alpha: Float32Array;
  /** A random angle, which keeps neighbours out of step. */
  readonly phase: Float32Array;
  /** 0xRRGGBB. */
  readonly colour: Int32Array;
  /** The index of the emitter that it belongs to, or `NO_EMITTER`. */
  readonly emitter: Int32Array;

  constructor(capacity: number) {
    const column = (): Float32Array => new Float32Array(capacity);
    [this.x, this.y, this.z] = [column(), column(), column()];
    [this.vx, this.vy, this.vz] = [column(), column(), column()];
    [this.rotation, this.spin, this.size] = [column(), column(), column()];
    [this.age, this.lifetime, this.alpha, this.phase] = [column(), column(), column(), column()];
    this.colour = new Int32Array(capacity);
    this.emitter = new Int32Array(capacity);
  }
}

export const NO_EMITTER = -1;
