// Rewrites the files in scenarios/ that come from code: `npx tsx scripts/scenarios/generate.ts`.
import { writeFileSync } from 'node:fs';
import { GENERATED } from './generated.ts';

for (const [file, contents] of Object.entries(GENERATED)) {
  writeFileSync(new URL(`../../scenarios/${file}`, import.meta.url), contents());
}
