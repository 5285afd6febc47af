// The flags that only a public server needs.
import { InvalidArgumentError, Option } from 'commander';
import { Cron } from 'croner';
import { z } from 'zod';
import type { Feature } from '../../shared/features.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkServiceUrl } from '../store/service-urls.ts';
import type { RoutineOptions } from './routines.ts';
import { gameAddress, limitOption, listOf, wholeNumber } from './options.ts';

export interface HostingOptions extends RoutineOptions, Partial<Record<Feature, boolean>> {
  publicUrl?: URL;
  /** Where players reach this one process: a host and a path, as Colyseus takes it. */
  publicAddress?: string;
  trustProxy?: string[];
  loadtestKey?: string;
  metrics?: { host: string; port: number };
}

const PROXY_RANGE_NAMES = ['loopback', 'linklocal', 'uniquelocal'];

export function hostingOptions(): Option[] {
  const feature = (name: Feature, what: string): Option =>
    new Option(`--${name} <on|off>`, what).argParser(onOrOff).default(true, 'on');
  return [
    publicUrlOption(),
    new Option(
      '--trust-proxy <addresses>',
      'the proxies whose X-Forwarded-For is believed, such as loopback',
    ).argParser(proxyAddresses),
    limitOption(),
    feature('chat', 'whether players can chat'),
    feature('listing', 'whether hosts can list their worlds publicly'),
    feature('creation', 'whether players can make worlds'),
    new Option(
      '--retention-days <days>',
      'delete any world but the commons after this long without a visit',
    ).argParser(wholeNumber(1, 36_500)),
    new Option('--reset-commons <cron>', 'when to reset the commons, such as "0 4 * * *"').argParser(
      cronPattern,
    ),
    // It has no parser, since a parser's complaint would print it.
    new Option('--loadtest-key <secret>', 'lifts the limits on an address for whoever sends it'),
    new Option(
      '--metrics <[host:]port>',
      'serve Prometheus metrics there; on loopback, unless a host is given',
    ).argParser(listeningAddress),
    // It has no parser either, since it may hold a password.
    new Option('--redis <url>', 'run as one of several processes; needs --database and --public-address'),
    new Option(
      '--public-address <host/path>',
      "where players' sockets reach this process, such as example.org/ants/1",
    ).argParser((typed) => gameAddress(typed.trim()).replace(/^https?:\/\/|\/$/g, '')),
  ].map((option) => option.helpGroup('Hosting:'));
}

export function checkClusterOptions(options: HostingOptions & { database?: string }): void {
  const { redis, database, publicAddress, publicUrl } = options;
  if (redis === undefined && publicAddress === undefined) return;
  const missing = Object.entries({
    '--redis': redis,
    '--database': database,
    '--public-address': publicAddress,
  }).flatMap(([flag, value]) => (value ? [] : flag));
  if (!redis || missing.length > 0)
    throw new Refusal(`To run as one of several processes, also give ${missing.join(' and ')}.`);
  checkServiceUrl('--redis', redis);
  if (publicUrl && new URL(`${publicUrl.protocol}//${publicAddress}`).host !== publicUrl.host)
    throw new Refusal(`Players must see one origin: give --public-address a path on ${publicUrl.host}.`);
}

export function publicUrlOption(): Option {
  return new Option('--public-url <url>', 'where players find the game, behind a proxy').argParser(
    (typed) => {
      if (!/^\s*https?:\/\//i.test(typed))
        throw new InvalidArgumentError('Give one such as https://example.org/ants/.');
      return new URL(gameAddress(typed.trim()));
    },
  );
}

function onOrOff(typed: string): boolean {
  const { data } = z.stringbool().safeParse(typed.trim());
  if (data === undefined) throw new InvalidArgumentError('Give on or off.');
  return data;
}

function proxyAddresses(typed: string, earlier?: string[]): string[] {
  const addresses = listOf(typed, earlier);
  const format = z.union([z.enum(PROXY_RANGE_NAMES), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
  if (addresses.every((address) => format.safeParse(address).success && !address.endsWith('/0')))
    return addresses;
  throw new InvalidArgumentError(
    'Give loopback, or the addresses of your proxies, such as 10.0.0.5 or 10.0.0.0/24.',
  );
}

function cronPattern(typed: string): string {
  try {
    if (new Cron(typed.trim()).nextRun()) return typed.trim();
  } catch {
    // The library's own words are about its internals.
  }
  throw new InvalidArgumentError('Give a cron pattern that will come round, such as "0 4 * * *" or @daily.');
}

function listeningAddress(typed: string): HostingOptions['metrics'] {
  const colon = typed.lastIndexOf(':');
  const host = typed.slice(0, Math.max(0, colon)).replace(/^\[|\]$/g, '');
  return { host: host || '127.0.0.1', port: wholeNumber(0, 65_535)(typed.slice(colon + 1)) };
}
