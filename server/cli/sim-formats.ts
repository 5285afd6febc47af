import { stringify } from 'csv-stringify/sync';
import { max, mean, min, sampleStandardDeviation } from 'simple-statistics';
import { UNITS_PER_ATM } from '../../shared/air.ts';
import { DEATH_CAUSES } from '../../shared/colony.ts';
import type { Sample } from '../../shared/sample.ts';
import { cellsOf, csvHeading } from '../scenario/csv.ts';
import type { Scenario } from '../scenario/parse.ts';
import { aligned, printable } from './terminal.ts';

/** Turns samples into pieces of text. Formats for programs give each piece as soon as its sample comes. */
type Format = (samples: Iterable<Sample>, scenario: Scenario) => Iterable<string>;

export const FORMATS = { table, json, csv } satisfies Record<string, Format>;

interface Column {
  heading: string;
  decimals: number;
  of: (sample: Sample) => number;
}

function* json(samples: Iterable<Sample>): Iterable<string> {
  for (const sample of samples) yield `${JSON.stringify(sample)}\n`;
}

function* csv(samples: Iterable<Sample>): Iterable<string> {
  let isFirst = true;
  for (const sample of samples) {
    const cells = cellsOf(sample);
    if (isFirst) yield csvHeading(Object.keys(cells));
    isFirst = false;
    yield stringify([Object.values(cells)]);
  }
}

function* table(samples: Iterable<Sample>, scenario: Scenario): Iterable<string> {
  const taken = [...samples];
  const columns = columnsFor(scenario, taken);
  const rows = [['seed', 'seconds', ...columns.map(({ heading }) => heading)]];
  const lastOfSeed = new Map<number, Sample>();
  for (const sample of taken) {
    const figures = columns.map(({ of, decimals }) => of(sample).toFixed(decimals));
    rows.push([String(sample.seed), String(sample.seconds), ...figures]);
    lastOfSeed.set(sample.seed, sample);
  }
  yield `${printable(scenario.name)}\nPressure is in atm, and air in tiles at 1 atm.\n\n${aligned(rows, 0)}`;
  if (lastOfSeed.size > 1) yield summary([...lastOfSeed.values()], columns);
}

function summary(ends: Sample[], columns: Column[]): string {
  const rows = columns.map(({ heading, of, decimals }) => {
    const values = ends.map(of);
    const spread = [mean(values), sampleStandardDeviation(values)].map((value) =>
      value.toFixed(decimals || 1),
    );
    return [heading, ...spread, ...[min(values), max(values)].map((value) => value.toFixed(decimals))];
  });
  const headings = ['', 'mean', 'std dev', 'min', 'max'];
  return `\nOver ${ends.length} runs, at ${ends[0].seconds} s\n\n${aligned([headings, ...rows], 1)}`;
}

/** What a person would look at: nothing of ants where there are none, and only the births and deaths that happened. */
function columnsFor({ setup }: Scenario, samples: Sample[]): Column[] {
  const hasAnts = setup.ants > 0 || setup.script.some(({ command }) => command.type === 'ants');
  const colony = hasAnts ? (['ants', 'delivered'] as const) : [];
  const traffic = hasAnts ? (['ants', 'entries', 'foodTaken'] as const) : [];
  const column = (heading: string, decimals: number, of: Column['of']): Column => ({ heading, decimals, of });
  const lives = [
    column('born', 0, ({ born }) => born),
    ...DEATH_CAUSES.map((cause) => column(`deaths.${cause}`, 0, ({ deaths }) => deaths[cause])),
  ];
  return [
    ...colony.map((field) => column(field, 0, (sample) => sample[field])),
    ...lives.filter(({ of }) => samples.some(of)),
    column('walls', 0, ({ walls }) => walls),
    ...(['air', 'airAdded', 'airLost'] as const).map((field) =>
      column(field, 1, (sample) => sample[field] / UNITS_PER_ATM),
    ),
    ...Object.keys(setup.probes).flatMap((probe) =>
      ['pressure' as const, ...traffic].map((field) =>
        column(
          `${printable(probe)}.${field}`,
          field === 'pressure' ? 3 : 0,
          ({ probes }) => probes[probe][field],
        ),
      ),
    ),
  ];
}
