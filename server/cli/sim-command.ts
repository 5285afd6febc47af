import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { SingleBar } from 'cli-progress';
import { Command, Option } from 'commander';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Sample } from '../../shared/sample.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { builtInNames } from '../scenario/built-in.ts';
import { runScenario } from '../scenario/run.ts';
import { numberThat, wholeNumber } from './options.ts';
import { FORMATS } from './sim-formats.ts';
import { readStart, type Start } from './sim-start.ts';

const LAST_SEED = 2 ** 32 - 1;
const MOST_RUNS = 100_000;

interface SimOptions {
  seconds: number;
  every?: number;
  runs: number;
  seed: number;
  format: keyof typeof FORMATS;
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
  const { scenario, isSaved, worldOf } = await readStart(file);
  if (isSaved && ['seed', 'runs'].some((option) => command.getOptionValueSource(option) === 'cli')) {
    throw new Refusal(
      `"${file}" is a saved world, which can go on in only one way: leave out --seed and --runs.`,
    );
  }
  const pieces = FORMATS[options.format](samplesOf(worldOf, options), scenario);
  try {
    await pipeline(paced(pieces), process.stdout, { end: false });
  } catch (error) {
    // The reader, such as `head`, has all that it wants.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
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
