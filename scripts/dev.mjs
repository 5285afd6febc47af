// Serves the page through Vite, which reloads it on change, and restarts the server whenever it is rebuilt.
// The server keeps its worlds in a throwaway folder, never in the user's own.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer as createSocketServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build, createServer } from 'vite';

const { values } = parseArgs({ options: { port: { type: 'string', default: '5173' } } });
const configFile = 'vite.config.ts';
const data = mkdtempSync(join(tmpdir(), 'antmosphere-dev-'));

const probe = createSocketServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
probe.close();

let stopServer = async () => {};
let restarting = Promise.resolve();

async function restartServer() {
  await stopServer();
  const server = fork('dist/dev/antmosphere.js', ['--port', String(port), '--data', data], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(server, 'exit');
  server.once('message', () => console.log('The server is ready.'));
  stopServer = () => (server.kill(), exited);
}

const watcher = await build({
  configFile,
  logLevel: 'warn',
  build: { ssr: true, outDir: 'dist/dev', watch: {} },
});
watcher.on('event', ({ code }) => {
  if (code === 'BUNDLE_END') restarting = restarting.then(restartServer);
});

const target = `http://127.0.0.1:${port}`;
const page = await createServer({
  configFile,
  server: {
    host: '127.0.0.1',
    port: Number(values.port),
    proxy: {
      '^/(api|matchmake)/': { target },
      '^/.*[?&]sessionId=': { target, ws: true },
    },
  },
});
await page.listen();
page.printUrls();

process.on('exit', () => rmSync(data, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => void stopServer().then(() => process.exit()));
}
