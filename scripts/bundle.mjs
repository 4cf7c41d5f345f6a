// The second half of `npm run build`: joins the compiler's modules in build/ into the few files of dist/. Node takes
// about a millisecond to load each module, and there are some 600.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

/** Dependencies stay out of the bundle, so that users can update them. The CSS parser is a hundred files, and goes in. */
const BUNDLED_PACKAGES = ['css-tree', 'source-map-js'];

/** The report's script is made from the source text of functions, which must keep the names that a bundler changes. */
const finishedReportScript = {
  name: 'finished-report-script',
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]report[\\/]script\.js$/ }, async ({ path }) => {
      const { SCRIPT } = await import(pathToFileURL(path).href);
      return { contents: `export const SCRIPT = ${JSON.stringify(SCRIPT)};` };
    });
  },
};

const ENTRY_POINTS = {
  index: 'index',
  main: 'main',
  'crawl/index': 'crawl/index',
  'cli/bin': 'cli/bin',
  // The page reader looks for it beside its own file.
  'chunks/reading-worker': 'crawl/reading/reading-worker',
};

for (const path of readdirSync('dist', { recursive: true })) if (path.endsWith('.js')) rmSync(join('dist', path));
await build({
  entryPoints: Object.entries(ENTRY_POINTS).map(([out, module]) => ({ out, in: `build/${module}.js` })),
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
  plugins: [finishedReportScript],
  logLevel: 'warning',
});
chmodSync('dist/cli/bin.js', 0o755);
const licenceOf = (name) => `${name}\n\n${readFileSync(join('node_modules', name, 'LICENSE'), 'utf8')}`;
writeFileSync('dist/BUNDLED-LICENSES.txt', BUNDLED_PACKAGES.map(licenceOf).join('\n\n'));
