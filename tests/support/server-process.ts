import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseScenario } from '../../server/scenario/parse.ts';
import type { CreatedWorld, WorldReport } from '../../shared/api.ts';

export const BIN = fileURLToPath(new URL('../../dist/server/antmosphere.js', import.meta.url));

/** The built server in a process of its own, which can be stopped and started again on the same folder and port. */
export class ServerProcess {
  readonly data = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  /** The flags for where it keeps worlds, and any others. */
  place = ['--data', this.data];
  flags: string[] = [];
  env: Record<string, string> = {};
  url = '';
  /** All that it has printed, on either stream. */
  output = '';
  private child?: ChildProcess;
  private exited?: Promise<unknown[]>;

  /** `nodeFlags` are for Node itself. */
  async start(nodeFlags: string[] = []) {
    const port = this.url ? new URL(this.url).port : '0';
    const child = (this.child = fork(BIN, ['--port', port, ...this.place, ...this.flags], {
      env: { ...process.env, ...this.env },
      silent: true,
      execArgv: nodeFlags,
    }));
    for (const stream of [child.stdout!, child.stderr!]) stream.on('data', (text) => (this.output += text));
    this.exited = once(child, 'close');
    const [url] = await Promise.race([once(child, 'message'), this.exited]);
    if (typeof url !== 'string') throw new Error(`The server did not start:\n${this.output}`);
    this.url = url;
    return this;
  }

  /** For a process that was started with something that answers messages. */
  async ask(message: string) {
    this.child!.send(message);
    return (await once(this.child!, 'message'))[0];
  }

  /** Resolves to its exit status. */
  async stop(...signals: NodeJS.Signals[]) {
    for (const signal of signals) this.child?.kill(signal);
    return (await this.exited)?.[0];
  }

  async remove() {
    await this.stop('SIGKILL');
    rmSync(this.data, { recursive: true });
  }

  async fetch(path: string, init?: RequestInit) {
    // A connection that was kept alive would be to the process before.
    const response = await fetch(new URL(path, this.url), { ...init, headers: { connection: 'close' } });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }

  async createWorld(scenario: object): Promise<CreatedWorld> {
    return (await this.fetch('api/worlds', { method: 'POST', body: JSON.stringify(scenario) })).json();
  }

  async reportOf(id: string): Promise<WorldReport> {
    return (await this.fetch(`api/worlds/${id}`)).json();
  }

  async tilesOf(id: string) {
    return parseScenario(await (await this.fetch(`api/worlds/${id}/scenario`)).text()).setup.tiles;
  }
}
