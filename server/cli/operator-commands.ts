// The commands that look after stored worlds. They work whether or not a server is running.
import { Command, Option } from 'commander';
import { WORLD_FILE_EXTENSION } from '../../shared/api.ts';
import { publicUrlOption } from './hosting-options.ts';
import type * as Operations from './operations.ts';
import { CommandWithVariables, limitOption } from './options.ts';
import { placeOptions, portOption, settingsOf } from './place-options.ts';

type Operation = keyof typeof Operations;

export function operatorCommands(): Command[] {
  const worlds = new Command('worlds')
    .description('Lists, exports, unlists and deletes worlds, and issues host links.')
    .addHelpText('after', '\nExample:\n  antmosphere worlds list')
    .addCommand(
      operation('list', 'listWorlds', 'worlds list --format json')
        .description('Lists every stored world, the most recently used first.')
        .addOption(formatOption()),
    )
    .addCommand(
      operation('export', 'exportWorld', `worlds export commons today.${WORLD_FILE_EXTENSION}`, limitOption())
        .description('Writes a world, as it was last saved, to a world file.')
        .argument('<world>', 'its id, or a link to it')
        .argument('[file]', `a new file (default: its id, with .${WORLD_FILE_EXTENSION})`),
    )
    .addCommand(
      operation('unlist', 'unlistWorld', 'worlds unlist 5f0c1b7e9a2d4c6e8f10')
        .description('Keeps a world off the public list, whatever its host chooses. Its links still work.')
        .argument('<world>', 'its id, or a link to it')
        .option('--undo', 'leave it to its host again'),
    )
    .addCommand(
      operation('delete', 'deleteWorld', 'worlds delete 5f0c1b7e9a2d4c6e8f10')
        .description('Deletes a world for good, and tells whoever is in it.')
        .argument('<world>', 'its id, or a link to it'),
    )
    .addCommand(
      operation('host-link', 'issueHostLink', 'worlds host-link commons', publicUrlOption(), portOption())
        .description(
          "Prints a new host link. The old one stops working, and the world's hosts become builders.",
        )
        .argument('<world>', 'its id, or a link to it')
        .addOption(formatOption()),
    );
  const backup = operation('backup', 'takeBackup', 'backup backups/monday')
    .description('Copies every world, as it is at one moment, and the key that its links depend on.')
    .argument('<folder>', 'a new or empty folder')
    .addOption(formatOption());
  const restore = operation('restore', 'restoreBackup', 'restore backups/monday --data restored')
    .description('Fills a new data folder or database from a backup of either.')
    .argument('<folder>', 'the backup')
    .addOption(formatOption());
  return [worlds, backup, restore];
}

/** It shares `serverOptions`, and where worlds are kept, with the server: the same flags and the same variables. */
function operation(name: string, run: Operation, example: string, ...serverOptions: Option[]): Command {
  const command = new CommandWithVariables(name).addHelpText('after', `\nExample:\n  antmosphere ${example}`);
  for (const option of [...placeOptions(), ...serverOptions]) command.addOption(option);
  return command.action(async () => {
    // Loaded only now, so that the server starts without them.
    const operations = await import('./operations.ts');
    await operations[run](settingsOf(command), ...(command.args as [string]));
  });
}

function formatOption(): Option {
  return new Option('--format <format>', 'for people, or for programs')
    .choices(['table', 'json'])
    .default('table');
}
