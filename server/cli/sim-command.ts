import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { SingleBar } from 'cli-progress';
import { Command, Option } from 'commander';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Sample } from '../../shared/sample.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { builtInNames, builtInText } from '../scenario/built-in.ts';
import { parseScenario, type Scenario } from '../scenario/parse.ts';
import { runScenario } from '../scenario/run.ts';
import { hint } from '../scenario/wording.ts';
import { World } from '../sim/world.ts';
import { isSave } from '../store/save-format.ts';
import { readWorldFile, type WorldFile } from '../store/world-file.ts';
import { numberThat, wholeNumber } from './options.ts';
import { FORMATS } from './sim-formats.ts';

const LAST_SEED = 2 ** 32 - 1;
const MOST_RUNS = 100_000;

interface SimOptions {
  seconds: number;
  every?: number;
  runs: number;
  seed: number;
  format: keyof typeof FORMATS;
}

interface Start {
  scenario: Scenario;
  worldOf: (seed: number) => World;
}

export function simCommand(): Command {
  const seconds = numberThat(
    `a number from 0 to ${LIMITS.scenarioSeconds}`,
    (n) => n >= 0 && n <= LIMITS.scenarioSeconds,
  );
  const interval = numberThat('a number above 0', (n) => n > 0);
  const format = new Option('--format <format>', 'a table for people, or one sample a line for programs');
  return new Command('sim')
    .description('Runs a scenario with no network, as fast as it can.')
    .argument('<file>', 'a scenario file, a world file, or the name of a built-in scenario')
    .requiredOption('--seconds <seconds>', 'how much time to simulate', seconds)
    .option('--every <seconds>', 'time between samples (default: only the start and the end)', interval)
    .option('--runs <count>', 'how many runs, each with the next seed', wholeNumber(1, MOST_RUNS), 1)
    .option('--seed <number>', 'the seed of the first run', wholeNumber(0, LAST_SEED), 1)
    .addOption(format.choices(Object.keys(FORMATS)).default('table'))
    .addHelpText('after', () => {
      const example = 'antmosphere sim hull-breach --seconds 10 --every 0.5 --format csv';
      return `\nExample:\n  ${example}\n\nBuilt-in scenarios:\n  ${builtInNames().join('\n  ')}`;
    })
    .action(simulate);
}

async function simulate(file: string, options: SimOptions, command: Command): Promise<void> {
  if (options.seed + options.runs - 1 > LAST_SEED) {
    throw new Refusal(`--seed and --runs together pass the last seed, which is ${LAST_SEED}.`);
  }
  const bytes = await readInput(file);
  const { scenario, worldOf } = isSave(bytes) ? savedStart(file, bytes, command) : freshStart(bytes);
  const pieces = FORMATS[options.format](samplesOf(worldOf, options), scenario);
  try {
    await pipeline(paced(pieces), process.stdout, { end: false });
  } catch (error) {
    // The reader, such as `head`, has all that it wants.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

function freshStart(bytes: Buffer): Start {
  const scenario = parseScenario(new TextDecoder().decode(bytes));
  return { scenario, worldOf: (seed) => new World(scenario.setup, seed) };
}

function savedStart(file: string, bytes: Buffer, command: Command): Start {
  if (['seed', 'runs'].some((option) => command.getOptionValueSource(option) === 'cli')) {
    throw new Refusal(
      `"${file}" is a saved world, which can go on in only one way: leave out --seed and --runs.`,
    );
  }
  const { world, ...about } = readNamed(file, bytes);
  // Its table is of the ants and the probes that it has now.
  const probes = Object.fromEntries(world.probes.map(({ name, rect }) => [name, rect]));
  const setup = { ...world.setup, probes, ants: world.setup.ants || world.ants.columns.ids.length };
  return { scenario: { ...about, setup }, worldOf: () => World.restore(world) };
}

function readNamed(file: string, bytes: Buffer): WorldFile {
  try {
    return readWorldFile(bytes);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Cannot run "${file}". ${error.message}`) : error;
  }
}

async function readInput(file: string): Promise<Buffer> {
  try {
    // One byte past the limit is enough for the parser to refuse it.
    return await buffer(createReadStream(file, { end: LIMITS.worldFileBytes }));
  } catch (error) {
    const names = builtInNames();
    if (names.includes(file)) return Buffer.from(builtInText(file));
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' && /^[\w -]+$/.test(file)) {
      throw new Refusal(`"${file}" is neither a file nor a built-in scenario; ${hint(file, names)}`);
    }
    throw new Refusal(`Cannot read "${file}": ${getSystemErrorMap().get(errno)?.[1] ?? code}.`);
  }
}

function* samplesOf(
  worldOf: Start['worldOf'],
  { seconds, every, runs, seed, format }: SimOptions,
): Generator<Sample> {
  const bar = new SingleBar({
    format: '{bar} {percentage}%  run {run} of {runs}, {eta_formatted} left',
    clearOnComplete: true,
    linewrap: true,
    etaBuffer: 1000,
  });
  // Samples that scroll by on the terminal are their own sign of progress, and would tear the bar.
  if (format === 'table' || !process.stdout.isTTY)
    bar.start(runs * secondsToTicks(seconds), 0, { run: 1, runs });
  const warnings: string[] = [];
  try {
    for (let run = 0; run < runs; run++) {
      const plan = { seconds, everySeconds: every ?? seconds };
      const world = worldOf(seed + run);
      yield* runScenario(world, plan, () => bar.isActive && bar.increment({ run: run + 1 }));
      const skipped = world.script.reportSkipped();
      if (skipped) warnings.push(`warning: seed ${world.seed}: ${skipped}\n`);
    }
  } finally {
    bar.stop();
    process.stderr.write(warnings.join(''));
  }
}

/** Lets the event loop turn after each piece, which is when a closed pipe makes itself known. */
async function* paced(pieces: Iterable<string>): AsyncGenerator<string> {
  for (const piece of pieces) {
    yield piece;
    await setImmediate();
  }
}
