import { defineConfig } from 'vitest/config';
import { LEFT_OUT } from './vite.config.ts';

export default defineConfig({
  resolve: { alias: LEFT_OUT },
  ssr: { noExternal: ['colyseus', '@colyseus/testing'] },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 2,
    setupFiles: ['tests/support/seed-properties.ts'],
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/browser/**', 'tests/cluster/**', 'tests/install/**'],
        },
      },
      {
        extends: true,
        test: { name: 'browser', include: ['tests/browser/**/*.test.ts'], fileParallelism: false },
      },
      {
        extends: true,
        test: {
          name: 'cluster',
          // The store's tests run again here, on PostgreSQL.
          include: [
            'tests/cluster/**/*.test.ts',
            'tests/server/store/database.test.ts',
            'tests/server/session/saving.test.ts',
          ],
          globalSetup: ['tests/cluster/set-up.ts'],
          fileParallelism: false,
        },
      },
      { extends: true, test: { name: 'install', include: ['tests/install/**/*.test.ts'] } },
    ],
  },
});
