import {
  Brush,
  LayoutGrid,
  RectangleHorizontal,
  Redo2,
  RotateCw,
  Slash,
  SquareDashed,
  Undo2,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { LIMITS } from '../../../shared/limits.ts';
import { FORMS } from '../../model/toolbox.ts';
import { digitOf, QUICK_TOOLS, TOOLS } from '../../model/tools.ts';
import { useGame, useWatch } from '../hooks.ts';
import { IconButton } from '../kit/buttons.tsx';
import { releaseFocus } from '../kit/fields.tsx';
import { capitalised } from '../wording.ts';
import { PanelButton } from './rail.tsx';
import { ToolButton } from './tool-button.tsx';

const FORM_ICONS = { brush: Brush, line: Slash, rectangle: RectangleHorizontal, outline: SquareDashed };

export function Dock(): VNode {
  const { world } = useGame();
  return (
    <section class="glass dock" aria-label="Tools">
      {world.mayBuild.value ? <BuildersTools /> : <WatchersTools />}
    </section>
  );
}

function WatchersTools(): VNode {
  const { world } = useGame();
  const watching = world.role.value === 'watcher';
  return (
    <div class="dock-row">
      {TOOLS.filter((tool) => tool.forWatchers).map((tool) => (
        <ToolButton key={tool.id} tool={tool} />
      ))}
      <p class="tool-help" role="status">
        <b>{watching ? 'You are watching' : 'Building is locked'}</b>
        <span>{watching ? 'The host can let you build.' : 'The host can unlock it.'}</span>
      </p>
    </div>
  );
}

function BuildersTools(): VNode {
  const tool = useGame().toolbox.tool.value;
  return (
    <>
      <div class="dock-row">
        <p class="tool-help" role="status">
          <b>{tool.label}</b>
          <span>{tool.help}</span>
        </p>
        {tool.edit && <BrushOptions />}
      </div>
      <div class="dock-row">
        <div class="quick-tools">
          {!digitOf(tool) && <ToolButton tool={tool} />}
          {QUICK_TOOLS.map((quick) => (
            <ToolButton key={quick.id} tool={quick} />
          ))}
        </div>
        <PanelButton panel="palette" icon={LayoutGrid} label="All tools" shortcut="palette" />
        <UndoAndRedo />
      </div>
    </>
  );
}

function BrushOptions(): VNode {
  const { toolbox } = useGame();
  return (
    <>
      {toolbox.tool.value.id === 'fan' && (
        <IconButton icon={RotateCw} label="Turn the fan" shortcut="turn" onClick={() => toolbox.turnFan()} />
      )}
      <div class="forms" role="group" aria-label="Shape">
        {FORMS.map((form) => (
          <IconButton
            key={form}
            icon={FORM_ICONS[form]}
            label={capitalised(form)}
            pressed={toolbox.form.value === form}
            onClick={() => (toolbox.form.value = form)}
          />
        ))}
      </div>
      <label class="brush-size" data-tip="Brush size · [ and ]">
        <input
          type="range"
          aria-label="Brush size"
          min={1}
          max={LIMITS.brushSizeTiles}
          value={toolbox.size.value}
          onInput={(event) => toolbox.resize(event.currentTarget.valueAsNumber)}
          onPointerUp={releaseFocus}
        />
        <span aria-hidden="true">{toolbox.size.value}</span>
      </label>
    </>
  );
}

function UndoAndRedo(): VNode {
  const { connection, world } = useGame();
  const [canUndo, canRedo] = useWatch(() => [world.me?.canUndo, world.me?.canRedo]);
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        shortcut="undo"
        disabled={!canUndo}
        onClick={() => connection.ask('undo', {})}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut="redo"
        disabled={!canRedo}
        onClick={() => connection.ask('redo', {})}
      />
    </>
  );
}
