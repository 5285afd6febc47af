// The flags that the server and the operator's commands share.
import { Option, type Command } from 'commander';
import envPaths from 'env-paths';
import { Refusal } from '../../shared/refusal.ts';
import type { Place } from '../store/direct.ts';
import { checkServiceUrl } from '../store/service-urls.ts';
import { wholeNumber } from './options.ts';

export function portOption(description = "the server's port"): Option {
  return new Option('--port <number>', description).argParser(wholeNumber(0, 65_535)).default(2567);
}

export function placeOptions(): Option[] {
  return [
    new Option('--data <folder>', 'where worlds are kept').default(
      envPaths('antmosphere', { suffix: '' }).data,
    ),
    // It has no parser, since a parser's complaint would print the password.
    new Option('--database <url>', 'keep them in PostgreSQL instead'),
  ];
}

/** A command's options. A flag counts wherever it was typed, even before the command's name, and beats a variable. */
export function settingsOf<Settings extends Place>(command: Command): Settings {
  const typed = typedFor(command);
  const settings = { ...command.opts(), ...typed } as Settings;
  if (typed.data && typed.database)
    throw new Refusal('Worlds are kept in one place: give --data or --database.');
  if (typed.data) settings.database = undefined;
  if (settings.database !== undefined) checkServiceUrl('--database', settings.database);
  // It would become a folder, with the password in its name.
  else if (settings.data.includes('://'))
    throw new Refusal('--data names a folder: give a URL to --database.');
  return settings;
}

function typedFor(command: Command): Record<string, unknown> {
  const own = Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli');
  return { ...(command.parent && typedFor(command.parent)), ...Object.fromEntries(own) };
}
