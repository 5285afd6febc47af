import { scenarioJsonSchema } from '../../server/scenario/format.ts';
import { commons } from './commons.ts';
import { megacolony } from './megacolony.ts';

const NOTICE = '# Written by scripts/scenarios/generate.ts.\n';

/** The files in scenarios/ that come from code, and what each should hold. */
export const GENERATED = {
  'commons.yaml': () => NOTICE + commons(),
  'megacolony.yaml': () => NOTICE + megacolony(),
  'scenario.schema.json': () => `${JSON.stringify(scenarioJsonSchema(), undefined, 2)}\n`,
};
