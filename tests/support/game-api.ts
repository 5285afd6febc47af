import { parseScenario } from '../../server/scenario/parse.ts';
import type { CreatedWorld, WorldReport } from '../../shared/api.ts';

/** A server's HTTP routes. A refusal is thrown. */
export class GameApi {
  url = '';

  async fetch(path: string, init?: RequestInit) {
    // A connection that was kept alive might be to a process that has since been stopped.
    const headers = { connection: 'close', ...(init?.headers as object) };
    const response = await fetch(new URL(path, this.url), { ...init, headers });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }

  /** From a scenario, or from a world file. */
  async createWorld(source: object | ArrayBuffer): Promise<CreatedWorld> {
    const body = source instanceof ArrayBuffer ? source : JSON.stringify(source);
    const headers = { 'content-type': 'application/octet-stream' };
    return (await this.fetch('api/worlds', { method: 'POST', body, headers })).json();
  }

  async reportOf(id: string): Promise<WorldReport> {
    return (await this.fetch(`api/worlds/${id}`)).json();
  }

  async mapOf(id: string) {
    return parseScenario(await (await this.fetch(`api/worlds/${id}/scenario`)).text()).setup;
  }
}
