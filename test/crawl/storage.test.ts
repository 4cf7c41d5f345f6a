import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Configuration, Dataset, KeyValueStore } from '@crawlee/core';
import { MemoryStorage } from '@crawlee/memory-storage';
import { describe, expect, test } from 'vitest';
import { crawlProducts } from '../../src/crawl/index.js';
import type { CrawlStorages } from '../../src/crawl/run/crawl-host.js';
import { appendRows } from '../../src/crawl/writer/append-rows.js';
import type { RecordStore, RowStore } from '../../src/model/storage.js';
import { emptyFolder } from '../helpers/folders.js';
import type { Handler } from '../helpers/shop.js';
import { catalogueSite, disputedPage, productPage, shopProducts } from '../helpers/shop-pages.js';
import { crawl, openShop, readDatasets, skusOf } from './crawling.js';
import { runKillTrial } from './kill-trial.js';

const PRODUCTS = shopProducts(24);
const site = catalogueSite(PRODUCTS, {
  categories: 2,
  perPage: 6,
  renderProduct: (product) => (product.sku.endsWith('7') ? disputedPage(product) : productPage(product)),
});
const OUTCOMES = { accepted: 22, quarantined: 2, notAProduct: 5, duplicate: 0, failed: 0 };

async function openCatalogue(handler: Handler = site) {
  const shop = await openShop(handler);
  return { shop, input: { startUrls: [shop.url('/')], mode: 'catalogue' } };
}

function expectEachOnce({ accepted, quarantined, skipped, summary }: Awaited<ReturnType<typeof crawl>>) {
  expect(skusOf([...accepted, ...quarantined])).toEqual(skusOf(PRODUCTS));
  expect([quarantined.length, skipped.length]).toEqual([OUTCOMES.quarantined, OUTCOMES.notAProduct]);
  expect(summary.outcomes).toMatchObject(OUTCOMES);
  expect(new Set(accepted.map(({ runId }) => runId))).toEqual(new Set([summary.runId]));
}

/** Passes every write through `fault`, which decides how much of it happens. `write(true)` stores half the rows. */
function faulty(
  fault: (write: (isHalf?: boolean) => Promise<void>, rows?: Record<string, unknown>[]) => Promise<void>,
) {
  const dataset = (real: RowStore): RowStore => ({
    getData: (range) => real.getData(range),
    pushData: (rows) =>
      fault((isHalf) => real.pushData(isHalf ? rows.slice(0, Math.ceil(rows.length / 2)) : rows), rows),
  });
  const store = (real: RecordStore): RecordStore => ({
    getValue: (key) => real.getValue(key),
    forEachKey: (visit) => real.forEachKey(visit),
    setValue: (...args) => fault(() => real.setValue(...args)),
  });
  return (real: CrawlStorages): CrawlStorages => ({
    accepted: dataset(real.accepted),
    skipped: dataset(real.skipped),
    runStore: store(real.runStore),
    openStore: async (name) => store(await real.openStore(name)),
    openDataset: async (name) => dataset(await real.openDataset(name)),
  });
}

const apiError = (statusCode: number) => Object.assign(new Error('The API says no'), { statusCode });

