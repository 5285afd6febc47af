// Bundles the server or the client into dist/.
import { build } from 'vite';

await build({ configFile: 'vite.config.ts', logLevel: 'warn', build: { ssr: process.argv[2] === 'server' } });
