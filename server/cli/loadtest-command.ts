import { Command, InvalidArgumentError, Option } from 'commander';
import type { LoadTestOptions } from './loadtest.ts';
import { numberThat, wholeNumber } from './options.ts';

const MOST_CLIENTS = 1000;
const MOST_SECONDS = 3600;

export function loadtestCommand(): Command {
  const seconds = numberThat(`a number from 1 to ${MOST_SECONDS}`, (n) => n >= 1 && n <= MOST_SECONDS);
  const scenario = new Option(
    '--scenario <name>',
    "the built-in scenario of the bots' own world (default: commons)",
  );
  return new Command('loadtest')
    .description('Plays against a server with bots, and checks all that they decode.')
    .option('--url <address>', 'the server (default: one of its own, on loopback)', serverAddress)
    .option('--world <id>', 'a world to play in (default: a private one, deleted at the end)')
    .option('--token <token>', "that world's token for building")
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

/** Takes an address as people paste it: from the browser's bar, as a socket's, or with no scheme. */
function serverAddress(typed: string): string {
  const url = URL.parse(typed.includes('://') ? typed.replace(/^ws/, 'http') : `http://${typed}`);
  if (!url?.protocol.startsWith('http'))
    throw new InvalidArgumentError('Give one such as http://127.0.0.1:2567.');
  return url.origin + url.pathname.replace(/\/?$/, '/');
}
