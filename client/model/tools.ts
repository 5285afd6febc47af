import type { TrailName } from '../../shared/colony.ts';
import type { Edit } from '../../shared/commands.ts';
import { clamp } from '../../shared/geometry.ts';
import { LIMITS } from '../../shared/limits.ts';
import { areaBound, type Shape } from '../../shared/shapes.ts';
import { Tile, TILE_NAMES, TILES, type TileName } from '../../shared/tiles.ts';

export const TOOL_GROUPS = ['Hull', 'Air', 'Life', 'Trails', 'Explore'] as const;

export interface Tool {
  id: string;
  label: string;
  help: string;
  group: (typeof TOOL_GROUPS)[number];
  /** What a drag does. A tool without it acts on a click, or drags in a way of its own. */
  edit?: (shape: Shape) => Edit;
  /** The tool that a right drag uses instead, if that is not Remove. */
  opposite?: string;
  /** `pours` repeats while it is held still; `whole` is sent in one go, since its direction matters. */
  manner?: 'pours' | 'whole';
  /** The tile that it places. */
  tile?: TileName;
  forWatchers?: boolean;
}

const FEWEST_ANTS_A_POUR = 5;
const TILES_FOR_EACH_ANT = 4;
const ATM_A_POUR = 0.5;

export function tileTool(tile: TileName): Tool {
  const { label, help, family, group = 'Hull' } = TILES[Tile[tile]];
  return {
    id: family ?? tile,
    label,
    help,
    group,
    tile,
    edit: (shape) => ({ type: 'paint', tile, shape }),
  };
}

function trailTools(trail: TrailName, label: string, help: string): Tool[] {
  const [lay, wipe] = [`${trail}Trail`, `${trail}Wipe`];
  return [
    {
      id: lay,
      label,
      help,
      group: 'Trails',
      opposite: wipe,
      manner: 'whole',
      edit: (shape) => ({ type: 'trail', trail, shape }),
    },
    {
      id: wipe,
      label: `Wipe ${label.toLowerCase()}`,
      help: `Rubs out the ${label.toLowerCase()}.`,
      group: 'Trails',
      opposite: lay,
      edit: (shape) => ({ type: 'wipe', trail, shape }),
    },
  ];
}

const pump = (atm: number): Pick<Tool, 'group' | 'manner' | 'edit'> => ({
  group: 'Air',
  manner: 'pours',
  edit: (shape) => ({ type: 'pump', atm, shape }),
});

function pourAnts(shape: Shape): Edit {
  const count = Math.round(areaBound(shape) / TILES_FOR_EACH_ANT);
  return { type: 'ants', count: clamp(count, FEWEST_ANTS_A_POUR, LIMITS.antsPerCommand), shape };
}

// prettier-ignore
const ALL_TOOLS: Tool[] = [
  { id: 'remove', label: 'Remove', help: 'Clears whatever stands on the floor.', group: 'Hull', edit: (shape) => ({ type: 'erase', shape }) },
  ...TILE_NAMES.map(tileTool),
  { id: 'charge', label: 'Charge', help: 'Place some on walls, then start the countdown.', group: 'Hull' },
  { id: 'addAir', label: 'Add air', help: 'Pumps air in where you draw.', opposite: 'removeAir', ...pump(ATM_A_POUR) },
  { id: 'removeAir', label: 'Remove air', help: 'Pumps air out where you draw.', opposite: 'addAir', ...pump(-ATM_A_POUR) },
  { id: 'ants', label: 'Ants', help: 'Pours out ants where you draw.', group: 'Life', manner: 'pours', edit: pourAnts },
  ...trailTools('food', 'Food trail', 'Foragers follow it the way that you draw it.'),
  ...trailTools('home', 'Home trail', 'Laden ants follow it the way that you draw it.'),
  { id: 'look', label: 'Look', help: 'Drag to move about. Click an ant to follow it.', group: 'Explore', forWatchers: true },
  { id: 'ping', label: 'Ping', help: 'Click a place to point it out to everybody.', group: 'Explore', forWatchers: true },
  { id: 'probe', label: 'Probe', help: 'Drag a box to chart its pressure and ants.', group: 'Explore' },
];

/** The palette. A family of tiles is one entry, which places its first member. */
export const TOOLS = ALL_TOOLS.filter(
  (tool, index) => ALL_TOOLS.findIndex(({ id }) => id === tool.id) === index,
);

export function toolNamed(id: string): Tool {
  return TOOLS.find((tool) => tool.id === id)!;
}

/** The tools on the digit keys, from 1 to 0. */
export const QUICK_TOOLS = [
  'wall',
  'remove',
  'door',
  'glass',
  'fan',
  'food',
  'ants',
  'addAir',
  'charge',
  'look',
].map(toolNamed);

export function digitOf(tool: Tool): string | undefined {
  const slot = QUICK_TOOLS.findIndex(({ id }) => id === tool.id);
  return slot < 0 ? undefined : String((slot + 1) % 10);
}

/** Its label, without a fan's direction. */
export function nameOf({ label }: Tool): string {
  return label.split(',')[0];
}
