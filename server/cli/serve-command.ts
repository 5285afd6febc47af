import { Command } from 'commander';
import envPaths from 'env-paths';
import { hostingOptions } from './hosting-options.ts';
import { listOf, wholeNumber, withVariables } from './options.ts';
import type { ServeOptions } from './serve.ts';

export function serveCommand(): Command {
  const command = new Command('antmosphere')
    .description('Serves the game, its API and its sockets on one port.')
    .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines join', '127.0.0.1')
    .option('--port <number>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), 2567)
    .option('--data <folder>', 'where worlds are kept', envPaths('antmosphere', { suffix: '' }).data)
    .option(
      '--allow-host <names...>',
      'host names to answer to, besides localhost and IP addresses',
      listOf,
      [],
    )
    .addHelpText('after', '\nExample:\n  antmosphere --host 0.0.0.0 --port 8080')
    .action(async (options: ServeOptions) => {
      // Loaded only now, so that the other commands start without Colyseus.
      const { serve } = await import('./serve.ts');
      await serve(options);
    });
  for (const option of hostingOptions()) command.addOption(option);
  return withVariables(command);
}
