import { Document, isSeq, Scalar, visit } from 'yaml';
import { UNITS_PER_ATM } from '../../shared/air.ts';
import { LIMITS } from '../../shared/limits.ts';
import { STOPS_AIR, Tile, TILES } from '../../shared/tiles.ts';
import type { World } from '../sim/world.ts';
import type { RectEntry } from './format.ts';
import { VACUUM_SYMBOL } from './map.ts';

interface AirEvent {
  at: 0;
  air: number;
  rect: RectEntry;
}

/** Few enough to leave the file readable. Air in turmoil is written more coarsely instead. */
const MOST_AIR_EVENTS = 1000;
const PRESSURE_STEPS_ATM = [0.05, 0.25, 1];

/** A running world as a scenario file: its tiles, population, settings, probes and, roughly, its air. */
export function writeScenario(name: string, world: World): string {
  const map = new Scalar(mapOf(world));
  map.type = Scalar.BLOCK_LITERAL;
  const probes = Object.entries(world.probeRects()).map(
    ([probe, { x, y, width, height }]) => [probe, [x, y, width, height]] as const,
  );
  const events = airEvents(world);
  const document = new Document({
    name: name.slice(0, LIMITS.scenarioNameLength),
    ants: world.tiles.includes(Tile.nest) ? world.ants.count : 0,
    settings: world.settings,
    probes: probes.length > 0 ? new Map(probes) : undefined,
    events: events.length > 0 ? events : undefined,
    map,
  });
  visit(document, {
    Collection(_, node, path) {
      const isEvent = isSeq(path.at(-1));
      node.flow = isEvent || (isSeq(node) && node !== document.get('events'));
    },
  });
  return document.toString({ lineWidth: 0 });
}

function mapOf(world: World): string {
  const rows: string[] = [];
  for (let start = 0; start < world.tiles.length; start += world.width) {
    const symbols = Array.from(world.tiles.subarray(start, start + world.width), (tile, x) =>
      isWrittenAsVacuum(world, start + x) ? VACUUM_SYMBOL : TILES[tile].symbol,
    );
    rows.push(`${symbols.join('')}\n`);
  }
  return rows.join('');
}

function isWrittenAsVacuum({ tiles, gas }: World, index: number): boolean {
  return tiles[index] === Tile.floor && gas.air[index] < UNITS_PER_ATM / 2;
}

function airEvents(world: World): AirEvent[] {
  let events: AirEvent[] = [];
  for (const stepAtm of PRESSURE_STEPS_ATM) {
    events = airEventsInSteps(world, stepAtm);
    if (events.length <= MOST_AIR_EVENTS) return events;
  }
  const area = ({ rect }: AirEvent): number => rect[2] * rect[3];
  return events.sort((a, b) => area(b) - area(a)).slice(0, MOST_AIR_EVENTS);
}

/** Covers the tiles whose air the map gets wrong with runs of one pressure, joined from row to row. */
function airEventsInSteps(world: World, stepAtm: number): AirEvent[] {
  const { width, height, tiles, gas } = world;
  const correction = (index: number): number | undefined => {
    if (STOPS_AIR[tiles[index]] || tiles[index] === Tile.space) return undefined;
    const atm = Math.min(
      LIMITS.paintedAtm,
      Math.round(gas.air[index] / UNITS_PER_ATM / stepAtm) / (1 / stepAtm),
    );
    return atm === (isWrittenAsVacuum(world, index) ? 0 : 1) ? undefined : atm;
  };
  const events: AirEvent[] = [];
  const latestFromColumn = new Map<number, AirEvent>();
  for (let y = 0; y < height; y++) {
    for (let x = 0, length = 1; x < width; x += length, length = 1) {
      const air = correction(y * width + x);
      if (air === undefined) continue;
      while (x + length < width && correction(y * width + x + length) === air) length++;
      const above = latestFromColumn.get(x);
      if (above?.air === air && above.rect[2] === length && above.rect[1] + above.rect[3] === y)
        above.rect[3]++;
      else {
        const event: AirEvent = { at: 0, air, rect: [x, y, length, 1] };
        events.push(event);
        latestFromColumn.set(x, event);
      }
    }
  }
  return events;
}
