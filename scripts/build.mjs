// Bundles the server, the client, or by default both, into dist/.
import { build } from 'vite';

const sides = process.argv.length > 2 ? process.argv.slice(2) : ['server', 'client'];
for (const side of sides) {
  await build({ configFile: 'vite.config.ts', logLevel: 'warn', build: { ssr: side === 'server' } });
}