describe('a run that is resumed', () => {
  test('after kill -9 has every product once, those waiting for the browser too', async () => {
    const trial = await runKillTrial({
      products: 90,
      kills: 3,
      seed: 7,
      scriptedEvery: 30,
      storageDir: emptyFolder(),
    });
    expect(trial).toMatchObject({
      killed: 3,
      rendered: 3,
      faults: { lost: 0, doubled: 0, inWrongDataset: 0, miscounted: 0, wrongChanges: 0 },
    });
  });

  test('has every product once, at whichever write the last process died', async () => {
    const { input } = await openCatalogue();
    let deaths = 0;
    for (let isDead = true; isDead; deaths++) {
      const directory = emptyFolder();
      let writes = 0;
      const wrap = faulty(async (write) => {
        if (writes++ < deaths) return write();
        if (writes === deaths + 1) await write(true);
        throw new Error('Dead');
      });
      // One batch for all the pages, so that each run makes the same writes.
      isDead = await crawl(input, { directory, wrap, flushMillis: 60_000 }).then(
        () => false,
        () => true,
      );
      expectEachOnce(await crawl(input, { directory, resume: true }));
    }
    expect(deaths).toBeGreaterThan(8);
  });

  test('after an abort has a summary at once, repeats no stored page, and mends a half-written row', async () => {
    const stop = new AbortController();
    const { shop, input } = await openCatalogue((...args) => {
      if (shop.pagePaths().length === 18) stop.abort();
      return site(...args);
    });
    const first = await crawl(input, { signal: stop.signal });
    const { directory, accepted } = first;
    expect(first.summary).toMatchObject({ stopReason: 'aborted', outcomes: { accepted: accepted.length, failed: 0 } });
    expect(accepted.length).toBeGreaterThan(0);
    writeFileSync(
      join(directory, 'datasets/default', `${String(accepted.length + 1).padStart(9, '0')}.json`),
      '{"id":"ha',
    );

    expectEachOnce(await crawl(input, { directory, resume: true }));
    for (const { url } of accepted) expect(shop.pagePaths().filter((path) => shop.url(path) === url)).toHaveLength(1);
    const requests = shop.log.length;
    expectEachOnce(await crawl(input, { directory, resume: true }));
    expect(shop.log).toHaveLength(requests);
  });

  test('reads a ledger of many segments, and does not ask for a remote list again', async () => {
    const shop = await openShop(({ origin, pathname }) =>
      pathname === '/list' ? Array.from({ length: 2500 }, (_, n) => `${origin}/hidden/${n}`).join('\n') : undefined,
    );
    const input = { startUrls: [{ requestsFromUrl: shop.url('/list') }], excludeUrlGlobs: ['**/hidden/*'] };
    const { directory } = await crawl({ ...input, maxPages: 1700 });
    const { summary, skipped } = await crawl(input, { directory, resume: true });
    expect([summary.outcomes.disallowed, skipped.length, new Set(skipped.map(({ url }) => url)).size]).toEqual([
      2500, 2500, 2500,
    ]);
    expect(shop.pagePaths()).toEqual(['/list']);
  });

  test('is refused clearly when a newer release wrote its ledger', async () => {
    const directory = emptyFolder();
    mkdirSync(join(directory, 'key_value_stores/default'), { recursive: true });
    writeFileSync(
      join(directory, 'key_value_stores/default/LEDGER-000000.gz'),
      gzipSync('{"format":"ledger","formatVersion":99}\n'),
    );
    await expect(crawl((await openCatalogue()).input, { directory, resume: true })).rejects.toThrow('newer shelfvote');
  });
});

