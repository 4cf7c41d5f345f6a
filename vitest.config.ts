import { dirname, join, resolve, sep } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

/** These start the actor or the command about ninety times. They are `npm run test:long`. */
const LONG = ['test/{actor,docs}/*.test.ts'];
const [SOURCES, COMPILED] = ['src', 'build'].map((folder) => join(import.meta.dirname, folder) + sep);

/** Tests import from src and get the compiled modules, which Node runs faster than Vitest runs their sources. */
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
  // Loading the modules anew for each file would take longer than the tests.
  isolate: false,
  // Vitest takes a string here for the name of a package, so the folder is given as a pattern.
  server: { deps: { external: [/\/build\/.*\.js$/] } },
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
      { name: 'main', include: ['test/**/*.test.ts'], exclude: LONG },
      { name: 'long', include: LONG },
    ].map((files) => ({ plugins: [compiledModules], test: { ...EVERY_TEST, ...files } })),
  },
});
