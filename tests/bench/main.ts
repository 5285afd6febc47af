// Runs each `<name>.bench.ts` in this folder, interleaving ours with its baseline so that noise hits both alike.
import { readdirSync } from 'node:fs';
import { Argument, Option, program } from 'commander';
import { median } from 'simple-statistics';
import type { Benchmark } from './benchmark.ts';

const SUFFIX = '.bench.ts';
const NAMES = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const rounded = (value: number) => Number(value.toPrecision(4));

async function run(name: string) {
  const { unit, goal, rounds, prepare }: Benchmark = (await import(`./${name}${SUFFIX}`)).default;
  const contest = await prepare();
  try {
    const results = [];
    for (let round = 0; round <= rounds; round++) {
      results.push({ ours: await contest.ours(), baseline: await contest.baseline() });
    }
    // The first round only warms the compiler up.
    const kept = results.slice(1);
    const extras = Object.entries((await contest.extras?.()) ?? {});
    return {
      name,
      ours: rounded(median(kept.map(({ ours }) => ours))),
      baseline: rounded(median(kept.map(({ baseline }) => baseline))),
      ratio: rounded(median(kept.map(({ ours, baseline }) => baseline / ours))),
      unit,
      goal,
      extras: Object.fromEntries(extras.map(([label, value]) => [label, rounded(value)])),
    };
  } finally {
    await contest.close?.();
  }
}

program
  .name('npm run bench --')
  .description('Measures the product beside its baselines.')
  .addArgument(new Argument('[names...]', 'benchmarks to run; all by default').choices(NAMES))
  .addOption(new Option('--format <format>').choices(['table', 'json']).default('table'))
  .parse();

const rows = [];
for (const name of program.args.length > 0 ? program.args : NAMES) {
  console.error(`Measuring ${name}…`);
  const row = await run(name);
  if (program.opts().format === 'json') console.log(JSON.stringify(row));
  else rows.push(row);
}
if (rows.length > 0) {
  console.table(Object.fromEntries(rows.map(({ name, extras: _, ...row }) => [name, row])));
  for (const { name, extras } of rows) {
    for (const [label, value] of Object.entries(extras)) console.log(`${name}: ${label}: ${value}`);
  }
}
