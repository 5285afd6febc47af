// What `sim` starts from: a scenario file, a saved world or a built-in scenario.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { builtInNames, builtInText } from '../scenario/built-in.ts';
import { parseScenario, type Scenario } from '../scenario/parse.ts';
import { hint } from '../scenario/wording.ts';
import { World } from '../sim/world.ts';
import { isSave } from '../store/save-format.ts';
import { readWorldFile, type WorldFile } from '../store/world-file.ts';

export interface Start {
  scenario: Scenario;
  isSaved: boolean;
  worldOf: (seed: number) => World;
}

export async function readStart(file: string): Promise<Start> {
  const bytes = await readInput(file);
  return isSave(bytes) ? savedStart(file, bytes) : freshStart(bytes);
}

function freshStart(bytes: Buffer): Start {
  const scenario = parseScenario(new TextDecoder().decode(bytes));
  return { scenario, isSaved: false, worldOf: (seed) => new World(scenario.setup, seed) };
}

function savedStart(file: string, bytes: Buffer): Start {
  const { world, ...about } = readNamed(file, bytes);
  // Its table is of the ants and the probes that it has now.
  const probes = Object.fromEntries(world.probes.map(({ name, rect }) => [name, rect]));
  const setup = { ...world.setup, probes, ants: world.setup.ants || world.ants.columns.ids.length };
  return { scenario: { ...about, setup }, isSaved: true, worldOf: () => World.restore(world) };
}

function readNamed(file: string, bytes: Buffer): WorldFile {
  try {
    return readWorldFile(bytes);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Cannot run "${file}". ${error.message}`) : error;
  }
}

async function readInput(file: string): Promise<Buffer> {
  try {
    // One byte past the limit is enough for the parser to refuse it.
    return await buffer(createReadStream(file, { end: LIMITS.worldFileBytes }));
  } catch (error) {
    const names = builtInNames();
    if (names.includes(file)) return Buffer.from(builtInText(file));
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' && /^[\w -]+$/.test(file)) {
      throw new Refusal(`"${file}" is neither a file nor a built-in scenario; ${hint(file, names)}`);
    }
    throw new Refusal(`Cannot read "${file}": ${getSystemErrorMap().get(errno)?.[1] ?? code}.`);
  }
}
