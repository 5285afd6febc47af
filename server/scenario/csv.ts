import { stringify } from 'csv-stringify/sync';
import type { Sample } from '../../shared/sample.ts';

/** A sample as one row, with columns such as `room.pressure`. */
export function cellsOf({ deaths, probes, ...figures }: Omit<Sample, 'hash'>): Record<string, unknown> {
  const groups = [['deaths', deaths] as const, ...Object.entries(probes)];
  const grouped = groups.flatMap(([group, fields]) =>
    Object.entries(fields).map(([field, value]) => [`${group}.${field}`, value]),
  );
  return { ...figures, ...Object.fromEntries(grouped) };
}

/** Probes are named by users, and a heading such as `=1+1` must stay text in a spreadsheet. */
export function csvHeading(columns: string[]): string {
  return stringify([columns], { escape_formulas: true });
}

/** Probes can come and go in a live world, so the columns are those of all rows together. */
export function csvOf(samples: readonly Omit<Sample, 'hash'>[]): string {
  const rows = samples.map(cellsOf);
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return csvHeading(columns) + stringify(rows.map((row) => columns.map((column) => row[column])));
}
