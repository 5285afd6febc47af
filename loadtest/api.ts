import {
  LOADTEST_KEY_HEADER,
  type CreatedWorld,
  type TimingReport,
  type WorldReport,
} from '../shared/api.ts';
import { Refusal } from '../shared/refusal.ts';

const PATIENCE_MS = 30_000;
const WARMING_UP_STATUS = 503;
const MOST_WAITS_FOR_WARM_UP = 15;

/** The server's HTTP routes, as the load test uses them. */
export class Api {
  /** For every request, joins included. */
  readonly headers: Record<string, string>;

  constructor(
    readonly url: string,
    key?: string,
  ) {
    this.headers = key ? { [LOADTEST_KEY_HEADER]: encodeURIComponent(key) } : {};
  }

  createWorld(scenario: string): Promise<CreatedWorld> {
    return this.call(`api/worlds?scenario=${encodeURIComponent(scenario)}`, { method: 'POST' });
  }

  /** The server holds each call for a while, so this does not spin. */
  async untilOpen(id: string, waitsLeft = MOST_WAITS_FOR_WARM_UP): Promise<WorldReport> {
    try {
      return await this.call(`api/worlds/${encodeURIComponent(id)}`);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== WARMING_UP_STATUS || waitsLeft === 0) throw error;
      return this.untilOpen(id, waitsLeft - 1);
    }
  }

  timing(id: string, seconds: number): Promise<TimingReport> {
    return this.call(`api/worlds/${encodeURIComponent(id)}/timing?seconds=${seconds}`);
  }

  async deleteWorld({ id, tokens }: CreatedWorld): Promise<void> {
    await this.call(`api/worlds/${id}`, {
      method: 'DELETE',
      headers: { authorization: `Bearer ${tokens.host}` },
    });
  }

  private async call<T>(path: string, init: { method?: string; headers?: Api['headers'] } = {}): Promise<T> {
    const headers = { ...this.headers, ...init.headers };
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(new URL(path, this.url), { ...init, headers, signal }).catch(
      (error: Error) => {
        throw new Refusal(`Cannot reach ${this.url}: ${((error.cause ?? error) as Error).message}.`);
      },
    );
    if (response.status === 204) return undefined as T;
    const body = await response.json().catch(() => {
      throw new Refusal(`${this.url} does not answer like an Antmosphere server.`);
    });
    if (!response.ok) throw new Refusal(`The server refused: ${body.error}`, response.status);
    return body as T;
  }
}
