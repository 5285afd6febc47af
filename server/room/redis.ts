// Colyseus's Redis presence and driver. They hold nothing that cannot be lost, so Redis may be away or start afresh.
import { matchMaker, RedisDriver, RedisPresence } from 'colyseus';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { cannotConnect } from '../store/service-urls.ts';

const COMMAND_PATIENCE_MS = 1000;
const RECONNECT_MS = 500;

/**
 * What an empty Redis answers to each command that Colyseus sends. A command that fails gets this answer: Colyseus
 * awaits some on every join, and leaves the failure of others unhandled, which would end the process.
 */
const EMPTY_ANSWERS: Record<string, unknown> = {
  ...Object.fromEntries(['del', 'exists', 'hdel', 'hexists', 'hset', 'publish'].map((name) => [name, 0])),
  ...Object.fromEntries(['hget', 'setex', 'subscribe', 'unsubscribe'].map((name) => [name, null])),
  hgetall: {},
  hmget: [],
  pubsub: [],
};

export interface SharedRooms {
  presence: RedisPresence;
  driver: RedisDriver;
}

class Presence extends RedisPresence {
  constructor(client: Redis) {
    super(client);
    forgiving(this.sub as Redis);
  }
}

export async function connectRedis(url: string, log: Logger): Promise<SharedRooms> {
  const client = new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: COMMAND_PATIENCE_MS,
    retryStrategy: () => RECONNECT_MS,
  });
  let cause: Error | undefined;
  client.on('error', (error: Error) => (cause ??= error));
  await client.connect().catch((error: Error) => {
    client.disconnect();
    throw cannotConnect('--redis', url, cause ?? error);
  });
  const logOutage = (): void =>
    void client.once('reconnecting', () => {
      log.warn('Redis is away. Worlds play on, and lists lack the head counts of other processes.');
      client.once('ready', logOutage).once('ready', () => log.info('Redis is back.'));
    });
  logOutage();
  // The presence's second connection copies these, and must not wait to be asked.
  client.options.lazyConnect = false;
  return { presence: new Presence(forgiving(client)), driver: new RedisDriver(client) };
}

/** Puts back what Redis has lost of this process, and clears away what dead ones have left there. */
export async function repairListings(): Promise<void> {
  await matchMaker.stats.persist();
  await matchMaker.healthCheckAllProcesses();
  await matchMaker.restoreMissingRoomCaches();
}

function forgiving(client: Redis): Redis {
  const send = client.sendCommand.bind(client);
  client.sendCommand = (command, stream) => {
    const answer = send(command, stream) as Promise<unknown>;
    return command.name in EMPTY_ANSWERS ? answer.catch(() => EMPTY_ANSWERS[command.name]) : answer;
  };
  // The presence and the driver each quit, and neither may wait for a Redis that is away.
  client.quit = () => {
    client.disconnect();
    return Promise.resolve('OK');
  };
  return client;
}
