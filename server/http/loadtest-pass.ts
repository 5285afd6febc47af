import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { LOADTEST_KEY_HEADER } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';

const SHORTEST_KEY = 16;

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Knows the operator's key, which frees a request from the limits on its address. */
export class LoadtestPass {
  private readonly digest?: Buffer;

  constructor(key?: string) {
    if (key === undefined) return;
    if (key.length < SHORTEST_KEY)
      throw new Refusal(
        `Give --loadtest-key at least ${SHORTEST_KEY} characters, so that nobody can guess it.`,
      );
    this.digest = digestOf(encodeURIComponent(key));
  }

  isShownIn(headers: IncomingHttpHeaders = {}): boolean {
    const shown = headers[LOADTEST_KEY_HEADER];
    return (
      this.digest !== undefined && typeof shown === 'string' && timingSafeEqual(digestOf(shown), this.digest)
    );
  }
}
