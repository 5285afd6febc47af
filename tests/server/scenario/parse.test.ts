import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseScenario } from '../../../server/scenario/parse.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { Tile, TILES } from '../../../shared/tiles.ts';

const CLEAN = `name: Sample
description: Try it.
ants: 200
settings:
  weather: clear
  lifecycle: false
  endlessFood: true
  releasePerSecond: 2
  warmUpSeconds: 60
probes:
  room: [1, 1, 6, 1]
events:
  - { at: 9, air: 2.5, rect: [2, 1, 2, 1] }
  - { at: 1.02, paint: poorFood, rect: [3, 1, 1, 1] }
  - { at: 1, toggle: [4, 1] }
map: |
  ########
  #N..D,F#
  ########
`;
const [HEAD, MAP] = CLEAN.split(/(?=map:)/);

function refusalOf(text: string) {
  try {
    parseScenario(text);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
  return 'accepted';
}

test('a file gives its world, with events in the order of their ticks and then as written', () => {
  const { setup, ...about } = parseScenario(CLEAN);
  const shape = (x: number, width: number) => ({ kind: 'rect', x, y: 1, width, height: 1 });
  expect(about).toEqual({ name: 'Sample', description: 'Try it.', warmUpSeconds: 60 });
  expect(setup).toMatchObject({
    width: 8,
    height: 3,
    ants: 200,
    settings: { weather: 'clear', lifecycle: false, endlessFood: true, releasePerSecond: 2 },
    probes: { room: { x: 1, y: 1, width: 6, height: 1 } },
    script: [
      { tick: 20, command: { type: 'paint', tile: 'poorFood', shape: shape(3, 1) } },
      { tick: 20, command: { type: 'toggle', x: 4, y: 1 } },
      { tick: 180, command: { type: 'air', atm: 2.5, shape: shape(2, 2) } },
    ],
  });
  expect([...setup.tiles.subarray(9, 15)]).toEqual([
    Tile.nest,
    Tile.floor,
    Tile.floor,
    Tile.door,
    Tile.floor,
    Tile.food,
  ]);
  expect([...setup.vacuum.subarray(9, 15)]).toEqual([0, 0, 0, 0, 1, 0]);
});

test('only the map is required, and every tile has its symbol', () => {
  const { setup, warmUpSeconds } = parseScenario(`map: |\n  ${TILES.map(({ symbol }) => symbol).join('')}`);
  expect([...setup.tiles]).toEqual(TILES.map((_, id) => id));
  expect(setup.settings).toEqual({ weather: 'auto', lifecycle: true, endlessFood: false });
  expect([setup.ants, setup.probes, setup.script, warmUpSeconds]).toEqual([0, {}, [], 0]);
});

test('keys with nothing after them count as left out', () => {
  expect(parseScenario(`name:\nsettings:\nprobes:\nevents:\n${MAP}`)).toEqual(parseScenario(MAP));
});

test.each([
  ['paint: fan, rect: [0, 0, 1, 1]', { type: 'paint', tile: 'fanRight' }],
  ['paint: Open door, rect: [0, 0, 1, 1]', { type: 'paint', tile: 'openDoor' }],
  ['air: 0, rect: [1, 1, 1, 1]', { type: 'air', atm: 0 }],
  ['pump: -0.5, rect: [1, 1, 1, 1]', { type: 'pump', atm: -0.5 }],
  ['ants: 5, rect: [1, 1, 1, 1]', { type: 'ants', count: 5 }],
  ['wipe: Home, rect: [0, 0, 1, 1]', { type: 'wipe', trail: 'home' }],
  ['weather: snow', { type: 'weather', weather: 'snow' }],
])('the event { %s } is its command', (event, command) => {
  expect(parseScenario(`events: [{ at: 0, ${event} }]\n${MAP}`).setup.script[0].command).toMatchObject(
    command,
  );
});

test.each(
  Object.entries({
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    'a BOM': `\uFEFF${CLEAN}`,
    'trailing spaces and tabs': CLEAN.replaceAll('\n', ' \t \n'),
    'blank lines round the map': `${CLEAN.replace('map: |\n', 'map: |\n\n      \n')}\n  \n\n`,
    'spaces that do not break': CLEAN.replaceAll(' ', '\u00A0'),
    'no last newline': CLEAN.trimEnd(),
    capitals: CLEAN.replace('clear', 'Clear').replace('ants', 'Ants').replace('false', 'FALSE'),
    'spaces in names': CLEAN.replace('poorFood', 'poor food').replace('endlessFood', 'endless food'),
    'dashes and underscores': CLEAN.replace('poorFood', 'poor-food').replace(
      'warmUpSeconds',
      'warm_up_seconds',
    ),
    'yes and no': CLEAN.replace('true', 'Yes').replace('false', 'off'),
    'quoted numbers': CLEAN.replace('200', '"200"').replace('2.5', "'2.5'"),
    'the map first': MAP + HEAD,
    'comments and document marks': `# Mine\n---\n${CLEAN}# The end\n---\n`,
    'an alias': CLEAN.replace('at: 1,', 'at: *one,').replace('room: [1,', 'room: [&one 1,'),
    JSON: JSON.stringify(parse(CLEAN)),
    'JSON with tabs, a schema and a list of rows': JSON.stringify(
      { $schema: 'scenario.schema.json', ...parse(CLEAN), map: parse(CLEAN).map.trim().split('\n') },
      undefined,
      '\t',
    ),
  }),
)('a file with %s gives the same world', (_, text) => {
  expect(parseScenario(text)).toEqual(parseScenario(CLEAN));
});

// prettier-ignore
test.each([
  ['#N..D,F#', '#N..F#', 'line 18: map row 2 has 6 tiles, the others have 8'],
  ['|\n  ########', '|\n\n  ###', 'line 18: map row 1 has 3 tiles, the others have 8'],
  ['#N..', '#N.?', 'line 18: map row 2 has the unknown symbol "?" in column 4; use one of ~ . #'],
  ['#N..', '#n..', 'line 18: map row 2 has the unknown symbol "n" in column 2; did you mean "N"?'],
  ['#N..', '#N🐜', 'line 18: map row 2 has the unknown symbol "🐜" in column 3'],
  ['#N..', '#N .', 'line 18: map row 2 has a blank in column 3'],
  ['F#\n  ##', 'F#\n##', 'line 19: map row 3 is indented less than the rows above it'],
  ['|\n  ########', '|\n    ####', 'line 18: map row 2 is indented less than the rows above it'],
  [MAP, MAP.replaceAll('  ', '\t'), 'line 17: indent with spaces, not tabs'],
  [MAP, 'map:\n  - ###\n  - #N#\n', 'line 16: "map" is a list, so each of its rows needs quotes'],
  ['[2, 1, 2, 1]', '[2, 0, 2, 1]', 'line 13: the rect [2, 0, 2, 1] holds only wall or space'],
  ['air: 2.5, rect: [2, 1, 2, 1]', 'ants: 5, rect: [0, 0, 1, 3]', 'line 13: the rect [0, 0, 1, 3] holds only wall'],
  ['map: |', 'map: >', 'line 16: write "map: |"'],
  ['map: |', 'map:', 'line 16: "map" is missing: give rows of tiles, indented under "map: |"'],
  [MAP, 'map: |\n####\n', 'line 16: the map has no rows'],
  ['#N..', '#...', 'line 3: ants need a nest'],
  ['ants: 200', 'antz: 200', 'line 3: unknown key "antz"; did you mean "ants"?'],
  ['ants: 200', 'colour: red', 'line 3: unknown key "colour"; use name, description, ants,'],
  ['ants: 200', 'weather: fog', 'line 3: unknown key "weather"; indent it under "settings:"'],
  ['ants: 200', 'ants: 2.5', 'line 3: "ants" must be a whole number from 0 to 250,000, not 2.5'],
  ['ants: 200', 'ants: 2,000', 'line 3: "ants" must be a whole number from 0 to 250,000, not "2,000"'],
  ['ants: 200', 'ants: 200\nants: 3', 'line 4: "ants" is given twice'],
  ['ants: 200', 'ants: 200\nAnts: 3', 'line 4: "ants" is given twice'],
  ['ants: 200', 'ants:200', 'line 3: expected "key: value"'],
  ['Try it.', 'Try: this', 'line 2: the keys here do not line up, or a text with a colon in it needs quotes'],
  ['  weather', '\tweather', 'line 5: indent with spaces, not tabs'],
  ['lifecycle', 'life-cicle', 'line 6: unknown key "life-cicle"; did you mean "lifecycle"?'],
  ['lifecycle: false', 'Life cycle: maybe', 'line 6: "lifecycle" must be true or false, not "maybe"'],
  ['clear', 'sunny', 'line 5: "weather" cannot be "sunny"; use auto, clear, rain, snow or fog'],
  ['[1, 1, 6, 1]', '[1, 1, 8, 1]', 'line 11: the rect [1, 1, 8, 1] runs off the map, which is 8 tiles wide and 3 high'],
  ['[1, 1, 6, 1]', '[1, 1, 6]', 'line 11: "room" must be [x, y, width, height], not a list of 3'],
  ['[1, 1, 6, 1]', '[1, -1, 6, 1]', 'line 11: item 2 of "room" must be a whole number from 0'],
  ['room:', '__proto__:', 'line 11: "__proto__" cannot be a name'],
  ['poorFood', 'wal', 'line 14: "paint" cannot be "wal"; did you mean "wall"?'],
  ['air: 2.5', 'air: 9', 'line 13: "air" must be a number from 0 to 8, not 9'],
  ['air: 2.5', 'air: .nan', 'line 13: "air" must be a number from 0 to 8, not NaN'],
  ['at: 9, ', '', 'line 13: "at" is missing'],
  ['air: 2.5, ', '', 'line 13: the event does nothing'],
  ['air: 2.5', 'air: 2, ants: 3', 'line 13: an event does one thing'],
  [', rect: [2, 1, 2, 1]', '', 'line 13: "air" needs a rect'],
  ['[2, 1, 2, 1]', '[2, 3, 2, 1]', 'line 13: the rect [2, 3, 2, 1] runs off the map'],
  ['[4, 1]', '[3, 1]', 'line 15: there is no door at [3, 1]'],
  ['name:', '```yaml\nname:', 'line 1: YAML has no "```"'],
  ['name:', '// Mine\nname:', 'line 1: YAML has no "//"'],
  [CLEAN, '', 'line 1: the scenario is empty'],
  [CLEAN, 'hello', 'line 1: a scenario must be a set of keys'],
  [MAP, `${MAP}---\n${MAP}`, 'line 20: a second document starts here'],
])('%j typed as %j is refused with its line and cause', (right, wrong, message) => {
  expect(refusalOf(CLEAN.replace(right, wrong))).toContain(message);
});

describe('limits', () => {
  const mapOf = (width: number, height: number) => `map: |\n${`  ${'.'.repeat(width)}\n`.repeat(height)}`;
  const many = (count: number, line: (i: number) => string) =>
    Array.from({ length: count }, (_, i) => line(i)).join('\n');
  const side = LIMITS.mapSideTiles;

  test('the largest map is accepted', () => {
    expect(parseScenario(mapOf(side, side)).setup.tiles).toHaveLength(side * side);
  });

  // prettier-ignore
  test.each([
    ['larger than the limit of 4 MB', () => `# ${'é'.repeat(LIMITS.scenarioBytes / 2)}`],
    ['1025 tiles wide, and the limit is 1024', () => mapOf(side + 1, 1)],
    ['1025 rows, and the limit is 1024', () => mapOf(1, side + 1)],
    ['from 0 to 250,000', () => CLEAN.replace('200', '250001')],
    ['from 0 to 600', () => CLEAN.replace('60', '601')],
    ['at most 200 characters', () => CLEAN.replace('Sample', 'a'.repeat(201))],
    ["a probe's name may have at most", () => CLEAN.replace('room', 'a'.repeat(201))],
    ['at most 64 probes', () => `${MAP}probes:\n${many(65, (i) => `  p${i}: [0, 0, 1, 1]`)}`],
    ['at most 10,000 events', () => `${MAP}events:\n${many(10_001, () => '- 0')}`],
    ['may cover at most', () => `${mapOf(side, side)}events:\n${many(5, () => `- { at: 0, air: 1, rect: [0, 0, ${side}, ${side}] }`)}`],
    ['at most 150,000 lines', () => '\n'.repeat(1_000_000)],
    ['YAML tokens', () => `name: [${'1, '.repeat(1_000_000)}]`],
    ['deeper than the limit of 16', () => '['.repeat(100_000)],
    ['deeper than the limit of 16', () => '- '.repeat(100_000)],
    ['deeper than the limit of 16', () => 'name: &loop [*loop]'],
    ['at most 100 times', () => `a0: &a0 [x]\n${many(9, (i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`)}`],
    ['Invalid escape', () => `name: "${'\\q'.repeat(1_000_000)}"`],
  ])('%s', (message, text) => {
    expect(refusalOf(text())).toContain(message);
  });
});

test('a damaged file gives a world or a one-line refusal, never a crash', () => {
  const scraps = [
    '\n',
    '\n  ',
    ': ',
    '- ',
    '? ',
    '&a ',
    '*a',
    '!!set ',
    '!!pairs ',
    '!!binary ',
    '---\n',
    '%YAML 1.1\n',
    '<<: ',
    '1e999',
    '-1',
    'null',
    'constructor',
    ...'[]{},"\'|>#\t\\~'.split(''),
  ];
  const damage = fc.record({
    at: fc.nat(CLEAN.length),
    cut: fc.nat(12),
    put: fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom('', ...scraps) },
      fc.string({ unit: 'binary', maxLength: 3 }),
    ),
  });
  const original = fc.constantFrom(CLEAN, JSON.stringify(parse(CLEAN), undefined, 1));
  fc.assert(
    fc.property(original, fc.array(damage, { minLength: 1, maxLength: 3 }), (clean, damages) => {
      const text = damages.reduce(
        (soFar, { at, cut, put }) => soFar.slice(0, at) + put + soFar.slice(at + cut),
        clean,
      );
      expect(refusalOf(text)).toMatch(/^(accepted|line \d+: [^\n]{5,400})$/);
    }),
    { numRuns: 1500 },
  );
});
