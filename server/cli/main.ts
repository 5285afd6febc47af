#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' };
import { Refusal } from '../../shared/refusal.ts';
import { loadtestCommand } from './loadtest-command.ts';
import { serveCommand } from './serve-command.ts';
import { simCommand } from './sim-command.ts';

const program = serveCommand()
  .enablePositionalOptions()
  .addCommand(simCommand())
  .addCommand(loadtestCommand());
for (const command of [program, ...program.commands]) command.version(manifest.version);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  program.error(`error: ${error.message}`);
}
