const FARTHEST_PIXELS = 11;
const SECONDS_AT_FULL_STRENGTH = 0.7;

/** How far a blast has knocked the picture, in CSS pixels. */
export class Shake {
  x = 0;
  y = 0;
  private strength = 0;
  private seconds = 0;

  /** Blasts do not add up, so a long tear shakes no harder than its worst tile. */
  start(strength: number): void {
    this.strength = Math.max(this.strength, strength);
  }

  stop(): void {
    this.strength = this.x = this.y = 0;
  }

  advance({ seconds }: { seconds: number }): void {
    this.seconds += seconds;
    const pixels = FARTHEST_PIXELS * this.strength ** 2;
    this.x = pixels * Math.sin(this.seconds * 71);
    this.y = pixels * Math.cos(this.seconds * 53);
    this.strength = Math.max(0, this.strength - seconds / SECONDS_AT_FULL_STRENGTH);
  }
}
