import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GameApi } from './game-api.ts';

export const BIN = fileURLToPath(new URL('../../dist/server/antmosphere.js', import.meta.url));

/** The built server in a process of its own, which can be stopped and started again on the same folder and port. */
export class ServerProcess extends GameApi {
  readonly data = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  /** The flags for where it keeps worlds, and any others. */
  place = ['--data', this.data];
  flags: string[] = [];
  env: Record<string, string> = {};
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

  signal(signal: NodeJS.Signals) {
    this.child?.kill(signal);
  }

  /** Resolves to its exit status. */
  async stop(...signals: NodeJS.Signals[]) {
    for (const signal of signals) this.signal(signal);
    return (await this.exited)?.[0];
  }

  async remove() {
    await this.stop('SIGKILL');
    rmSync(this.data, { recursive: true });
  }
}
