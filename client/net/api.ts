import {
  linkTo,
  type CreatedWorld,
  type RedeemedCode,
  type ScenarioListing,
  type ServerReport,
  type WorldListing,
} from '../../shared/api.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { keep, noteVisit } from '../model/memory.ts';

export type WorldSource = File | { scenario: string } | { again: string } | { fork: string; tick: number };

/** Throws a `Refusal` with the server's own words. */
async function call(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Refusal('The server cannot be reached.');
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  throw new Refusal(error, response.status);
}

async function read<T>(path: string, init?: RequestInit): Promise<T> {
  return (await call(path, init)).json();
}

export const listPublicWorlds = (): Promise<WorldListing[]> => read('worlds');
export const listScenarios = (): Promise<ScenarioListing[]> => read('scenarios');
export const describeServer = (signal?: AbortSignal): Promise<ServerReport> => read('server', { signal });

/** Those that still exist, in the order given. */
export async function listWorlds(ids: string[]): Promise<WorldListing[]> {
  const found = ids.length > 0 ? await read<WorldListing[]>(`worlds?ids=${ids.join(',')}`) : [];
  return found.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export function downloadAddress(worldId: string, what: 'scenario' | 'figures.csv' | 'file'): string {
  return `api/worlds/${worldId}/${what}`;
}

/** Creates a world, and goes there as its host. */
export async function openNewWorld(source: WorldSource, seed?: number): Promise<void> {
  const query = new URLSearchParams(source instanceof File ? {} : (source as Record<string, string>));
  if (seed !== undefined) query.set('seed', String(seed));
  const upload = source instanceof File ? uploadOf(source) : {};
  const { id, tokens, expiry } = await read<CreatedWorld>(`worlds?${query}`, { method: 'POST', ...upload });
  noteVisit(id, { token: tokens.host, role: 'host' });
  keep('arrival', expiry, 'sessionStorage');
  location.assign(linkTo(id, tokens.host));
}

/** The server tells a world file from a scenario by what is in it, so one that has been renamed still opens. */
function uploadOf(file: File): RequestInit {
  if (file.size > LIMITS.worldFileBytes) {
    throw new Refusal(`A file is limited to ${LIMITS.worldFileBytes / 2 ** 20} MB.`);
  }
  return { body: file, headers: { 'content-type': 'application/octet-stream' } };
}

export async function openByCode(code: string): Promise<void> {
  const { link } = await read<RedeemedCode>(`codes/${encodeURIComponent(code.replace(/[\s-]/g, ''))}`);
  location.assign(link);
}

export async function deleteWorld(worldId: string, hostToken?: string): Promise<void> {
  await call(`worlds/${worldId}`, { method: 'DELETE', headers: { authorization: `Bearer ${hostToken}` } });
  keep(`world.${worldId}`);
  location.assign('.');
}
