import { expect, test } from 'vitest';
import { reachableAddresses } from '../../../client/model/addresses.ts';

const ON_THE_LAN = ['http://192.168.1.20:2567/'];

test.each(['localhost', '127.0.0.1', '[::1]', '0.0.0.0', 'ants.localhost'])(
  'a host who browses on %s invites to the server’s own address',
  (host) => {
    expect(reachableAddresses(new URL(`http://${host}:2567/?world=w`), ON_THE_LAN)).toEqual(ON_THE_LAN);
  },
);

test('behind a proxy the page’s address is the one that works, with its path', () => {
  expect(reachableAddresses(new URL('https://example.org/ants/?world=w'), ON_THE_LAN)).toEqual([
    'https://example.org/ants/',
  ]);
});
