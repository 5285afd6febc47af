import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SingleBar } from 'cli-progress';
import { Api } from '../../loadtest/api.ts';
import type { Target } from '../../loadtest/link.ts';
import { describeReport, passed } from '../../loadtest/report.ts';
import { LoadTest } from '../../loadtest/run.ts';
import { COMMONS_ID } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { LIMIT_VARIABLE_PREFIX, VARIABLE_PREFIX } from './options.ts';

export interface LoadTestOptions {
  url?: string;
  world?: string;
  token?: string;
  key?: string;
  scenario?: string;
  clients: number;
  seconds: number;
  unruly: boolean;
  format: 'table' | 'json';
}

export async function loadtest(options: LoadTestOptions): Promise<void> {
  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interruption.abort());
  const inWorld = (url: string): Promise<void> => {
    const api = new Api(url, options.url && options.key);
    return withWorld(api, options, (target) => play(api, target, options, interruption.signal));
  };
  await (options.url ? inWorld(options.url) : withOwnServer(inWorld));
  // A server that no longer answers would keep the bots' sockets, and so this process, open.
  setTimeout(() => process.exit(), 1000).unref();
}

async function withOwnServer(use: (url: string) => Promise<void>): Promise<void> {
  console.error('Starting a server…');
  const data = await mkdtemp(join(tmpdir(), 'antmosphere-'));
  // Detached, so that Ctrl+C stops the bots first. It still ends when we do, however that happens.
  const server = fork(process.argv[1], ['--port', '0', '--data', data], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    detached: true,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSettingOfRealServer(name))),
  });
  const exited = once(server, 'exit');
  try {
    const [url] = await Promise.race([once(server, 'message'), exited]);
    if (typeof url !== 'string') throw new Refusal('The server did not start.');
    await use(url);
  } finally {
    server.kill();
    await exited;
    await rm(data, { recursive: true });
  }
}

/** Such a variable could point the throwaway server at the real database. */
function isSettingOfRealServer(variable: string): boolean {
  return variable.startsWith(VARIABLE_PREFIX) && !variable.startsWith(LIMIT_VARIABLE_PREFIX);
}

async function withWorld(
  api: Api,
  options: LoadTestOptions,
  use: (target: Target) => Promise<void>,
): Promise<void> {
  const { url, headers } = api;
  if (options.world !== undefined) return use({ url, headers, worldId: options.world, token: options.token });
  const world = await api.createWorld(options.scenario ?? COMMONS_ID);
  console.error(`Watch the bots at ${world.links.watch}`);
  try {
    await use({ url, headers, worldId: world.id, token: world.tokens.build });
  } finally {
    await api.deleteWorld(world);
  }
}

async function play(
  api: Api,
  target: Target,
  options: LoadTestOptions,
  interrupted: AbortSignal,
): Promise<void> {
  const bar = new SingleBar({
    format:
      '{bar} {value}/{total} s  {clients} bots  {ants} ants  {edits} edits  {errors} errors  {mismatches} mismatches',
    barsize: 20,
    clearOnComplete: true,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  const report = await new LoadTest(api, target, { ...options, interrupted })
    .run((progress) => {
      if (bar.isActive) bar.update(Math.floor(progress.seconds), progress);
      else bar.start(options.seconds, 0, progress);
    })
    .finally(() => bar.stop());
  console.log(options.format === 'json' ? JSON.stringify(report) : describeReport(report));
  if (!passed(report)) process.exitCode = 1;
}
