import { expect, test } from 'vitest';
import { RANGES } from '../../server/cli/limit-settings.ts';
import { createProgram, withDescendants } from '../../server/cli/program.ts';
import { codeIn, manualPage } from '../support/manual.ts';

const page = manualPage('hosting');
const program = createProgram();

test("the manual gives every one of the server's flags, with its variable", () => {
  const rows = [...page.matchAll(/^\| `(--[\w-]+)` \| `(\S+)` \|/gm)].map(([, flag, variable]) => [
    flag,
    variable,
  ]);
  const options = program.options.filter(({ long }) => long !== '--version');
  expect(Object.fromEntries(rows)).toEqual(
    Object.fromEntries(options.map(({ long, envVar }) => [long, envVar ?? 'ANTMOSPHERE_LIMIT_<NAME>'])),
  );
  const variables = rows.map(([, variable]) => variable);
  expect(variables).toEqual(expect.arrayContaining(codeIn(page, 'ini').match(/ANTMOSPHERE_\w+/g)!));
});

test("the manual shows each of the operator's commands, and every command's help has an example", () => {
  const calls = withDescendants(program).map((command) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const call = /^Usage: ([^[<\n]+) /.exec(help)![1];
    expect(help).toContain(`Example:\n  ${call} `);
    return call;
  });
  for (const call of calls.filter((name) => !/sim|loadtest/.test(name)))
    expect(codeIn(page.split('## Commands')[1], 'sh')).toContain(`${call} `);
});

test('the manual gives the range of every limit that has one', () => {
  const rows = [...manualPage('limits').matchAll(/^\| `(\w+)` \| ([\d,]+) to ([\d,]+) \|/gm)];
  const ranges = rows.map(([, name, ...ends]) => [name, ends.map((end) => Number(end.replaceAll(',', '')))]);
  expect(Object.fromEntries(ranges)).toEqual(RANGES);
});
