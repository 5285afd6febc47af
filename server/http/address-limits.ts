import type { Request, RequestHandler } from 'express';
import ipaddr from 'ipaddr.js';
import type { TokenBucket } from 'limiter';
import { LRUCache } from 'lru-cache';
import type { Size } from '../../shared/geometry.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { fullBucket } from '../session/doorkeeper.ts';
import { LoadtestPass } from './loadtest-pass.ts';

/** What one address may do. A whole class may share it, so each is sized for a hundred people at once. */
const ALLOWANCES = {
  requestsPerAddress: { interval: 'minute', of: 'requests' },
  joinsPerAddress: { interval: 'minute', of: 'joins' },
  worldsPerAddress: { interval: 'hour', of: 'new worlds' },
  mapTilesPerAddress: { interval: 'minute', of: 'tiles in new and downloaded worlds' },
  uploadBytesPerAddress: { interval: 'minute', of: 'uploaded bytes' },
  chartRecordsPerAddress: { interval: 'minute', of: 'downloaded chart records' },
  codesPerAddress: { interval: 'minute', of: 'invitation codes' },
} as const;

export type Allowance = keyof typeof ALLOWANCES;

type Sender = Partial<Pick<Request, 'ip' | 'headers'>>;

const MOST_BUCKETS = 50_000;
/** One home or school has all of an IPv6 /64. */
const IPV6_NETWORK_PARTS = 4;

export class AddressLimits {
  private readonly buckets = new LRUCache<string, TokenBucket>({ max: MOST_BUCKETS });

  constructor(readonly pass = new LoadtestPass()) {}

  /** Throws a `Refusal` that names the limit, if the sender's address has too little left. */
  spend(request: Sender, allowance: Allowance, amount = 1): void {
    if (this.pass.isShownIn(request.headers)) return;
    const { interval, of } = ALLOWANCES[allowance];
    const key = `${allowance} ${networkOf(request.ip ?? '')}`;
    const bucket = this.buckets.get(key) ?? fullBucket(LIMITS[allowance], interval, 1);
    this.buckets.set(key, bucket);
    if (bucket.tryRemoveTokens(amount)) return;
    const most = LIMITS[allowance].toLocaleString('en');
    throw new Refusal(`One address is limited to ${most} ${of} each ${interval}. Try again in a while.`, 429);
  }

  counting(allowance: Allowance): RequestHandler {
    return (request, _, next) => {
      this.spend(request, allowance);
      next();
    };
  }

  /** Making or downloading a world costs the server in proportion to its map. */
  spendOnMap(request: Sender, { width, height }: Size): void {
    this.spend(request, 'mapTilesPerAddress', width * height);
  }
}

function networkOf(ip: string): string {
  if (!ipaddr.isValid(ip)) return ip;
  const address = ipaddr.process(ip);
  return 'parts' in address ? address.parts.slice(0, IPV6_NETWORK_PARTS).join(':') : address.toString();
}
