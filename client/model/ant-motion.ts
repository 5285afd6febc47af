import { AntLook } from '../../shared/colony.ts';
import { ANT_ID_COUNT, ANT_UNITS_PER_TILE, type AntList } from '../../shared/wire/ant-list.ts';
import { ANT_FRAMES_PER_SECOND } from '../../shared/wire/layers.ts';

/** A glide outlasts the wait for the next frame, so that a frame that is a little late stops no ant. */
const GLIDE_SECONDS = 1.3 / ANT_FRAMES_PER_SECOND;
/** In one frame at normal speed. An ant that has gone further was put there, and fades across. */
const LONGEST_WALK_TILES = 3;
const LONGEST_FLIGHT_TILES = 16;
/** Shorter moves are mostly rounding, and say nothing of where an ant faces. */
const SHORTEST_TURNING_MOVE_TILES = 0.12;
/** Faster legs would only flicker. */
const MOST_STRIDE_TILES = 1.2;
const TUMBLE_RADIANS = 1.9;
const TURN = 2 * Math.PI;

/** Where each number is in an ant's glide. The first five are pairs: at its start, then at its end. */
export const Glide = { x: 0, y: 2, heading: 4, stride: 6, opacity: 8, look: 10, id: 11 } as const;
export const GLIDE_FLOATS = 12;
const { x: X, y: Y, heading: HEADING, stride: STRIDE, opacity: OPACITY, look: LOOK, id: ID } = Glide;

/** Turns a few ant frames a second into smooth motion. Ants are numbered from 0 to `count`, anew each frame. */
export class AntMotion {
  count = 0;
  /** `count`, and after those the ants that are fading from where they last were. */
  glideCount = 0;
  glides = new Float32Array(0);
  /** How far every glide has got, from 0 to 1. */
  progress = 1;
  /** Grows whenever `glides` changes. */
  revision = 0;
  private earlier = new Float32Array(0);
  private earlierCount = 0;
  private startSeconds = -Infinity;
  /** By id. It is stale unless the glide there has that id. */
  private readonly indices = new Int32Array(ANT_ID_COUNT);

  /** `speed` is the world's, where 1 is real time. With 0, no ant is taken to have walked to its new place. */
  receiveFrame(chunks: ReadonlyMap<number, AntList>, nowSeconds: number, speed: number): void {
    this.advanceTo(nowSeconds);
    [this.earlier, this.glides] = [this.glides, this.earlier];
    this.earlierCount = this.count;
    let needed = this.count;
    for (const list of chunks.values()) needed += list.count;
    if (this.glides.length < needed * GLIDE_FLOATS) this.glides = new Float32Array(2 * needed * GLIDE_FLOATS);

    this.count = 0;
    for (const list of chunks.values()) {
      for (let i = 0; i < list.count; i++) this.follow(list, i, speed);
    }
    this.fadeOutTheRest();
    this.startSeconds = nowSeconds;
    this.progress = 0;
    this.revision++;
  }

  advanceTo(nowSeconds: number): void {
    this.progress = Math.min(1, (nowSeconds - this.startSeconds) / GLIDE_SECONDS);
  }

  /** In tiles. */
  xAt(index: number): number {
    return this.between(this.glides, index * GLIDE_FLOATS + X);
  }

  yAt(index: number): number {
    return this.between(this.glides, index * GLIDE_FLOATS + Y);
  }

  /** In radians, clockwise from the right. */
  headingAt(index: number): number {
    return this.between(this.glides, index * GLIDE_FLOATS + HEADING);
  }

  /** Grows as the legs move: by 1 for each tile walked, at normal speed. */
  strideAt(index: number): number {
    return this.between(this.glides, index * GLIDE_FLOATS + STRIDE);
  }

  opacityAt(index: number): number {
    return this.between(this.glides, index * GLIDE_FLOATS + OPACITY);
  }

  /** `AntLook` bits. */
  lookAt(index: number): number {
    return this.glides[index * GLIDE_FLOATS + LOOK];
  }

  idAt(index: number): number {
    return this.glides[index * GLIDE_FLOATS + ID];
  }

  /** -1 if that ant is not in view. */
  indexOf(id: number): number {
    const index = this.indices[id];
    return index < this.count && this.idAt(index) === id ? index : -1;
  }

  placeOf(id: number): { x: number; y: number } | undefined {
    const index = this.indexOf(id);
    return index < 0 ? undefined : { x: this.xAt(index), y: this.yAt(index) };
  }

