import type { Form } from '../model/toolbox.ts';
import type { Game } from '../net/game.ts';
import type { Drag } from './drawing.ts';
import { beginGrab, beginUse } from './tool-use.ts';

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'altKey'>;

/** The one drag under way. Mouse, fingers and keys all work through it, at the place that the player aims at. */
export class Hand {
  private drag?: Drag;

  constructor(private readonly game: Game) {}

  get busy(): boolean {
    return this.drag !== undefined;
  }

  use(modifiers: Modifiers, { opposite = false, held = false } = {}): void {
    const form = formHeld(modifiers) ?? this.game.toolbox.form.value;
    this.cancel();
    this.drag = beginUse(this.game, { at: this.game.attention.aimedPlace()!, form, opposite, held });
  }

  grab(): void {
    this.cancel();
    this.drag = beginGrab(this.game, this.game.attention.aimedPlace()!);
  }

  /** Call it when the aim or the camera has moved. */
  follow(): void {
    const place = this.game.attention.aimedPlace();
    if (place) this.drag?.move(place);
  }

  release(): void {
    this.follow();
    this.drag?.finish();
    this.drag = undefined;
  }

  cancel(): void {
    this.drag?.cancel();
    this.drag = undefined;
  }
}

function formHeld({ shiftKey, altKey }: Modifiers): Form | undefined {
  if (altKey) return shiftKey ? 'outline' : 'rectangle';
  return shiftKey ? 'line' : undefined;
}
