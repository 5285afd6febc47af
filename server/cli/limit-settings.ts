// The operator's own values for shared/limits.ts. Modules read limits as they load, so this runs before any of them.
import { parseArgs } from 'node:util';
import { setEnvironmentData } from 'node:worker_threads';
import { LIMITS, OWN_LIMITS_KEY, type LimitName, type Limits } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { hint, loosely, quote } from '../scenario/wording.ts';
import { LIMIT_VARIABLE_PREFIX } from './options.ts';

const GIGABYTE = 2 ** 30;
const USUAL_RANGE = [1, 2 ** 31 - 1] as const;

/** Outside these, the wire, the simulation or the page would break. docs/limits.md gives the reasons. */
export const RANGES: Partial<Record<LimitName, readonly [least: number, most: number]>> = {
  mapSideTiles: [160, 2000],
  ants: [2000, 2 ** 18],
  warmUpSeconds: [90, 86_400],
  paintedAtm: [4, 8],
  scenarioSeconds: [1, 100_000_000],
  scenarioNesting: [4, 200],
  scenarioBytes: [32_768, GIGABYTE / 4],
  worldFileBytes: [1, GIGABYTE],
  worldFileTextBytes: [1, GIGABYTE / 4],
  brushSizeTiles: [1, 32],
  strokePoints: [3, 4096],
  strokeAreaTiles: [8192, 1024 * 1024],
  editedTilesPerSecond: [16_384, USUAL_RANGE[1]],
  messagesPerSecond: [30, USUAL_RANGE[1]],
  nameLength: [20, 1000],
  worldsPerServer: [1, 30_000],
  leastCpuPercentPerWorld: [0, 50],
  diskMegabytes: [16, 2 ** 24],
};

/** What a message takes besides its text or its points, and the most that one of those takes. */
const BYTES = { envelope: 256, character: 3, point: 7 };

/** Each of these limits must leave room for what another allows. */
const DEPENDENCIES: [limit: LimitName, on: LimitName, least: (value: number) => number][] = [
  ['messageBytes', 'chatLength', (length) => BYTES.envelope + length * BYTES.character],
  ['messageBytes', 'nameLength', (length) => BYTES.envelope + length * BYTES.character],
  ['messageBytes', 'strokePoints', (points) => BYTES.envelope + points * BYTES.point],
  ['joinOptionsBytes', 'nameLength', (length) => BYTES.envelope + length * BYTES.character],
  ['scenarioNameLength', 'nameLength', (length) => length],
  ['editedTilesPerSecond', 'strokeAreaTiles', (tiles) => Math.ceil(tiles / 2)],
  ['uploadingBytes', 'worldFileBytes', (bytes) => bytes],
];

/** Reads each `--limit name=value` and each variable, and gives the result to this thread and all later ones. */
export function adoptOwnLimits(args: string[], environment: NodeJS.ProcessEnv): void {
  const own = readOwnLimits(args, environment);
  Object.assign(LIMITS, own);
  setEnvironmentData(OWN_LIMITS_KEY, own);
}

export function readOwnLimits(args: string[], environment: NodeJS.ProcessEnv): Partial<Limits> {
  const options = { limit: { type: 'string', multiple: true } } as const;
  const flags = parseArgs({ args, options, strict: false }).values.limit ?? [];
  const settings = [
    ...Object.entries(environment)
      .filter(([variable]) => variable.startsWith(LIMIT_VARIABLE_PREFIX))
      .map(([variable, value]) => `${variable.slice(LIMIT_VARIABLE_PREFIX.length)}=${value}`),
    ...flags.map(String),
  ];
  const own = Object.fromEntries(settings.map(parseSetting));
  const limits = { ...LIMITS, ...own };
  for (const [limit, on, leastFor] of DEPENDENCIES) {
    const least = leastFor(limits[on]);
    if (limits[limit] < least)
      throw new Refusal(`With ${on} at ${limits[on]}, the limit ${limit} must be at least ${least}.`);
  }
  return own;
}

function parseSetting(setting: string): [LimitName, number] {
  const [, typedName, typedValue] = /^([^=]*)=(.*)$/s.exec(setting) ?? [];
  if (!typedName) throw new Refusal('Give --limit a name and a value, such as playersPerWorld=50.');
  const names = Object.keys(LIMITS) as LimitName[];
  const name = names.find((known) => loosely(known) === loosely(typedName));
  if (!name) throw new Refusal(`There is no limit ${quote(typedName)}; ${hint(typedName, names)}`);

  const [least, most] = RANGES[name] ?? USUAL_RANGE;
  const isWhole = Number.isInteger(LIMITS[name]);
  // The manual writes thousands with commas, and the code with underscores.
  const value = Number(typedValue.trim().replaceAll(/[,_](?=\d{3}(\D|$))/g, '') || NaN);
  if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return [name, value];
  throw new Refusal(
    `The limit ${name} must be a ${isWhole ? 'whole ' : ''}number from ${least} to ${most}, not ${quote(typedValue)}.`,
  );
}
