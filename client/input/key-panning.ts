import type { Game } from '../net/game.ts';

const DIRECTIONS = { panUp: [0, -1], panLeft: [-1, 0], panDown: [0, 1], panRight: [1, 0] } as const;
export type PanKey = keyof typeof DIRECTIONS;

const GLIDE_AFTER_MS = 160;
const GLIDE_PIXELS_PER_SECOND = 700;

export function isPanKey(name: string): name is PanKey {
  return name in DIRECTIONS;
}

/** A tap moves the view by exactly one tile, so that the crosshair can be aimed; a held key glides. */
export class KeyPanning {
  /** By key code, since the character that a key types can change while it is down. */
  private readonly held = new Map<string, { key: PanKey; sinceMs: number }>();

  constructor(private readonly game: Game) {}

  press(code: string, key: PanKey): void {
    const { attention, world } = this.game;
    const [right, down] = DIRECTIONS[key];
    this.held.set(code, { key, sinceMs: performance.now() });
    attention.aim.value ??= 'middle';
    attention.goTo({ x: world.camera.x + right, y: world.camera.y + down });
  }

  release(code: string): void {
    this.held.delete(code);
  }

  releaseAll(): void {
    this.held.clear();
  }

  glide(seconds: number): void {
    const pixels = seconds * GLIDE_PIXELS_PER_SECOND;
    for (const { key, sinceMs } of this.held.values()) {
      const [right, down] = DIRECTIONS[key];
      if (performance.now() - sinceMs > GLIDE_AFTER_MS)
        this.game.attention.panByPixels(right * pixels, down * pixels);
    }
  }
}
