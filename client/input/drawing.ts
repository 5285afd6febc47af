import type { Edit } from '../../shared/commands.ts';
import { LIMITS } from '../../shared/limits.ts';
import { areaBound, tilesOf, type Point, type Shape } from '../../shared/shapes.ts';
import { Tile } from '../../shared/tiles.ts';
import type { Place } from '../model/camera.ts';
import { boxBetween, piecesOf, thinned } from '../model/pieces.ts';
import type { Form } from '../model/toolbox.ts';
import type { Tool } from '../model/tools.ts';
import type { Game } from '../net/game.ts';

/** From a press to its release, by mouse, finger or key. Places are on the map. */
export interface Drag {
  move(to: Place): void;
  finish(): void;
  cancel(): void;
}

export interface Manner {
  form: Form;
  /** Nothing is sent until the release, so that it can still be cancelled. */
  held: boolean;
}

const SEND_MS = 50;
const POUR_MS = 150;

/** Two tabs of one browser share an undo stack, so their stroke numbers should not meet. */
let nextStroke = Math.floor(Math.random() * 2 ** 30);

export function tileUnder({ x, y }: Place): Point {
  return [Math.floor(x), Math.floor(y)];
}

/** A drag with a tool that edits: shown at once, and sent in pieces that are undone together. */
export class Drawing implements Drag {
  private readonly stroke = nextStroke++;
  private readonly size: number;
  private readonly timer?: ReturnType<typeof setInterval>;
  /** The path that has not been sent, after the last point that has. */
  private path: Point[];
  private unsent = true;
  private hideDraft?: () => void;

  constructor(
    private readonly game: Game,
    private readonly tool: Tool,
    private readonly manner: Manner,
    from: Place,
  ) {
    this.size = game.toolbox.size.value;
    this.path = [tileUnder(from)];
    if (manner.form === 'brush' && !manner.held && tool.manner !== 'whole') {
      this.send();
      this.timer = setInterval(() => this.send(), tool.manner === 'pours' ? POUR_MS : SEND_MS);
    } else this.showDraft();
  }

  move(to: Place): void {
    const [point, last] = [tileUnder(to), this.path.at(-1)!];
    if (point[0] === last[0] && point[1] === last[1]) return;
    if (this.manner.form === 'brush') this.path.push(point);
    else this.path = [this.path[0], point];
    this.unsent = true;
    this.showDraft();
  }

  finish(): void {
    if (this.unsent) this.send();
    this.cancel();
  }

  cancel(): void {
    clearInterval(this.timer);
    this.dropDraft();
  }

  private get shape(): Shape {
    const { path, size, manner } = this;
    if (manner.form === 'rectangle' || manner.form === 'outline') {
      return { kind: 'rect', ...boxBetween(path[0], path.at(-1)!), outline: manner.form === 'outline' };
    }
    return { kind: 'stroke', points: this.tool.manner === 'whole' ? thinned(path) : [...path], size };
  }

  private send(): void {
    if (!this.unsent && this.tool.manner !== 'pours') return;
    const { connection, world } = this.game;
    const pieces = piecesOf(this.shape, world.mirror);
    if (pieces.reduce((tiles, piece) => tiles + areaBound(piece), 0) > LIMITS.undoTilesPerWorld) {
      const most = LIMITS.undoTilesPerWorld.toLocaleString('en');
      return connection.inbox.say(`One drag is limited to ${most} tiles, the most that can be undone`);
    }
    for (const piece of pieces) {
      const edit = this.tool.edit!(piece);
      const hide = this.preview(edit);
      void connection.request('edit', { edit, stroke: this.stroke }).then((reply) => {
        hide?.();
        if ('refused' in reply) connection.inbox.say(reply.refused);
      });
    }
    this.path = this.path.slice(-1);
    this.unsent = false;
    this.dropDraft();
  }

  private showDraft(): void {
    const { shape } = this;
    this.hideDraft?.();
    // Tracing a vast shape at every move would stall the page; its outline is enough until the release.
    this.hideDraft =
      areaBound(shape) <= LIMITS.strokeAreaTiles ? this.preview(this.tool.edit!(shape)) : undefined;
    if (!this.timer) this.game.toolbox.draft.value = shape;
  }

  private dropDraft(): void {
    this.hideDraft?.();
    this.hideDraft = undefined;
    this.game.toolbox.draft.value = undefined;
  }

  private preview(edit: Edit): (() => void) | undefined {
    if (edit.type !== 'paint' && edit.type !== 'erase') return undefined;
    const { mirror, previews } = this.game.world;
    const indices = tilesOf(edit.shape, mirror);
    if (edit.type === 'paint') return previews.show({ tile: Tile[edit.tile], indices });
    const { tiles } = mirror.terrain.planes;
    return previews.show({
      tile: Tile.floor,
      indices: indices.filter((index) => tiles[index] !== Tile.space),
    });
  }
}
