import {
  Bomb,
  Bug,
  CircleMinus,
  Eraser,
  Hand,
  MapPin,
  Route,
  RouteOff,
  ScanSearch,
  Wind,
  type LucideIcon,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { Tile } from '../../../shared/tiles.ts';
import { TRAIL_COLOURS } from '../../art/palettes.ts';
import { digitOf, nameOf, type Tool } from '../../model/tools.ts';
import { useGame } from '../hooks.ts';
import { keepFocus } from '../kit/buttons.tsx';
import { TileIcon } from '../kit/pictures.tsx';
import { cssColour } from '../wording.ts';

/** For the tools that place no tile. */
const ICONS: Record<string, [LucideIcon, number]> = {
  remove: [Eraser, 0xff8f8f],
  charge: [Bomb, 0xff8f8f],
  addAir: [Wind, 0x9ad7ff],
  removeAir: [CircleMinus, 0x9ad7ff],
  ants: [Bug, 0xf0c08a],
  foodTrail: [Route, TRAIL_COLOURS.food],
  foodWipe: [RouteOff, TRAIL_COLOURS.food],
  homeTrail: [Route, TRAIL_COLOURS.home],
  homeWipe: [RouteOff, TRAIL_COLOURS.home],
  look: [Hand, 0xdfe4f5],
  ping: [MapPin, 0xdfe4f5],
  probe: [ScanSearch, 0xdfe4f5],
};

function ToolIcon({ tool }: { tool: Tool }): VNode {
  if (tool.tile) return <TileIcon tile={Tile[tool.tile]} />;
  const [Icon, colour] = ICONS[tool.id];
  return (
    <span class="tile-icon" style={{ color: cssColour(colour) }}>
      <Icon />
    </span>
  );
}

/** `explained` writes out the name and help that otherwise show on hovering. */
export function ToolButton({ tool, explained }: { tool: Tool; explained?: boolean }): VNode {
  const { toolbox, attention } = useGame();
  const inHand = toolbox.tool.value.id === tool.id;
  const name = nameOf(tool);
  const choose = (): void => {
    toolbox.choose(tool);
    if (attention.panel.value === 'palette') attention.panel.value = undefined;
  };
  return (
    <button
      type="button"
      class="tool"
      aria-label={explained ? undefined : name}
      aria-pressed={inHand}
      aria-keyshortcuts={digitOf(tool)}
      data-tip={explained ? undefined : name}
      data-key={digitOf(tool)}
      disabled={!toolbox.mayUse(tool)}
      onClick={choose}
      onMouseDown={keepFocus}
    >
      <ToolIcon tool={inHand ? toolbox.tool.value : tool} />
      {explained && (
        <span>
          {name} <small>{tool.help}</small>
        </span>
      )}
    </button>
  );
}
