import { z } from 'zod';
import { TRAILS } from '../../shared/colony.ts';
import { LIMITS } from '../../shared/limits.ts';
import { WEATHER_SETTINGS } from '../../shared/sky.ts';
import { TILE_NAMES, TILES } from '../../shared/tiles.ts';
import { atMost, choice, keys, listOf, mustBe, numberFrom, text, truth } from './fields.ts';

const WHOLE = { whole: true };
const PAINTS = [...new Set([...TILE_NAMES, ...TILES.flatMap(({ family }) => family ?? [])])];

const position = numberFrom(0, LIMITS.mapSideTiles - 1, WHOLE);
const length = numberFrom(1, LIMITS.mapSideTiles, WHOLE);
const rect = listOf([position, position, length, length], '[x, y, width, height]').describe(
  '[x, y, width, height] in tiles, from the top left.',
);

const SETTINGS = {
  weather: choice(WEATHER_SETTINGS).default('auto'),
  lifecycle: truth().default(true).describe('Births, ageing, hunger and rest. Ants suffocate either way.'),
  endlessFood: truth().default(false).describe('Whether food tiles never run out.'),
  releasePerSecond: numberFrom(0.001, LIMITS.ants)
    .optional()
    .describe('Ants leaving the nest at the start. All leave at once if this is left out.'),
  warmUpSeconds: numberFrom(0, LIMITS.warmUpSeconds)
    .default(0)
    .describe('A live world runs this far before it opens.'),
};

const event = keys({
  at: numberFrom(0, LIMITS.scenarioSeconds).describe('Seconds from the start, rounded to a tick.'),
  paint: choice(PAINTS).optional().describe('Fills the rect with this tile, as one edit.'),
  air: numberFrom(0, LIMITS.paintedAtm)
    .optional()
    .describe('Sets each open tile of the rect to this many atm.'),
  pump: numberFrom(-LIMITS.paintedAtm, LIMITS.paintedAtm)
    .optional()
    .describe('Adds this many atm to each open tile of the rect.'),
  ants: numberFrom(1, LIMITS.antsPerCommand, WHOLE).optional().describe('Adds this many ants in the rect.'),
  wipe: choice(TRAILS).optional().describe('Wipes this trail from the rect.'),
  toggle: listOf([position, position], '[x, y]').optional().describe('Opens or shuts the door at [x, y].'),
  weather: choice(WEATHER_SETTINGS).optional().describe('Changes the weather.'),
  rect: rect.optional(),
});

function wordMapError(issue: { input?: unknown }): string {
  // Without quotes, YAML takes a row that starts with # for a comment.
  if (Array.isArray(issue.input)) return 'is a list, so each of its rows needs quotes';
  return mustBe('rows of tiles, indented under "map: |"').error(issue);
}

const FILE = {
  $schema: z.string(mustBe('text')).optional(),
  name: text(LIMITS.scenarioNameLength).default('Untitled'),
  description: text(LIMITS.scenarioDescriptionLength).default('').describe('A sentence on what to try.'),
  ants: numberFrom(0, LIMITS.ants, WHOLE).default(0).describe('The starting population. It needs a nest.'),
  settings: keys(SETTINGS).prefault({}),
  probes: atMost(
    LIMITS.scenarioProbes,
    'probe',
    z.record(z.string(), rect, mustBe('names, each with a rect')),
  )
    .default({})
    .describe('Named rects that every sample measures.'),
  events: atMost(
    LIMITS.scenarioEvents,
    'event',
    z.array(event, mustBe('a list, with "- " before each event')),
  )
    .default([])
    .describe('Events of one tick apply in the order written.'),
  map: z
    .union([z.string(), z.array(z.string())], { error: wordMapError })
    .describe(`Rows of tiles: ${TILES.map(({ symbol }, id) => `${symbol} ${TILE_NAMES[id]}`).join('; ')}.`),
};

/** What a scenario file may hold. The rules that involve the map are checked after it is read. */
export const SCENARIO_FILE = keys(FILE, { settingNames: Object.keys(SETTINGS) }).meta({
  title: 'Antmosphere scenario',
});

export type ScenarioFile = z.output<typeof SCENARIO_FILE>;
export type EventEntry = z.output<typeof event>;
export type RectEntry = z.output<typeof rect>;

/** The format for editors. It offers the usual spellings, where the parser takes others too. */
export function scenarioJsonSchema(): object {
  return z.toJSONSchema(SCENARIO_FILE, { io: 'input', target: 'draft-7' });
}