describe('a storage that fails', () => {
  test('with 429 or 500, before, during or after a write, loses and doubles nothing', async () => {
    const { input } = await openCatalogue();
    let writes = 0;
    const wrap = faulty(async (write) => {
      const turn = writes++ % 6;
      if (turn !== 1) await write(turn === 3);
      if (turn % 2 === 1) throw apiError(turn === 1 ? 429 : 500);
    });
    let results = 0;
    expectEachOnce(await crawl(input, { wrap, flushMillis: 60_000, onResult: () => results++ }));
    expect(results).toBe(29);
  });

  test('a batch for one bad row stores the others, and keeps that one in the key-value store', async () => {
    const { input } = await openCatalogue();
    const wrap = faulty((write, rows) =>
      rows?.some(({ sku }) => sku === 'WS-1004') ? Promise.reject(apiError(400)) : write(),
    );
    const { accepted, skipped, summary, directory, logged } = await crawl(input, { wrap, flushMillis: 60_000 });
    expect([new Set(skusOf(accepted)).size, summary.rows.accepted]).toEqual([21, 21]);
    expect(summary.outcomes).toMatchObject({ accepted: 21, failed: 1 });
    const key = /REFUSED-\w+/.exec(skipped.find(({ outcome }) => outcome === 'failed').reason)?.[0];
    expect(JSON.parse(readFileSync(join(directory, `key_value_stores/default/${key}.json`), 'utf8'))).toMatchObject({
      sku: 'WS-1004',
      price: '24.50',
    });
    expect(logged).toEqual([expect.stringContaining(key as string)]);
  });

  test('is sent no row past the size limit, and no request past it', async () => {
    const pushed: number[][] = [];
    const dataset: RowStore = {
      pushData: async (rows) => void pushed.push(rows.map(({ n }) => n as number)),
      getData: async () => ({ items: [], total: 0 }),
    };
    const rows = [2, 2, 10, 2, 6, 0].map((megabytes, n) => ({ n, text: 'é'.repeat(megabytes * 500_000) }));
    const { refused } = await appendRows(dataset, rows, { from: 0, keyOf: ({ n }) => String(n), lookFirst: false });
    expect([pushed, refused.map(({ row }) => row.n)]).toEqual([[[0, 1], [3], [4], [5]], [2]]);
  });

  test('because the disk is full stops the run with a clear error, and it can be resumed', async () => {
    const { input } = await openCatalogue();
    const directory = emptyFolder();
    const full = Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
    const wrap = faulty((write, rows) => (rows ? Promise.reject(full) : write()));
    await expect(crawl(input, { directory, wrap })).rejects.toThrow('the disk is full. Free some space, then resume');
    expect(JSON.parse(readFileSync(join(directory, 'key_value_stores/default/SUMMARY.json'), 'utf8')).stopReason).toBe(
      'failed',
    );
    expectEachOnce(await crawl(input, { directory, resume: true }));
  });

  test('because it cannot be written stops the run before any request', async () => {
    const { shop } = await openCatalogue();
    const storageDir = join(emptyFolder(), 'a-file');
    writeFileSync(storageDir, '');
    await expect(crawlProducts({ startUrls: [shop.url('/')] }, { storageDir })).rejects.toThrow(
      'storage folder cannot be written',
    );
    expect(shop.log).toEqual([]);
  });
});

test('Crawlee reads what a local run wrote', async () => {
  const { directory, accepted, summary } = await crawl((await openCatalogue()).input);
  const options = {
    storageClient: new MemoryStorage({ localDataDirectory: directory }),
    config: new Configuration({ purgeOnStart: false }),
  };
  expect((await (await Dataset.open(undefined, options)).getData()).items).toEqual(accepted);
  expect(await (await KeyValueStore.open(undefined, options)).getValue('SUMMARY')).toEqual(summary);
});

test('with change tracking, a 304 gives its row, and a product that left the listings is asked for once more', async () => {
  let day = 1;
  const { shop, input } = await openCatalogue(async (url, request, response) => {
    if (day === 2 && url.pathname.endsWith('shelf-3')) return undefined;
    if (request.headers['if-none-match'] === '"v1"') return { status: 304 };
    const listed = day === 1 ? PRODUCTS : PRODUCTS.slice(4);
    const isProduct = url.pathname.startsWith('/products');
    const body = await catalogueSite(isProduct ? PRODUCTS : listed)(url, request, response);
    return isProduct ? { body: body as string, headers: { etag: '"v1"' } } : body;
  });
  const { directory } = await crawl({ ...input, catalogueName: 'shelves' });
  day = 2;
  const { summary } = await crawl({ ...input, catalogueName: 'shelves' }, { directory });
  expect(summary.changes).toEqual({ new: 0, price: 0, availability: 0, removed: 1 });
  expect(summary.hosts[shop.host]).toMatchObject({ notModified: 23, outcomes: { accepted: 23, gone: 1 } });
  expect(readDatasets(directory).accepted).toHaveLength(23);
});
