import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type UserConfig } from 'vite';

const inProject = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/**
 * Colyseus loads all of these. The first overrides the environment with any .env file that it finds, the second
 * starts a monitoring agent, and the rest only slow the start.
 */
const UNWANTED = [
  '@colyseus/tools',
  '@pm2/io',
  '@colyseus/auth',
  '@colyseus/monitor',
  '@colyseus/playground',
];
export const LEFT_OUT = Object.fromEntries(
  UNWANTED.map((name) => [name, inProject('scripts/empty-module.mjs')]),
);

/** Each side's bundle comes with the licences of the packages in it. */
const license = { fileName: 'NOTICES.md' };

/** V8 folds a `const` into the loops that use it, but neither Vite's default `var` nor an import from another chunk. */
const KEEP_CONSTANTS = { topLevelVar: false };

// Everything is bundled, because our override of a Colyseus transport would not reach those who install us.
const server = (): UserConfig => ({
  resolve: { alias: LEFT_OUT },
  // Except SQLite, which is a native module.
  ssr: { external: ['libsql'], noExternal: true },
  build: {
    target: 'node20',
    outDir: 'dist/server',
    license,
    rolldownOptions: {
      input: {
        antmosphere: 'server/cli/bin.ts',
        'codec-worker': 'server/store/codec-worker.ts',
        'scenario-worker': 'server/http/scenario-worker.ts',
        'database-worker': 'server/store/database-worker.ts',
      },
      // Every file sits two folders deep, like its source, so paths from import.meta.url hold in both.
      output: {
        chunkFileNames: '[name]-[hash].js',
        ...KEEP_CONSTANTS,
        codeSplitting: {
          groups: [
            { name: 'simulation', test: /server[\\/]sim[\\/]/, includeDependenciesRecursively: false },
          ],
        },
      },
    },
  },
});

const client = (): UserConfig => ({
  root: 'client',
  base: './',
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    license,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: readdirSync(inProject('client'))
        .filter((name) => name.endsWith('.html'))
        .map((page) => inProject(`client/${page}`)),
      output: KEEP_CONSTANTS,
    },
  },
});

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server() : client()));
