import { TokenBucket } from 'limiter';
import type { z } from 'zod';
import { FEATURES, type Feature } from '../../shared/features.ts';
import { LIMITS } from '../../shared/limits.ts';
import { ranksAtLeast } from '../../shared/people.ts';
import { Refusal } from '../../shared/refusal.ts';
import { costInTiles } from '../../shared/request-costs.ts';
import { REQUESTS, type Fields, type RequestType } from '../../shared/requests.ts';
import type { Caller } from './handlers.ts';
import type { Services } from './session.ts';

/** Everyone in the world is sent these. */
const REMARKS: readonly RequestType[] = ['chat', 'ping', 'profile'];

/** Decides whether one connection's request may go ahead: its rate, its fields and its sender's role. */
export class Doorkeeper {
  private readonly messages = fullBucket(LIMITS.messagesPerSecond, 'second', 2);
  private readonly tiles = fullBucket(LIMITS.editedTilesPerSecond, 'second', 2);
  private readonly remarks = fullBucket(LIMITS.remarksPerMinute, 'minute', 1);

  constructor(private readonly caller: Caller) {}

  /** Returns the request's fields, or throws a `Refusal`. */
  check<T extends RequestType>(type: T, payload: unknown): Fields<T> {
    if (!this.messages.tryRemoveTokens(1)) {
      throw new Refusal(`A player is limited to ${LIMITS.messagesPerSecond} messages a second.`, 429);
    }
    this.checkRole(type);
    const fields = parseOrRefuse(REQUESTS[type].fields as z.ZodType, payload ?? {}) as Fields<T>;
    if (REMARKS.includes(type) && !this.remarks.tryRemoveTokens(1)) {
      throw new Refusal(
        `A player is limited to ${LIMITS.remarksPerMinute} messages and pings a minute.`,
        429,
      );
    }
    if (!this.tiles.tryRemoveTokens(costInTiles(type, fields))) {
      throw new Refusal(
        `A player is limited to the work of ${LIMITS.editedTilesPerSecond} tiles a second.`,
        429,
      );
    }
    return fields;
  }

  private checkRole(type: RequestType): void {
    const { session, person } = this.caller;
    const { role } = REQUESTS[type];
    if (!ranksAtLeast(person.role, role)) throw new Refusal(`Only a ${role} can do that.`, 403);
    if (role === 'builder' && person.role !== 'host' && session.details.locked) {
      throw new Refusal('The host has locked building.', 403);
    }
  }
}

export function refuseIfOff(feature: Feature, { turnedOff }: Services): void {
  if (turnedOff?.includes(feature)) throw new Refusal(FEATURES[feature], 403);
}

/** Names the first field that is wrong, and why. */
export function parseOrRefuse<T>(format: z.ZodType<T>, value: unknown): T {
  const parsed = format.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Refusal(`${path.length > 0 ? `${path.join('.')}: ` : ''}${message}.`);
}

export function fullBucket(
  tokensPerInterval: number,
  interval: 'second' | 'minute' | 'hour',
  intervalsOfBurst: number,
): TokenBucket {
  const bucket = new TokenBucket({
    tokensPerInterval,
    interval,
    bucketSize: tokensPerInterval * intervalsOfBurst,
  });
  bucket.content = bucket.bucketSize;
  return bucket;
}
