import { expect, onTestFinished, test } from 'vitest';
import { openGame } from '../support/browser.ts';
import { drag, expectTile, STATION, visitors } from '../support/playground.ts';
import { ServerProcess } from '../support/server-process.ts';
import { startProxyOf } from './proxy.ts';
import { freePort } from './services.ts';

const people = visitors();

test("one server is played behind the manual's nginx, with TLS and under a sub-path", async () => {
  const [server, port] = [new ServerProcess(), await freePort()];
  const url = `https://127.0.0.1:${port}/ants/`;
  server.flags = ['--public-url', url, '--trust-proxy', 'loopback'];
  await server.start();
  const nginx = await startProxyOf('hosting', port, { 2567: Number(new URL(server.url).port) });
  onTestFinished(() => Promise.all([server.remove(), nginx.stop()]).then(() => {}));

  const visitor = await people.visitor({ ignoreHTTPSErrors: true });
  const asked: string[] = [];
  visitor.on('request', (request) => asked.push(request.url()));
  // As people type it, without the last slash.
  const commons = await openGame(visitor, url.slice(0, -1));
  await commons.close();
  const page = await openGame(visitor, (await server.createWorld(STATION)).links.build);
  await drag(page, [20, 8]);
  await expectTile(page, [20, 8], 'wall');
  expect([...commons.errors, ...page.errors]).toEqual([]);
  expect(asked.slice(1).filter((address) => address.startsWith('http') && !address.startsWith(url))).toEqual(
    [],
  );
});
