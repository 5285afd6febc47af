import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { clamp } from '../../shared/geometry.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Shape } from '../../shared/shapes.ts';
import { TILE_NAMES, TILES } from '../../shared/tiles.ts';
import { tileTool, toolNamed, type Tool } from './tools.ts';

export const FORMS = ['brush', 'line', 'rectangle', 'outline'] as const;
export type Form = (typeof FORMS)[number];

const FAN_TILES = TILE_NAMES.filter((_, id) => TILES[id].blows);

/** What this player builds with. */
export class Toolbox {
  readonly form = signal<Form>('brush');
  readonly size = signal(2);
  /** The shape being dragged, while it has not been sent. */
  readonly draft = signal<Shape | undefined>();
  /** The tool in hand: the chosen one, or Look for a player who may not use that. */
  readonly tool = computed(() => {
    const chosen = this.chosen.value;
    if (!this.mayUse(chosen)) return toolNamed('look');
    return chosen.id === 'fan' ? tileTool(this.fan.value) : chosen;
  });
  /** The width in tiles of what a click would touch. */
  readonly reach = computed(() =>
    this.tool.value.edit && (this.form.value === 'brush' || this.form.value === 'line') ? this.size.value : 1,
  );
  private readonly chosen = signal(toolNamed('wall'));
  private readonly fan = signal(FAN_TILES[0]);

  constructor(private readonly mayBuild: ReadonlySignal<boolean>) {}

  mayUse(tool: Tool): boolean {
    return tool.forWatchers || this.mayBuild.value;
  }

  choose(tool: Tool): void {
    this.chosen.value = tool;
  }

  pickTile(id: number): void {
    if (TILES[id].blows) this.fan.value = TILE_NAMES[id];
    this.choose(toolNamed(tileTool(TILE_NAMES[id]).id));
  }

  turnFan(): void {
    this.fan.value = FAN_TILES[(FAN_TILES.indexOf(this.fan.value) + 1) % FAN_TILES.length];
  }

  resize(size: number): void {
    this.size.value = clamp(size, 1, LIMITS.brushSizeTiles);
  }
}
