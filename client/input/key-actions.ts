import { ZOOM_A_PRESS } from '../model/attention.ts';
import type { ShortcutName } from '../model/shortcuts.ts';
import { FORMS } from '../model/toolbox.ts';
import type { Game } from '../net/game.ts';
import type { Hand } from './hand.ts';
import type { PanKey } from './key-panning.ts';

type Actions = Record<Exclude<ShortcutName, PanKey>, (press: KeyboardEvent) => void>;

export function keyActions(
  { connection, world, attention, toolbox, preferences }: Game,
  hand: Hand,
): Actions {
  const target = (): { x: number; y: number } =>
    attention.aimedPlace() ?? { x: world.camera.x, y: world.camera.y };
  const useAtCrosshair = (opposite: boolean) => (press: KeyboardEvent) => {
    // Nothing is built unseen: with no pointer on the world, the first press only shows the crosshair.
    if (attention.aim.value) hand.use(press, { opposite });
    else attention.aim.value = 'middle';
  };
  return {
    zoomIn: () => attention.zoomBy(ZOOM_A_PRESS),
    zoomOut: () => attention.zoomBy(1 / ZOOM_A_PRESS),
    wholeMap: () => attention.showWholeMap(),
    use: useAtCrosshair(false),
    remove: useAtCrosshair(true),
    palette: () => attention.togglePanel('palette'),
    pick: () => toolbox.pickTile(world.mirror.tileAt(target().x, target().y)),
    form: () => (toolbox.form.value = FORMS[(FORMS.indexOf(toolbox.form.value) + 1) % FORMS.length]),
    smaller: () => toolbox.resize(toolbox.size.value - 1),
    larger: () => toolbox.resize(toolbox.size.value + 1),
    turn: () => toolbox.turnFan(),
    undo: () => connection.ask('undo', {}),
    redo: () => connection.ask('redo', {}),
    pressure: () => (preferences.pressure.value = !preferences.pressure.value),
    mute: () => (preferences.muted.value = !preferences.muted.value),
    ping: () => connection.ask('ping', target()),
    chat: () => attention.togglePanel('chat'),
    pause: () => connection.ask('pause', { paused: !world.state.clock.paused }),
    step: () => connection.ask('step', {}),
    help: () => attention.togglePanel('help'),
    cancel() {
      if (hand.busy) hand.cancel();
      else if (attention.panel.value) attention.panel.value = undefined;
      else attention.quarry.value = attention.pressed.value = undefined;
    },
  };
}
