import { isIPv6, type AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';

const EVERY_INTERFACE = ['0.0.0.0', '::'];
/** Bridges for containers and virtual machines, which nobody else on the network can reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet)/;

function urlOf(address: string, port: number): string {
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}/`;
}

/** Where a browser on this machine finds the game. */
export function localAddress({ address, port }: AddressInfo): string {
  return urlOf(EVERY_INTERFACE.includes(address) ? '127.0.0.1' : address, port);
}

/** Where browsers on other machines find it, the likeliest first. Nowhere, on loopback. */
export function reachableAddresses(
  { address, port }: AddressInfo,
  interfaces = networkInterfaces(),
): string[] {
  if (address.startsWith('127.') || address === '::1') return [];
  if (!EVERY_INTERFACE.includes(address)) return [urlOf(address, port)];
  return Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL_INTERFACE.test(a)) - Number(VIRTUAL_INTERFACE.test(b)))
    .flatMap(([, entries = []]) => entries)
    .filter(({ internal, family }) => !internal && family === 'IPv4')
    .map((entry) => urlOf(entry.address, port));
}
