import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type UserConfig } from 'vite';

const inProject = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const WITHOUT_COLYSEUS_TOOLS = { '@colyseus/tools': inProject('scripts/empty-module.mjs') };

// Everything is bundled, because our override of a Colyseus transport would not reach those who install us.
const server = (): UserConfig => ({
  resolve: { alias: WITHOUT_COLYSEUS_TOOLS },
  ssr: { noExternal: true },
  build: {
    target: 'node20',
    outDir: 'dist/server',
    rolldownOptions: {
      input: { antmosphere: 'server/cli/main.ts' },
      // Every file sits two folders deep, like its source, so paths from import.meta.url hold in both.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});

const client = (): UserConfig => ({
  root: 'client',
  base: './',
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: readdirSync(inProject('client'))
        .filter((name) => name.endsWith('.html'))
        .map((page) => inProject(`client/${page}`)),
    },
  },
});

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server() : client()));
