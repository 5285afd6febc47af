import { Command, InvalidArgumentError, Option } from 'commander';

export const VARIABLE_PREFIX = 'ANTMOSPHERE_';
export const LIMIT_VARIABLE_PREFIX = `${VARIABLE_PREFIX}LIMIT_`;

type Parser = (typed: string) => number;

export function wholeNumber(least: number, most: number): Parser {
  return numberThat(
    `a whole number from ${least} to ${most}`,
    (n) => Number.isInteger(n) && n >= least && n <= most,
  );
}

export function numberThat(expected: string, fits: (value: number) => boolean): Parser {
  return (typed) => {
    if (typed.trim() === '' || !fits(Number(typed))) throw new InvalidArgumentError(`Give ${expected}.`);
    return Number(typed);
  };
}

/** Takes an address as people paste it: from the browser's bar, as a socket's, or with no scheme. */
export function gameAddress(typed: string): string {
  const url = URL.parse(typed.includes('://') ? typed.replace(/^ws/, 'http') : `http://${typed}`);
  if (!url?.protocol.startsWith('http'))
    throw new InvalidArgumentError('Give one such as http://127.0.0.1:2567.');
  return url.origin + url.pathname.replace(/\/?$/, '/');
}

/** A list, given with commas or spaces between its items, or by repeating its flag. */
export function listOf(typed: string, earlier: string[] = []): string[] {
  return [...earlier, ...typed.split(/[\s,]+/).filter(Boolean)];
}

/** Only declares it: limit-settings.ts has read it before any command is made. */
export function limitOption(): Option {
  const description = `change a limit, and may be repeated (env: ${LIMIT_VARIABLE_PREFIX}<NAME>)`;
  return new Option('--limit <name=value>', description);
}

/** A limit has a variable of its own, and the others are about one call. */
const WITHOUT_VARIABLE = ['limit', 'format', 'undo'];

/** Lets `ANTMOSPHERE_PUBLIC_URL` stand in for `--public-url`, and so on. The flag wins. */
export class CommandWithVariables extends Command {
  override addOption(option: Option): this {
    const variable = VARIABLE_PREFIX + option.name().toUpperCase().replaceAll('-', '_');
    return super.addOption(WITHOUT_VARIABLE.includes(option.name()) ? option : option.env(variable));
  }
}
