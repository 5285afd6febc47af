import { Command, Option } from 'commander';
import type { LoadTestOptions } from './loadtest.ts';
import { gameAddress, numberThat, VARIABLE_PREFIX, wholeNumber } from './options.ts';

const MOST_CLIENTS = 1000;
const MOST_SECONDS = 3600;

export function loadtestCommand(): Command {
  const seconds = numberThat(`a number from 1 to ${MOST_SECONDS}`, (n) => n >= 1 && n <= MOST_SECONDS);
  const scenario = new Option(
    '--scenario <name>',
    "the built-in scenario of the bots' own world (default: commons)",
  );
  const key = new Option(
    '--key <secret>',
    "the server's --loadtest-key, which lifts its limits on this address",
  );
  return new Command('loadtest')
    .description('Plays against a server with bots, and checks all that they decode.')
    .option('--url <address>', 'the server (default: one of its own, on loopback)', gameAddress)
    .option('--world <id>', 'a world to play in (default: a private one, deleted at the end)')
    .option('--token <token>', "that world's token for building")
    .addOption(key.env(`${VARIABLE_PREFIX}LOADTEST_KEY`))
    .addOption(scenario.conflicts('world'))
    .option('--clients <count>', 'how many bots', wholeNumber(1, MOST_CLIENTS), 30)
    .option('--seconds <seconds>', 'how long they play', seconds, 15)
    .option('--unruly', 'add a client that floods, one that stalls and one that sends rubbish', false)
    .addOption(new Option('--format <format>').choices(['table', 'json']).default('table'))
    .addHelpText(
      'after',
      '\nExample:\n  antmosphere loadtest --scenario megacolony --clients 100 --seconds 60',
    )
    .action(async (options: LoadTestOptions) => {
      const { loadtest } = await import('./loadtest.ts');
      await loadtest(options);
    });
}
