import type { Rect } from '../../shared/geometry.ts';
import { TILES } from '../../shared/tiles.ts';
import type { Place } from '../model/camera.ts';
import { chargeTileAt } from '../model/charge-aim.ts';
import { boxBetween, onMap } from '../model/pieces.ts';
import { toolNamed, type Tool } from '../model/tools.ts';
import type { Game } from '../net/game.ts';
import { Drawing, tileUnder, type Drag, type Manner } from './drawing.ts';

export interface Press extends Manner {
  at: Place;
  /** The right button, or the key that removes. */
  opposite: boolean;
}

/** A hand shakes by this much in a click. */
export const CLICK_SLOP_PIXELS = 6;

/** Starts whatever the tool in hand does with a press. */
export function beginUse(game: Game, press: Press): Drag {
  const inHand = game.toolbox.tool.value;
  const wanted = press.opposite ? toolNamed(inHand.opposite ?? 'remove') : inHand;
  const tool = game.toolbox.mayUse(wanted) ? wanted : inHand;
  if (tool.id === 'probe') return drawProbe(game, press.at);
  const drag = (): Drag => (tool.edit ? new Drawing(game, tool, press, press.at) : grabMap(game, press.at));
  const click = clickWith(game, tool, press.at);
  return click ? clickOrDrag(game, press.at, click, drag) : drag();
}

/** The map follows the pointer. A click picks the tile there. */
export function beginGrab(game: Game, at: Place): Drag {
  const pick = (): void => game.toolbox.pickTile(game.world.mirror.tileAt(at.x, at.y));
  return clickOrDrag(game, at, pick, () => grabMap(game, at));
}

function clickWith({ connection, world, attention }: Game, tool: Tool, at: Place): (() => void) | undefined {
  if (tool.id === 'ping') return () => connection.ask('ping', at);
  if (tool.id === 'charge') {
    const [x, y] = chargeTileAt(world, at);
    return () => connection.ask('charge', { x, y });
  }
  const [x, y] = tileUnder(at);
  if (TILES[world.mirror.tileAt(x, y)].family === 'door' && tool.id !== 'remove' && world.mayBuild.value) {
    return () => connection.ask('edit', { edit: { type: 'toggle', x, y } });
  }
  if (tool.id !== 'look') return undefined;
  return () => {
    if (!attention.followAntAt(at)) attention.quarry.value = undefined;
  };
}

/** Waits to see which it is. */
function clickOrDrag({ world }: Game, at: Place, click: () => void, beginDrag: () => Drag): Drag {
  let drag: Drag | undefined;
  return {
    move(to) {
      const movedPixels = Math.hypot(to.x - at.x, to.y - at.y) * world.camera.pixelsPerTile;
      if (movedPixels > CLICK_SLOP_PIXELS) drag ??= beginDrag();
      drag?.move(to);
    },
    finish: () => (drag ? drag.finish() : click()),
    cancel: () => drag?.cancel(),
  };
}

function grabMap({ world: { camera }, attention }: Game, grabbed: Place): Drag {
  return {
    move(to) {
      // The keyboard's crosshair is the camera itself, and has nothing to pull.
      if (attention.aim.value === 'middle') return;
      attention.goTo({ x: camera.x + grabbed.x - to.x, y: camera.y + grabbed.y - to.y });
    },
    finish() {},
    cancel() {},
  };
}

function drawProbe({ connection, world, toolbox }: Game, from: Place): Drag {
  let rect: Rect | undefined;
  const move = (to: Place): void => {
    rect = onMap(boxBetween(tileUnder(from), tileUnder(to)), world.mirror);
    toolbox.draft.value = rect && { kind: 'rect', ...rect };
  };
  const cancel = (): void => void (toolbox.draft.value = undefined);
  move(from);
  return {
    move,
    cancel,
    finish() {
      cancel();
      let number = 1;
      while (world.state.probes.has(`Probe ${number}`)) number++;
      if (rect) connection.ask('edit', { edit: { type: 'probe', name: `Probe ${number}`, rect } });
    },
  };
}