  /** The id of the nearest ant outside the nest. */
  nearest(x: number, y: number, radius: number): number | undefined {
    let nearest: number | undefined;
    let least = radius * radius;
    for (let index = 0; index < this.count; index++) {
      const at = index * GLIDE_FLOATS;
      const squared =
        (this.between(this.glides, at + X) - x) ** 2 + (this.between(this.glides, at + Y) - y) ** 2;
      if (squared > least || this.lookAt(index) & AntLook.inNest) continue;
      least = squared;
      nearest = this.idAt(index);
    }
    return nearest;
  }

  private between(glides: Float32Array, at: number): number {
    return glides[at] + (glides[at + 1] - glides[at]) * this.progress;
  }

  private follow(list: AntList, i: number, speed: number): void {
    const { glides, earlier } = this;
    const id = list.ids[i];
    const at = this.count * GLIDE_FLOATS;
    const was = this.indices[id] * GLIDE_FLOATS;
    const known = this.indices[id] < this.earlierCount && earlier[was + ID] === id;
    this.indices[id] = this.count++;
    glides[at + X + 1] = (list.x[i] + 0.5) / ANT_UNITS_PER_TILE;
    glides[at + Y + 1] = (list.y[i] + 0.5) / ANT_UNITS_PER_TILE;
    glides[at + OPACITY + 1] = 1;
    glides[at + LOOK] = list.looks[i];
    glides[at + ID] = id;
    if (known && this.couldHaveMoved(was, at, speed)) this.glideOn(was, at);
    else this.fadeIn(at, id);
  }

  private couldHaveMoved(was: number, at: number, speed: number): boolean {
    const { glides, earlier } = this;
    const before = earlier[was + LOOK];
    const after = glides[at + LOOK];
    const resting = after & AntLook.inNest;
    if ((before & AntLook.inNest) !== resting) return false;
    const tiles = resting ? 0 : (before | after) & AntLook.blown ? LONGEST_FLIGHT_TILES : LONGEST_WALK_TILES;
    const dx = glides[at + X + 1] - earlier[was + X + 1];
    const dy = glides[at + Y + 1] - earlier[was + Y + 1];
    return dx * dx + dy * dy <= (tiles * speed) ** 2;
  }

  /** It starts from where the ant is drawn now, so a frame that comes early or late makes no jerk. */
  private glideOn(was: number, at: number): void {
    const { glides, earlier } = this;
    for (let pair = X; pair <= OPACITY; pair += 2) glides[at + pair] = this.between(earlier, was + pair);
    const dx = glides[at + X + 1] - glides[at + X];
    const dy = glides[at + Y + 1] - glides[at + Y];
    const tiles = Math.sqrt(dx * dx + dy * dy);
    let turn = 0;
    if (tiles > SHORTEST_TURNING_MOVE_TILES) {
      // An ant that has only just appeared had no heading to turn from.
      if (earlier[was + OPACITY] === 0) glides[at + HEADING] = Math.atan2(dy, dx);
      turn = glides[at + LOOK] & AntLook.blown ? TUMBLE_RADIANS : Math.atan2(dy, dx) - glides[at + HEADING];
    }
    glides[at + HEADING + 1] = glides[at + HEADING] + turn - TURN * Math.round(turn / TURN);
    glides[at + STRIDE + 1] = glides[at + STRIDE] + Math.min(tiles, MOST_STRIDE_TILES);
    earlier[was + ID] = -1;
  }

  private fadeIn(at: number, id: number): void {
    const { glides } = this;
    glides[at + X] = glides[at + X + 1];
    glides[at + Y] = glides[at + Y + 1];
    glides[at + HEADING] = glides[at + HEADING + 1] = (id * 2.4) % TURN;
    glides[at + STRIDE] = glides[at + STRIDE + 1] = (id * 0.37) % 1;
    glides[at + OPACITY] = 0;
  }

  /** Those that no glide continues end their last one, and fade. One that was blown out into space flies on. */
  private fadeOutTheRest(): void {
    const { glides, earlier } = this;
    this.glideCount = this.count;
    for (let was = 0; was < this.earlierCount * GLIDE_FLOATS; was += GLIDE_FLOATS) {
      if (earlier[was + ID] < 0) continue;
      const at = this.glideCount++ * GLIDE_FLOATS;
      for (let i = 0; i < GLIDE_FLOATS; i++) glides[at + i] = earlier[was + i];
      for (let pair = X; pair <= OPACITY; pair += 2) glides[at + pair] = this.between(earlier, was + pair);
      glides[at + OPACITY + 1] = 0;
      if (!(glides[at + LOOK] & AntLook.blown)) continue;
      for (let pair = X; pair <= HEADING; pair += 2)
        glides[at + pair + 1] = glides[at + pair] + earlier[was + pair + 1] - earlier[was + pair];
    }
  }
}
