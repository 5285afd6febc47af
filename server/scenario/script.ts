import type { Command } from '../../shared/commands.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Box } from '../../shared/shapes.ts';
import { Tile, TILE_NAMES, TILES } from '../../shared/tiles.ts';
import { secondsToTicks } from '../../shared/time.ts';
import type { ScheduledCommand } from '../sim/setup.ts';
import type { EventEntry } from './format.ts';
import { readRect, type TileMap } from './map.ts';
import { refusalAt, type Source } from './source.ts';
import { counted, oneOf } from './wording.ts';

const ACTIONS = ['paint', 'air', 'pump', 'ants', 'wipe', 'toggle', 'weather'] as const;

/** These act on open tiles alone. A door or a pane may be open by then, but a wall never opens by itself. */
const NEED_OPEN_TILES: readonly Command['type'][] = ['air', 'pump', 'ants'];

/** A file's events as commands, in the order in which they apply. */
export function readScript(events: EventEntry[], map: TileMap, source: Source): ScheduledCommand[] {
  const script = events.map((event, position) => ({
    position,
    tick: secondsToTicks(event.at),
    command: commandOf(event, position, map, source),
  }));
  script.sort((a, b) => a.tick - b.tick);

  const painted = map.tiles.slice();
  let area = 0;
  for (const { position, command } of script) {
    const refuse = refuser(source, position);
    if ('shape' in command && command.shape.kind === 'rect') {
      const { x, y, width, height } = command.shape;
      area += width * height;
      if (area > LIMITS.scenarioEventTiles) {
        refuse(`the events together may cover at most ${counted(LIMITS.scenarioEventTiles, 'tile')}`);
      }
      if (NEED_OPEN_TILES.includes(command.type) && isAllWallOrSpace(painted, map.width, command.shape)) {
        refuse(`the rect [${x}, ${y}, ${width}, ${height}] holds only wall or space; x and y count from 0`);
      }
      for (let row = y; command.type === 'paint' && row < y + height; row++) {
        painted.fill(Tile[command.tile], row * map.width + x, row * map.width + x + width);
      }
    } else if (command.type === 'toggle') {
      const { x, y } = command;
      const tile = x < map.width ? TILES[painted[y * map.width + x]] : undefined;
      if (tile?.family !== 'door' && tile?.family !== 'firelock')
        refuse(`there is no door at [${x}, ${y}] to toggle`);
    }
  }
  return script.map(({ tick, command }) => ({ tick, command }));
}

function isAllWallOrSpace(tiles: Uint8Array, mapWidth: number, { x, y, width, height }: Box): boolean {
  for (let start = y * mapWidth + x; start < (y + height) * mapWidth; start += mapWidth) {
    const row = tiles.subarray(start, start + width);
    if (row.some((tile) => tile !== Tile.wall && tile !== Tile.space)) return false;
  }
  return true;
}

function commandOf(event: EventEntry, position: number, map: TileMap, source: Source): Command {
  const refuse = refuser(source, position);
  const [action, second] = ACTIONS.filter((name) => event[name] !== undefined);
  if (!action) refuse(`the event does nothing; give it ${oneOf(ACTIONS)}`);
  if (second) refuse(`an event does one thing, and this has both "${action}" and "${second}"`);
  const { paint, air, pump, ants, wipe, toggle, weather, rect } = event;

  if (rect && (toggle || weather)) refuse(`"${action}" takes no rect`);
  if (toggle) return { type: 'toggle', x: toggle[0], y: toggle[1] };
  if (weather) return { type: 'weather', weather };

  if (!rect) return refuse(`"${action}" needs a rect: [x, y, width, height]`);
  const shape: Box = { kind: 'rect', ...readRect(rect, map, source, ['events', position, 'rect']) };
  if (air !== undefined) return { type: 'air', atm: air, shape };
  if (pump !== undefined) return { type: 'pump', atm: pump, shape };
  if (ants) return { type: 'ants', count: ants, shape };
  if (wipe) return { type: 'wipe', trail: wipe, shape };
  // A family's name means its first row.
  const tile =
    TILE_NAMES.find((name) => name === paint) ??
    TILE_NAMES[TILES.findIndex(({ family }) => family === paint)];
  return { type: 'paint', tile, shape };
}

function refuser(source: Source, position: number): (cause: string) => never {
  return (cause) => {
    throw refusalAt(source.lineOf(['events', position]), cause);
  };
}
