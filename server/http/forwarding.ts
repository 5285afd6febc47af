// Any process takes any request. One that turns out to be about another's world is passed on to that process.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { request as send, type IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ErrorRequestHandler, Request, RequestHandler } from 'express';
import { LOADTEST_KEY_HEADER } from '../../shared/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { LEASE_MS, type Peer } from '../store/lease-table.ts';
import { ELSEWHERE_STATUS, RunsElsewhere, type Leases } from '../store/leases.ts';

const SENDER_HEADER = 'antmosphere-sender';
const REQUEST_HEADERS = ['authorization', LOADTEST_KEY_HEADER];
const ANSWER_HEADERS = ['cache-control', 'content-type', 'content-length', 'content-disposition'];
/** Longer than it takes a dead process to lose its worlds, so that a request waits that out. */
const PATIENCE_MS = 2 * LEASE_MS;
const LOOK_AGAIN_MS = 250;

/** Who a request came from, and the term that it was passed on to. */
type Envelope = Pick<Request, 'ip' | 'protocol' | 'host'> & { term: number };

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
    const { term, ...origin } = JSON.parse(Buffer.from(sender, 'base64url').toString()) as Envelope;
    // Before any limit counts it, since it is tried again and again while this process waits out its dead self.
    if (!this.leases.isServing(term)) throw new Refusal('That term is not this one.', ELSEWHERE_STATUS);
    for (const [name, value] of Object.entries(origin)) Object.defineProperty(request, name, { value });
    next();
  };

  /** A request is passed on only once. If its world has moved meanwhile, the first process looks for it again. */
  readonly passOn: ErrorRequestHandler = async (error, request, response, next) => {
    if (!(error instanceof RunsElsewhere) || SENDER_HEADER in request.headers) return next(error);
    for (const deadlineMs = performance.now() + PATIENCE_MS; !response.closed; await sleep(LOOK_AGAIN_MS)) {
      if (performance.now() > deadlineMs) throw new Refusal(error.message, 503);
      const holder = await this.leases.holderOf(error.worldId);
      const answer = await this.ask(holder, request).catch(() => undefined);
      if (!answer || answer.statusCode === ELSEWHERE_STATUS) {
        answer?.resume();
        continue;
      }
      response.status(answer.statusCode ?? 502).set(only(ANSWER_HEADERS, answer));
      // If either side breaks off, the other's connection is closed, which is all that can be done.
      return pipeline(answer, response).catch(() => {});
    }
  };

  /** Not by `fetch`, which refuses dozens of ports. */
  private ask(holder: Peer, request: Request): Promise<IncomingMessage> {
    const { method, originalUrl: path, ip, protocol, host } = request;
    const envelope: Envelope = { ip, protocol, host, term: holder.term };
    const sender = Buffer.from(JSON.stringify(envelope)).toString('base64url');
    const [type, body] = bodyOf(request);
    const headers = {
      ...only(REQUEST_HEADERS, request),
      'content-type': type,
      [SENDER_HEADER]: `${sender}.${this.sign(sender)}`,
    };
    // A frozen process takes connections, and never answers.
    const signal = this.leases.whileAlive(holder);
    return new Promise((resolve, reject) => {
      send(holder.address, { method, path, headers, signal }, resolve).on('error', reject).end(body);
    });
  }

  private sign(sender: string): string {
    return createHmac('sha256', this.serverKey).update(`${SENDER_HEADER} ${sender}`).digest('base64url');
  }
}

/** It has been read already, and is sent so that the same parser gives the same result. */
function bodyOf({ body }: Request): [type: string, body?: string | Buffer] {
  if (Buffer.isBuffer(body)) return ['application/octet-stream', body];
  return typeof body === 'object'
    ? ['application/json', JSON.stringify(body)]
    : ['text/plain', body as string | undefined];
}

function only(names: string[], { headers }: IncomingMessage): IncomingMessage['headers'] {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => names.includes(name)));
}
