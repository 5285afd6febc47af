import { parseScenario } from '../../server/scenario/parse.ts';
import type { Settings } from '../../server/sim/setup.ts';
import { World } from '../../server/sim/world.ts';
import type { Box } from '../../shared/shapes.ts';
import type { TileName } from '../../shared/tiles.ts';
import { secondsToTicks } from '../../shared/time.ts';

export interface WorldOptions extends Partial<Settings> {
  ants?: number;
  seed?: number;
  probes?: Record<string, number[]>;
  /** As in a scenario file. */
  events?: object[];
}

/** A world on a map as it is drawn. Unless told otherwise it has clear weather, no lifecycle and endless food. */
export function worldFrom(
  map: string,
  { ants = 0, seed = 1, probes, events, ...settings }: WorldOptions = {},
) {
  const plain = { weather: 'clear', lifecycle: false, endlessFood: true };
  const { setup } = parseScenario(
    JSON.stringify({ map, ants, probes, events, settings: { ...plain, ...settings } }),
  );
  return new World(setup, seed);
}

export function run(world: World, { seconds, eachTick }: { seconds: number; eachTick?: () => void }) {
  for (let tick = secondsToTicks(seconds); tick > 0; tick--) {
    world.step();
    eachTick?.();
  }
  return world;
}

export function box(x: number, y: number, width = 1, height = 1): Box {
  return { kind: 'rect', x, y, width, height };
}

export function paint(world: World, tile: TileName, shape: Box) {
  return world.apply({ type: 'paint', tile, shape });
}

/** The map of a walled room, with rects of other symbols drawn on it in order. */
export function roomMap(width: number, height: number, ...patches: [symbol: string, shape: Box][]) {
  const rows = Array.from({ length: height }, () => Array<string>(width).fill('#'));
  for (const [symbol, shape] of [['.', box(1, 1, width - 2, height - 2)] as const, ...patches]) {
    for (let y = shape.y; y < shape.y + shape.height; y++)
      rows[y].fill(symbol, shape.x, shape.x + shape.width);
  }
  return rows.map((row) => row.join('')).join('\n');
}
