import { InvalidArgumentError } from 'commander';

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
