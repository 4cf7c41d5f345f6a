import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../src/config/input.js';
import { defaultThreadCount } from '../../src/crawl/reading/thread-count.js';
import { readForCrawl } from '../../src/extract/read-for-crawl.js';
import { testShop } from '../helpers/held-shop.js';
import { jsonLines, shelfvote, start } from '../helpers/processes.js';
import { productPage, shopProducts } from '../helpers/shop-pages.js';

const tasks = shopProducts(3).map((product) => ({
  body: productPage(product),
  url: `https://shop.example${product.path}`,
  withLinks: true,
}));

/** Threads load the built files, so `code` runs in a process of its own. It gets `given` and returns JSON. */
async function runBuilt(code: string, given: object, flags: string[] = []) {
  const builtFile = (name: string) => JSON.stringify(resolve('build/crawl/reading', name));
  const script = `
    import { json } from 'node:stream/consumers';
    import { cachedDataVersionTag } from 'node:v8';
    import { PageReader } from ${builtFile('page-reader.js')};
    import { makeCompilerPatient } from ${builtFile('patient-compiler.js')};
    const given = await json(process.stdin);
    console.log(JSON.stringify(await (async () => { ${code} })()));`;
  const stdin = JSON.stringify(given);
  const { child, ended } = start(process.execPath, [...flags, '--input-type=module', '-e', script], { stdin });
  onTestFinished(() => void child.kill('SIGKILL'));
  const { stdout, stderr } = await ended;
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

function readOnThread(pages, settings, limits?) {
  const code = `
    const reader = new PageReader(given.settings, given.limits);
    return Promise.all(given.pages.map((task) => reader.read(task))).finally(() => reader.close());`;
  return runBuilt(code, { pages, settings: parseSettings({ ...settings, extractionThreads: 1 }), limits });
}

const outcomesOf = (readings) => readings.map(({ extraction }) => extraction.reason ?? extraction.status);

test('a thread reads a page as the main thread does, under the same site configs', async () => {
  const settings = { siteConfigs: [{ host: 'shop.example', reason: 'a test', selectors: { brand: 'h1' } }] };
  const readings = await readOnThread(tasks, settings);
  expect(readings).toEqual(tasks.map((task) => structuredClone(readForCrawl(task, parseSettings(settings)))));
  expect(readings[0].extraction.record.overrides).toMatchObject([{ field: 'brand' }]);
});

test('the bundle finds the file that its threads run', async () => {
  const shop = await testShop({ '/p': tasks[0].body });
  const env = { SHELFVOTE_THREADS: '1', NODE_DEBUG: 'esm' };
  const { stdout, stderr } = await shelfvote(['crawl', shop.url('/p')], { env });
  expect(jsonLines(stdout)).toMatchObject([{ price: shopProducts(1)[0].price }]);
  expect(stderr).toContain('dist/chunks/reading-worker.js');
});

test('a page that exhausts its thread costs that page alone', async () => {
  const huge = { ...tasks[0], body: '<p class="a" id="b" lang="c">Some words, $5.00</p>'.repeat(190_000) };
  const readings = await readOnThread([huge, tasks[1]], {}, { secs: 100, heapMegabytes: 64 });
  expect(outcomesOf(readings)).toEqual(['Extraction failed: The page took more than 64 MB to read.', 'accepted']);
});

test('a page that hangs its thread costs that page alone, and waiting behind it does not count', async () => {
  // The selector engine tries every choice of twelve among the neighbours.
  const selectors = { brand: `u ${'~ i '.repeat(12)}` };
  const endless = { ...tasks[0], body: `${tasks[0].body}<p>${'<i>x</i>'.repeat(200)}` };
  const settings = { siteConfigs: [{ host: 'shop.example', reason: 'a test', selectors }] };
  const readings = await readOnThread([endless, tasks[1]], settings, { secs: 6, heapMegabytes: 512 });
  expect(outcomesOf(readings)).toEqual(['Extraction failed: The page took more than 6 s to read.', 'accepted']);
});

test('a crawl of under 200 pages starts one thread, and a larger one starts them all', async () => {
  const code = `
    const started = [];
    process.on('worker', () => started[started.length - 1]++);
    for (const pages of [199, 200]) {
      started.push(0);
      const reader = new PageReader(given.settings);
      reader.expectPages(pages);
      await Promise.all(given.tasks.map((task) => reader.read(task)));
      await reader.close();
    }
    return started;`;
  expect(await runBuilt(code, { tasks, settings: parseSettings({ extractionThreads: 2 }) })).toEqual([1, 2]);
});

test.runIf(process.version.startsWith('v20.')).each([
  ['changes V8’s flags until its last holder is done', [], [false, false, true]],
  ['leaves a user’s own flags alone', ['--interrupt_budget=5000'], [true, true, true]],
])('the patient compiler %s', async (_, flags, unchanged) => {
  // The tag is a digest of V8's version and flags.
  const code = `
    const usual = cachedDataVersionTag();
    const holders = [makeCompilerPatient(), makeCompilerPatient()];
    return [() => {}, ...holders].map((release) => (release(), cachedDataVersionTag() === usual));`;
  expect(await runBuilt(code, {}, flags)).toEqual(unchanged);
});

test.each([
  [2, 24_000, false, 2],
  [64, 128_000, false, 8],
  [8, 2_048, false, 2],
  [8, 1_024, true, 0],
  [32, 4_096, true, 1],
  [32, 16_384, true, 4],
])('%i cores and %i MB (sold together: %s) give %i threads', (cores, megabytes, limitsCores, threads) => {
  expect(defaultThreadCount(cores, { megabytes, limitsCores })).toBe(threads);
});
