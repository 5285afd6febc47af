import { UNITS_PER_ATM } from '../../shared/air.ts';
import { DEATH_CAUSES } from '../../shared/colony.ts';
import type { Tally } from '../../shared/replies.ts';
import type { ProbeSample } from '../../shared/sample.ts';

export interface Plot {
  title: string;
  lines: { label: string; values: (number | null)[] }[];
}

/** Deliveries come in ones, so their rate is taken over this many rows. */
const ROWS_IN_A_RATE = 10;

/** What the charts show of a world's rows of figures. A probe has no value before it was drawn. */
export function plotsOf(rows: readonly Tally[]): Plot[] {
  const probes = Object.keys(rows.at(-1)?.probes ?? {});
  const line = (label: string, pick: (row: Tally, index: number) => number | null): Plot['lines'][0] => ({
    label,
    values: rows.map(pick),
  });
  const byProbe = (figure: keyof ProbeSample): Plot['lines'] =>
    probes.map((name) => line(name, (row) => row.probes[name]?.[figure] ?? null));
  const deliveryRate = (row: Tally, index: number): number | null => {
    const earlier = rows[Math.max(0, index - ROWS_IN_A_RATE)];
    return index > 0 ? (60 * (row.delivered - earlier.delivered)) / (row.seconds - earlier.seconds) : null;
  };
  return [
    { title: 'Population', lines: [line('Ants', (row) => row.ants)] },
    { title: 'Deliveries', lines: [line('Loads a minute', deliveryRate)] },
    { title: 'Air', lines: [line('Tiles at 1 atm', (row) => row.air / UNITS_PER_ATM)] },
    { title: 'Deaths so far', lines: DEATH_CAUSES.map((cause) => line(cause, (row) => row.deaths[cause])) },
    { title: 'Pressure in probes, in atm', lines: byProbe('pressure') },
    { title: 'Ants in probes', lines: byProbe('ants') },
  ].filter(({ lines }) => lines.length > 0);
}
