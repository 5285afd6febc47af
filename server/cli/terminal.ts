// Text for a terminal.
import { max } from 'simple-statistics';

/** In a name, these would reach the terminal as commands, break the line or reverse the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

export function printable(name: string): string {
  return name.replaceAll(UNPRINTABLE, ' ');
}

/** JSON escapes only some of those characters by itself. */
export function jsonForTerminal(data: unknown): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(data).replaceAll(UNPRINTABLE, escaped);
}

/** The first `labelColumns` are set to the left, and the rest to the right. */
export function aligned(rows: string[][], labelColumns: number): string {
  const widths = rows[0].map((_, column) => max(rows.map((row) => row[column].length)));
  const padded = (cell: string, column: number): string =>
    column < labelColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => `${row.map(padded).join('  ')}\n`).join('');
}
