import type { networkInterfaces } from 'node:os';
import { expect, test } from 'vitest';
import { localAddress, reachableAddresses } from '../../../server/cli/addresses.ts';

const INTERFACES = {
  lo: [{ address: '127.0.0.1', family: 'IPv4', internal: true }],
  docker0: [{ address: '198.51.100.1', family: 'IPv4', internal: false }],
  wlan0: [
    { address: 'fe80::1', family: 'IPv6', internal: false },
    { address: '192.0.2.7', family: 'IPv4', internal: false },
  ],
} as unknown as ReturnType<typeof networkInterfaces>;

test.each([
  ['127.0.0.1', 'http://127.0.0.1:2567/', []],
  ['::1', 'http://[::1]:2567/', []],
  ['192.0.2.7', 'http://192.0.2.7:2567/', ['http://192.0.2.7:2567/']],
  ['0.0.0.0', 'http://127.0.0.1:2567/', ['http://192.0.2.7:2567/', 'http://198.51.100.1:2567/']],
])('a server on %s is at %s, and others reach it at %j', (address, local, reachable) => {
  const listening = { address, port: 2567, family: '' };
  expect([localAddress(listening), reachableAddresses(listening, INTERFACES)]).toEqual([local, reachable]);
});
