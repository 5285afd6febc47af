// Any process takes any request. One that turns out to be about another's world is passed on to that process.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ErrorRequestHandler, Request, RequestHandler } from 'express';
import { LOADTEST_KEY_HEADER } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { LEASE_MS, type Peer } from '../store/lease-table.ts';
import { ELSEWHERE_STATUS, RunsElsewhere, type Leases } from '../store/leases.ts';

const SENDER_HEADER = 'antmosphere-sender';
const REQUEST_HEADERS = ['authorization', 'content-type', LOADTEST_KEY_HEADER];
const ANSWER_HEADERS = ['cache-control', 'content-type', 'content-length', 'content-disposition'];
/** Longer than it takes a dead process to lose its worlds, so that a request waits that out. */
const PATIENCE_MS = 2 * LEASE_MS;
const LOOK_AGAIN_MS = 250;

export class Forwarding {
  constructor(
    private readonly leases: Leases,
    private readonly serverKey: Uint8Array,
  ) {}

  /** Makes a request that another process has passed on look as it did there, so that limits and links hold. */
  readonly restoreSender: RequestHandler = (request, _, next) => {
    const [sender, signature = ''] = request.get(SENDER_HEADER)?.split('.') ?? [];
    if (sender === undefined) return next();
    const [given, expected] = [signature, this.sign(sender)].map((text) => Buffer.from(text));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new Refusal(`Only this server's own processes may send ${SENDER_HEADER}.`, 403);
    }
    for (const [name, value] of Object.entries(JSON.parse(Buffer.from(sender, 'base64url').toString()))) {
      Object.defineProperty(request, name, { value });
    }
    next();
  };

  /** A request is passed on only once. If its world has moved meanwhile, the first process looks for it again. */
  readonly passOn: ErrorRequestHandler = async (error, request, response, next) => {
    if (!(error instanceof RunsElsewhere) || SENDER_HEADER in request.headers) return next(error);
    for (const deadlineMs = performance.now() + PATIENCE_MS; !response.closed; await sleep(LOOK_AGAIN_MS)) {
      if (performance.now() > deadlineMs) throw new Refusal(error.message, 503);
      const holder = await this.leases.holderOf(error.worldId).catch(() => {
        throw new Refusal("The server's database is failing. Try again in a moment.", 503);
      });
      const answer = await this.ask(holder, request).catch(() => undefined);
      if (!answer || answer.status === ELSEWHERE_STATUS) continue;
      response.status(answer.status);
      for (const [name, value] of answer.headers)
        if (ANSWER_HEADERS.includes(name)) response.set(name, value);
      // If either side breaks off, the other's connection is closed, which is all that can be done.
      return pipeline(Readable.from((answer.body as ReadableStream | null) ?? []), response).catch(() => {});
    }
  };

  /** Of the requests about a world, only a join has a body. */
  private ask(holder: Peer, request: Request): Promise<Response> {
    const { method, originalUrl, headers, body, ip, protocol, host } = request;
    const sender = Buffer.from(JSON.stringify({ ip, protocol, host })).toString('base64url');
    const { pathname, search } = new URL(originalUrl, holder.address);
    return fetch(Object.assign(new URL(holder.address), { pathname, search }), {
      method,
      headers: {
        ...Object.fromEntries(Object.entries(headers).filter(([name]) => REQUEST_HEADERS.includes(name))),
        'accept-encoding': 'identity',
        [SENDER_HEADER]: `${sender}.${this.sign(sender)}`,
      },
      body: request.is('json') ? JSON.stringify(body) : undefined,
      // A frozen process takes connections, and never answers.
      signal: AbortSignal.any([this.leases.whileAlive(holder)]),
    });
  }

  private sign(sender: string): string {
    return createHmac('sha256', this.serverKey).update(`${SENDER_HEADER} ${sender}`).digest('base64url');
  }
}
