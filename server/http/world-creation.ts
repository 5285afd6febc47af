import { randomInt } from 'node:crypto';
import type { Request } from 'express';
import { z } from 'zod';
import { COMMONS_ID, type CreatedWorld } from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { loadBuiltIn } from '../scenario/built-in.ts';
import type { Scenario } from '../scenario/parse.ts';
import { counted } from '../scenario/wording.ts';
import { parseOrRefuse } from '../session/doorkeeper.ts';
import type { NewWorld, Worlds } from '../session/worlds.ts';
import { World } from '../sim/world.ts';
import { isSave, MAGIC } from '../store/save-format.ts';
import type { AddressLimits } from './address-limits.ts';
import type { ScenarioReader } from './scenario-reader.ts';

/** Short enough to read out. Any 32-bit seed may be asked for. */
const FRESH_SEEDS = 1_000_000;

const COPY_MARK = ' (copy)';
const COMMONS_NAME = loadBuiltIn(COMMONS_ID).name;

const wholeNumber = z.coerce.number().int().min(0).max(0xffffffff);
const QUERY = z.object({
  scenario: z.string().optional(),
  again: z.string().optional(),
  fork: z.string().optional(),
  tick: wholeNumber.optional(),
  seed: wholeNumber.default(() => randomInt(FRESH_SEEDS)),
});

export interface WorldParts {
  worlds: Worlds;
  limits: AddressLimits;
  scenarioReader: ScenarioReader;
  headCounts: () => Promise<Map<string, number>>;
  publicUrl?: URL;
  retentionDays?: number;
}

export async function createWorld(parts: WorldParts, request: Request): Promise<CreatedWorld> {
  const { id, seed, access, stored } = await startWorld(parts, request);
  await stored;
  const game = parts.publicUrl?.href ?? `${request.protocol}://${request.host}/`;
  return {
    id,
    seed,
    links: {
      watch: game + access.linkFor('watcher'),
      build: game + access.linkFor('builder'),
      host: game + access.linkFor('host'),
    },
    tokens: { build: access.tokenFor('builder'), host: access.tokenFor('host') },
    expiry: expiryOf(parts.retentionDays),
  };
}

function expiryOf(retentionDays = Infinity): string {
  const after = (days: number): string => `deleted after ${counted(days, 'day')} without a visit.`;
  if (retentionDays <= LIMITS.uneditedWorldDays) return `This world is ${after(retentionDays)}`;
  const unedited = `Until somebody edits this world, it is ${after(LIMITS.uneditedWorldDays)}`;
  return retentionDays === Infinity ? unedited : `${unedited} From then on, it is ${after(retentionDays)}`;
}

async function startWorld(
  { worlds, limits, scenarioReader }: WorldParts,
  request: Request,
): Promise<NewWorld> {
  const { scenario, again, fork, tick, seed } = parseOrRefuse(QUERY, request.query);
  const create = (from: Scenario): NewWorld => {
    limits.spendOnMap(request, from.setup);
    return worlds.create(apartFromCommons(from), seed);
  };
  if (scenario !== undefined) return create(loadBuiltIn(scenario));
  if (again !== undefined) {
    const { details, world } = await worlds.open(again);
    return create({ ...asCopy(details), setup: world.setup });
  }
  if (fork !== undefined) {
    const source = await worlds.open(fork);
    limits.spendOnMap(request, source.world);
    const { world } = await source.gameAt(tick ?? source.world.tick);
    return worlds.adopt(world, asCopy(source.details));
  }
  const body = request.body as string | Buffer | undefined;
  if (!body?.length)
    throw new Refusal('The body is empty. Send a scenario as YAML or JSON, or a world file.');
  if (typeof body === 'string' && body.startsWith(MAGIC.toString())) {
    throw new Refusal('Send a world file with the content type application/octet-stream.', 415);
  }
  limits.spend(request, 'uploadBytesPerAddress', body.length);
  if (typeof body === 'string' || !isSave(body)) return create(await scenarioReader.read(body.toString()));
  const { world, ...about } = await worlds.store.codec.call('readWorldFile', body);
  limits.spendOnMap(request, world.setup);
  return worlds.adopt(World.restore(world), apartFromCommons(about));
}

/** So that a list of worlds tells it from its source. */
function asCopy<T extends { name: string }>(about: T): T {
  if (about.name.endsWith(COPY_MARK)) return about;
  return { ...about, name: about.name.slice(0, LIMITS.scenarioNameLength - COPY_MARK.length) + COPY_MARK };
}

function apartFromCommons<T extends { name: string }>(about: T): T {
  return about.name === COMMONS_NAME ? asCopy(about) : about;
}
