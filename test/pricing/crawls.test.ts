import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { shardOf } from '../../src/identity/shop.js';
import { crawl, openShop } from '../crawl/crawling.js';
import { emptyFolder } from '../helpers/folders.js';
import { plainText, redirect } from '../helpers/shop.js';
import { GTINS, type Rival, rivalPage } from './rival-pages.js';

const SECRET_PATH = '/services/T000/B000/SECRETTOKEN';

/** A shop whose products can be changed between runs. */
async function rivalShop(products: Record<string, Rival>, address = '127.0.0.1') {
  const shop = await openShop(({ pathname }) => products[pathname] && rivalPage(products[pathname]), { address });
  return { ...shop, products, urls: () => Object.keys(products).map(shop.url) };
}

/** Answers with these statuses in turn, and then with 200. */
async function receiver(...statuses: number[]) {
  const posts = [];
  const server = await openShop(async (_, request) => {
    posts.push({ headers: request.headers, body: JSON.parse(Buffer.concat(await request.toArray()).toString()) });
    const status = statuses.shift() ?? 200;
    return status === 302 ? redirect('/elsewhere') : { status };
  });
  return { url: server.url(SECRET_PATH), posts };
}

const runRecord = (directory: string, file: string) =>
  readFileSync(join(directory, 'key_value_stores/default', file), 'utf8');
const csvRecord = (directory: string, key: string) =>
  parse(runRecord(directory, `${key}.csv`), { columns: true, bom: true });

test('over several days, each webhook gets one digest of what is news to it', async () => {
  const shop = await rivalShop({
    '/products/kettle': { price: '55.00', gtin: GTINS[0] },
    '/products/teapot': {
      name: 'Teapot <!channel> @here <https://evil.example|pay> www.evil.example',
      price: '100.00',
    },
    '/products/scale': { name: 'Brewing Scale', price: '30.00', gtin: GTINS[1] },
    '/products/jug': { name: 'Milk Jug', price: '10.00', stock: 'OutOfStock' },
  });
  const [all, slack] = await Promise.all([receiver(503), receiver()]);
  const directory = emptyFolder();
  const input = {
    catalogueName: 'rivals',
    ownProducts: [0, 1].map((n) => ({ sku: `OURS-${n}`, gtin: GTINS[n], price: 50, currency: 'EUR' })),
    notifications: [
      { url: all.url },
      { url: slack.url, format: 'slack', on: ['price-drop', 'undercut'], minChangePercent: 10 },
    ],
  };
  const day = async (host = {}) => crawl({ ...input, startUrls: shop.urls() }, { directory, ...host });

  const first = await day();
  expect(first.summary.notifications.map(({ status }) => status)).toEqual(['nothing-to-send', 'nothing-to-send']);
  expect(first.summary.comparison).toEqual({ products: 2, undercut: 1, cheapest: 1, unranked: 0, unmatched: 0 });

  shop.products['/products/kettle'].price = '49.00';
  shop.products['/products/teapot'].price = '49.00';
  shop.products['/products/jug'] = { name: 'Milk Jug', price: '12.00' };
  shop.products['/products/mug'] = { name: 'Enamel Mug', price: '8.00' };
  const changes = [];
  const { summary, logged } = await day({ onChange: (change) => changes.push(change) });

  const [refused, taken] = all.posts;
  expect([all.posts.length, taken.body, taken.headers['idempotency-key']]).toEqual([2, refused.body, refused.body.id]);
  expect(taken.body).toMatchObject({ runId: summary.runId, catalogueName: 'rivals', omitted: 0 });
  expect(taken.body.events.map(({ event, percent }) => `${event} ${percent}`)).toEqual([
    'undercut -2',
    'price-drop -51',
    'price-drop -10.91',
    'price-rise 20',
    'back-in-stock null',
    'new null',
  ]);
  expect(summary.notifications).toMatchObject([
    { status: 'sent', attempts: 2, events: 6 },
    { status: 'sent', events: 2 },
  ]);
  const { text } = slack.posts[0].body;
  expect(text).toContain('100.00 EUR → 49.00 EUR (-51%)');
  expect(text.replaceAll(new RegExp(`<${shop.origin}/products/\\w+\\|${shop.host}>`, 'g'), '')).not.toMatch(
    /[<>@]|evil\.example|:\/\//,
  );

  expect(changes).toHaveLength(5);
  expect(csvRecord(directory, 'CHANGES')).toContainEqual(
    expect.objectContaining({
      change: 'price',
      priceBefore: '55.00',
      priceAfter: '49.00',
      percent: '-10.91',
      gtin: GTINS[0],
    }),
  );
  expect(csvRecord(directory, 'COMPARISON')).toMatchObject([
    { sku: 'OURS-0', cheapestPrice: '49.00', gapPercent: '2.04', rank: '2' },
    { sku: 'OURS-1' },
  ]);
  expect(readdirSync(join(directory, 'datasets/comparison'))).toHaveLength(2);
  const stored = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(
    [...logged, ...stored.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))].join(),
  ).not.toContain('SECRETTOKEN');

  await day({ resume: true });
  expect([all.posts.length, slack.posts.length]).toEqual([2, 1]);

  // The undercut is old news to one webhook, and passes the threshold of the other only now.
  shop.products['/products/kettle'].price = '44.50';
  await day();
  expect(all.posts.at(-1).body.counts).toEqual({ 'price-drop': 1 });
  expect(slack.posts.at(-1).body.text).toMatch(/Undercut.*44.50 EUR against our 50.00 EUR \(-11%\)\nRun/s);
});

