import { Argument, program } from 'commander';
import { EXPERIMENTS, type Outcome } from './outcomes.ts';

const NAMES = Object.keys(EXPERIMENTS);

program
  .name('npm run experiments --')
  .description('Reruns the outcomes table, and fails if an outcome is missed.')
  .addArgument(new Argument('[names...]', 'experiments to run; all by default').choices(NAMES))
  .parse();

function goalOf({ least, most }: Outcome) {
  if (least === undefined) return `≤ ${most}`;
  return most === undefined ? `≥ ${least}` : `${least} to ${most}`;
}

const rows = (program.args.length > 0 ? program.args : NAMES).flatMap((experiment) => {
  console.error(`Running ${experiment}…`);
  return EXPERIMENTS[experiment]().map((outcome) => {
    const { measure, ours, least = -Infinity, most = Infinity, published = '' } = outcome;
    const met = ours >= least && ours <= most;
    return { experiment, measure, ours: Number(ours.toPrecision(3)), goal: goalOf(outcome), met, published };
  });
});

console.table(rows);
console.log('Rates are loads an ant a minute. The published counts are of real ants, quoted second-hand.');
for (const { experiment, measure } of rows.filter(({ met }) => !met)) {
  console.error(`Missed in ${experiment}: ${measure}`);
  process.exitCode = 1;
}
