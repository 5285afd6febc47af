import type { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { loadtestCommand } from './loadtest-command.ts';
import { operatorCommands } from './operator-commands.ts';
import { limitOption } from './options.ts';
import { serveCommand } from './serve-command.ts';
import { simCommand } from './sim-command.ts';

export function createProgram(): Command {
  const program = serveCommand()
    .enablePositionalOptions()
    .addCommand(simCommand().addOption(limitOption()))
    .addCommand(loadtestCommand());
  for (const command of operatorCommands()) program.addCommand(command);
  for (const command of withDescendants(program)) command.version(manifest.version);
  return program;
}

export function withDescendants(command: Command): Command[] {
  return [command, ...command.commands.flatMap(withDescendants)];
}
