import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A relay to a server on loopback. When it fails, only the clients notice: the server's ends stay open. */
export async function failingNetworkTo(serverUrl: string) {
  const [clientEnds, serverEnds]: Socket[][] = [[], []];
  let working = true;
  const relay = createServer((client) => {
    if (!working) return client.destroy();
    const server = connect(Number(new URL(serverUrl).port), '127.0.0.1');
    for (const socket of [client, server]) socket.on('error', () => {});
    client.pipe(server, { end: false }).pipe(client);
    clientEnds.push(client);
    serverEnds.push(server);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => {
    relay.close();
    for (const socket of [...clientEnds, ...serverEnds]) socket.destroy();
  });
  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}/`,
    fail() {
      working = false;
      for (const socket of clientEnds) socket.destroy();
    },
    recover: () => void (working = true),
  };
}
