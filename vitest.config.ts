import { defineConfig } from 'vitest/config';

/** These replace modules, so they need copies of their own. */
const MOCKING = ['test/catalogue/{commit,following-changes}.test.ts', 'test/properties/order.test.ts'];

export default defineConfig({
  test: {
    // Tests start real crawlers and browsers, which share the machine's cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    setupFiles: ['test/helpers/set-up-file.ts'],
    // A thread takes longer to start than most tests take to run. Those that need threads ask for them.
    env: { SHELFVOTE_THREADS: '0' },
    projects: [
      // Loading the sources anew for each file would take longer than the tests.
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
  },
});
