// Importing this ends the process if Node is too old. It is plain JavaScript with no dependencies, since it also runs
// before anything is installed or built.
import { readFileSync } from 'node:fs';

const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const needed = manifest.engines.node.replace('>=', '');

if (process.versions.node.localeCompare(needed, 'en', { numeric: true }) < 0) {
  console.error(
    `error: This is Node ${process.versions.node}: install Node ${needed} or later to run Antmosphere.`,
  );
  process.exit(1);
}
