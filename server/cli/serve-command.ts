import type { Command } from 'commander';
import { Refusal } from '../../shared/refusal.ts';
import { hostingOptions } from './hosting-options.ts';
import { CommandWithVariables, listOf } from './options.ts';
import { placeOptions, portOption, settingsOf } from './place-options.ts';
import type { ServeOptions } from './serve.ts';

export function serveCommand(): Command {
  const command: Command = new CommandWithVariables('antmosphere')
    .description('Serves the game, its API and its sockets on one port.')
    .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines join', '127.0.0.1')
    .addOption(portOption('the port; 0 picks a free one'))
    .option(
      '--allow-host <names...>',
      'host names to answer to, besides localhost and IP addresses',
      listOf,
      [],
    )
    .addHelpText('after', '\nExample:\n  antmosphere --host 0.0.0.0 --port 8080')
    .allowExcessArguments()
    .action(async () => {
      if (command.args.length > 0) {
        const names = command.commands.map((other) => other.name()).join(', ');
        throw new Refusal(`There is no such command: give one of ${names}, or only flags to serve the game.`);
      }
      // Loaded only now, so that the other commands start without Colyseus.
      const { serve } = await import('./serve.ts');
      await serve(settingsOf<ServeOptions>(command));
    });
  for (const option of [...placeOptions(), ...hostingOptions()]) command.addOption(option);
  return command;
}
