// Runs every *.soak.ts in this folder, or those named. Each default-exports a function that throws on a miss.
import { readdirSync } from 'node:fs';

const SUFFIX = '.soak.ts';
const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const names = process.argv.length > 2 ? process.argv.slice(2) : known;

const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no soak called "${unknown}". There are: ${known.join(', ')}.`);
  process.exit(1);
}

let hasMissed = false;
for (const name of names) {
  console.log(`${name}: running`);
  try {
    await (await import(`./${name}${SUFFIX}`)).default();
    console.log(`${name}: passed`);
  } catch (error) {
    console.error(`${name}: MISSED`, error);
    hasMissed = true;
  }
}
process.exit(hasMissed ? 1 : 0);
