import { Refusal } from '../../shared/refusal.ts';
import { adoptOwnLimits } from './limit-settings.ts';
import { VARIABLE_PREFIX } from './options.ts';

// `NAME=` is how a service file or a shell turns a setting off.
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith(VARIABLE_PREFIX) && !value?.trim()) delete process.env[name];
}

try {
  adoptOwnLimits(process.argv.slice(2), process.env);
  const { createProgram } = await import('./program.ts');
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`error: ${error.message}`);
  process.exit(1);
}
