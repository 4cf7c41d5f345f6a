import { defineConfig } from 'vitest/config';

// These checks install from the registry, so they are apart from `npm test`, which also works offline.
export default defineConfig({
  test: {
    include: ['test/package/*.check.ts'],
    setupFiles: ['test/helpers/set-up-file.ts'],
    testTimeout: 480_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
  },
});