test('a failed post is in the summary and the report, its body is kept, and the run succeeds', async () => {
  const shop = await rivalShop({ '/products/kettle': { price: '40.00' } });
  const hooks = await Promise.all([receiver(404), receiver(302)]);
  const ownProducts = [{ sku: 'OURS', price: 50, currency: 'EUR', urls: shop.urls() }];
  const { summary, directory, logged } = await crawl({ ownProducts, notifications: hooks.map(({ url }) => ({ url })) });
  expect(summary.notifications).toMatchObject([
    { status: 'failed', attempts: 1, error: 'The receiver answered HTTP 404.', savedAs: 'NOTIFICATION-0' },
    { status: 'failed', attempts: 1, error: expect.stringContaining('Redirects are not followed') },
  ]);
  expect(JSON.parse(runRecord(directory, 'NOTIFICATION-0.json'))).toEqual(hooks[0].posts[0].body);
  expect(runRecord(directory, 'REPORT.html')).toContain('notifications[0]: The receiver answered HTTP 404.');
  expect(JSON.stringify([summary, logged]) + runRecord(directory, 'REPORT.html')).not.toContain('SECRETTOKEN');
});

test('a resumed run posts what failed, with the same id, and only where it failed', async () => {
  const shop = await rivalShop({ '/products/kettle': { price: '55.00' } });
  const [failing, sound] = await Promise.all([receiver(403), receiver()]);
  const ownProducts = [{ sku: 'OURS', price: 50, currency: 'EUR', urls: shop.urls() }];
  const input = { catalogueName: 'rivals', ownProducts, notifications: [{ url: failing.url }, { url: sound.url }] };
  const { directory } = await crawl(input);
  shop.products['/products/kettle'].price = '45.00';
  await crawl(input, { directory });
  await crawl(input, { directory, resume: true });
  expect(failing.posts[0].body.counts).toEqual({ undercut: 1, 'price-drop': 1 });
  expect([failing.posts[1].body, sound.posts.length]).toEqual([failing.posts[0].body, 1]);
});

test('a comparison that cannot be stored fails the run, which still writes its summary', async () => {
  const shop = await rivalShop({ '/products/kettle': { price: '55.00' } });
  const directory = emptyFolder();
  const wrap = (storages) => ({ ...storages, openComparison: () => Promise.reject(new Error('No room.')) });
  await expect(
    crawl({ ownProducts: [{ sku: 'A', price: 1, urls: shop.urls() }] }, { directory, wrap }),
  ).rejects.toThrow('No room.');
  expect(JSON.parse(runRecord(directory, 'SUMMARY.json'))).toMatchObject({
    stopReason: 'failed',
    rows: { accepted: 1 },
  });
});

describe('ownProductsUrl', () => {
  test('is crawled from, but opens no private host that the input does not name', async () => {
    const [named, unnamed] = await Promise.all(
      ['40.00', '30.00'].map((price) => rivalShop({ '/products/kettle': { price } })),
    );
    const table = `SKU;EAN;Our price;A;B\nK-1;4,00638E+12;50,00 €;${named.urls()};${unnamed.urls()}\n`;
    const files = await openShop({ '/own.csv': plainText(table) });
    const { summary, directory } = await crawl({
      ownProductsUrl: files.url('/own.csv?key=SECRETTOKEN'),
      siteConfigs: [{ host: named.host, reason: 'It is ours' }],
    });
    expect(csvRecord(directory, 'COMPARISON')).toMatchObject([
      { cheapestPrice: '40.00', missedUrls: expect.stringContaining('private') },
    ]);
    expect(unnamed.log).toEqual([]);
    expect(summary.inputProblems).toEqual([
      { source: files.url('/own.csv'), line: 2, message: expect.stringContaining('4,00638E+12') },
    ]);
  });

  test('that cannot be loaded stops the run before any shop is asked', async () => {
    const [shop, files] = await Promise.all([rivalShop({ '/a': { price: '1.00' } }), openShop({})]);
    const run = crawl({ startUrls: shop.urls(), ownProductsUrl: files.url('/own.csv?key=SECRETTOKEN') });
    await expect(run).rejects.toThrow(/^ownProductsUrl: \S+own.csv could not be loaded. It answered HTTP 404.$/);
    expect(shop.log).toEqual([]);
  });
});

test('shards that were started by hand meet in their catalogue', async () => {
  const addresses = Array.from({ length: 20 }, (_, n) => `127.0.0.${n + 1}`);
  const addressIn = (shard) => addresses.find((address) => shardOf(new URL(`http://${address}`), 2) === shard);
  const shops = await Promise.all(
    ['40.00', '45.00'].map((price, shard) => rivalShop({ '/products/kettle': { price } }, addressIn(shard))),
  );
  const input = {
    catalogueName: 'rivals',
    ownProducts: [{ sku: 'OURS', price: 50, currency: 'EUR', urls: shops.flatMap((shop) => shop.urls()) }],
  };
  const [directory, rows] = [emptyFolder(), []];
  const run = (index) =>
    crawl({ ...input, shard: { index, count: 2 } }, { directory, onComparison: (row) => rows.push(row) });
  expect((await run(0)).summary.hints).toEqual([expect.stringContaining('not finished yet: 1')]);
  await run(1);
  expect(rows).toMatchObject([
    { rank: 2, missedUrls: [] },
    { rank: 3, cheapestPrice: '40.00', missedUrls: [] },
  ]);
});
