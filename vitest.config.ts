import { dirname, join, resolve, sep } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

/** These replace modules, so they need copies of their own. */
const MOCKING = ['test/catalogue/{commit,following-changes}.test.ts', 'test/properties/order.test.ts'];
const [SOURCES, COMPILED] = ['src', 'build'].map((folder) => join(import.meta.dirname, folder) + sep);

/** Node runs the compiled modules twice as fast as Vitest runs their sources. */
const compiledModules: Plugin = {
  name: 'compiled-modules',
  enforce: 'pre',
  resolveId(specifier, importer) {
    const path = importer && specifier.startsWith('.') ? resolve(dirname(importer), specifier) : '';
    return path.startsWith(SOURCES) ? COMPILED + path.slice(SOURCES.length) : null;
  },
};

const EVERY_TEST = {
  // Tests start real crawlers and browsers, which share the machine's cores.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Compiling with inlining takes more of the two cores than it saves in a run of this length.
  execArgv: ['--no-turbo-inlining'],
  setupFiles: ['test/helpers/set-up-file.ts'],
  // A thread takes longer to start than most tests take to run. Those that need threads ask for them.
  env: { SHELFVOTE_THREADS: '0' },
};

export default defineConfig({
  test: {
    globalSetup: ['test/helpers/build-project.ts'],
    maxWorkers: 3,
    projects: [
      {
        plugins: [compiledModules],
        test: {
          ...EVERY_TEST,
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: MOCKING,
          // Loading the modules anew for each file would take longer than the tests.
          isolate: false,
          server: { deps: { external: [COMPILED] } },
        },
      },
      { test: { ...EVERY_TEST, name: 'isolated', include: MOCKING } },
    ],
  },
});
