import { afterEach, beforeEach, expect, test } from 'vitest';
import { startApifyProxy } from '../helpers/apify/proxy.js';
import { ApifyStandIn, TOKEN } from '../helpers/apify/stand-in.js';
import { refusal } from '../helpers/apify/storages.js';
import { heldShop, testShop } from '../helpers/held-shop.js';
import { until } from '../helpers/processes.js';
import { productPage, shopProduct, shopProducts } from '../helpers/shop-pages.js';

let api: ApifyStandIn;
beforeEach(async () => {
  api = await ApifyStandIn.start();
});
afterEach(() => api.close());

const products = shopProducts(20);
const skusOf = (rows) => rows.map(({ sku }) => sku).sort();
const inputFor = (urls, settings = {}) => ({
  startUrls: urls.map((url) => (typeof url === 'string' ? { url } : url)),
  browser: 'never',
  maxRequestsPerMinutePerHost: 0,
  ...settings,
});

test('a run fills its three datasets, its records and its status message', async () => {
  const shop = await testShop({
    '/good': productPage(products[0]),
    '/disputed': productPage(products[1], { rivalPrice: '99.00' }),
  });
  const run = await api
    .startRun(inputFor(['/good', '/disputed', '/missing'].map(shop.url), { extractionThreads: 2 }))
    .finished();

  expect(run.status, run.log).toBe('SUCCEEDED');
  expect(run.records).toMatchObject([{ sku: 'WS-1000', price: '20.50', runId: run.id }]);
  expect(run.datasets.skipped.items).toMatchObject([{ url: shop.url('/missing'), outcome: 'gone' }]);
  const [{ sku, snapshot }] = api.datasets.open('shelfvote-quarantine').items;
  expect([sku, api.stores.open(snapshot.store).records.has(snapshot.key)]).toEqual(['WS-1001', true]);
  expect(run.store.json('SUMMARY').outcomes).toMatchObject({ accepted: 1, quarantined: 1, gone: 1 });
  expect(run.store.records.get('REPORT').contentType).toContain('text/html');
  expect(run.statusMessages.at(-1)).toBe('Finished, with 3 pages: 1 accepted, 1 quarantined, 1 gone.');
  expect(run.statusMessages[0]).toMatch(/pages?, \d+ products?, \d+ quarantined, .* pages\/s/);
  expect(run.log).not.toContain(TOKEN);
});

test('bad input fails the run before any request, with the fix as its status', async () => {
  const shop = await testShop({});
  const siteConfigs = [{ host: 'shop.example', reason: 'a test', selectors: { price: 'a[[' } }];
  const run = await api.startRun(inputFor([shop.url('/')], { siteConfigs })).finished();
  expect([run.exitCode, shop.log]).toEqual([2, []]);
  expect(run.statusMessages.at(-1)).toContain('siteConfigs[0].selectors.price');
});

test("a storage name that is someone else's is explained before any request", async () => {
  const shop = await testShop({});
  api.datasets.foreignNames.add('shelfvote-quarantine');
  const run = await api.startRun(inputFor([shop.url('/')])).finished();
  expect([run.exitCode, shop.log]).toEqual([2, []]);
  expect(run.statusMessages.at(-1)).toMatch(/^quarantineDatasetName: .*"shelfvote-quarantine".*another actor/);
});

test('the signal of `docker stop` ends the run with its finished pages stored', async () => {
  const shop = await heldShop(products, 8);
  const run = api.startRun(inputFor(shop.urls, { maxConcurrencyPerHost: 1 }));
  await until(() => shop.isHolding());
  run.kill('SIGTERM');
  await run.finished();
  expect(run.store.json('SUMMARY'), run.log).toMatchObject({ stopReason: 'aborted', rows: { accepted: 8 } });
  expect(run.records).toHaveLength(8);
});

test('a migration reboots the run, which ends with every product once', async () => {
  const shop = await heldShop(products, 8);
  const run = api.startRun(inputFor([shop.url('/')], { mode: 'catalogue', catalogueName: 'rivals' }));
  await until(() => shop.isHolding() && run.socket);
  run.emit('migrating');
  await until(() => run.starts === 2);
  shop.release();
  await run.finished();

  expect(run.status, run.log).toBe('SUCCEEDED');
  expect(skusOf(run.records)).toEqual(skusOf(products));
  expect(run.store.json('SUMMARY')).toMatchObject({
    stopReason: 'finished',
    outcomes: { accepted: 20 },
    changes: { new: 20 },
  });
  expect(api.datasets.open('rivals-changes').items).toHaveLength(20);
});

test('an abort stores what was finished, with the summary and the report, and a resurrection does the rest', async () => {
  const shop = await heldShop(products, 8);
  const run = api.startRun(inputFor(shop.urls, { maxConcurrencyPerHost: 1 }));
  await until(() => shop.isHolding() && run.socket);
  run.abort({ gracefully: true });
  await run.finished();

  expect([run.status, run.exitCode], run.log).toEqual(['ABORTED', 0]);
  expect(run.records.length).toBeGreaterThanOrEqual(7);
  expect(run.store.json('SUMMARY')).toMatchObject({
    stopReason: 'aborted',
    outcomes: { accepted: run.records.length },
  });
  expect(run.store.text('REPORT')).toContain(shop.host);

  shop.release();
  run.boot();
  expect(skusOf((await run.finished()).records)).toEqual(skusOf(products));
});

test('a run stops itself before its timeout, and says so', async () => {
  const shop = await heldShop(products, 0);
  const run = await api
    .startRun(inputFor(shop.urls), { ACTOR_TIMEOUT_AT: new Date(Date.now() + 3000).toISOString() })
    .finished();
  expect([run.status, run.store.json('SUMMARY').stopReason]).toEqual(['FAILED', 'aborted']);
  expect(run.statusMessages.at(-1)).toContain('ran out of time');
});

test('429 and 500 from storage lose and double nothing, also when the push was stored', async () => {
  const shop = await heldShop(products, 20);
  const pushFaults = [
    () => refusal(429, 'rate-limit-exceeded'),
    (proceed) => proceed().then(() => refusal(500, 'internal-error')),
  ];
  const recordFaults = [refusal(500, 'internal-error'), refusal(429, 'rate-limit-exceeded')];
  api.fault = ({ method, path }, proceed) => {
    if (method === 'PUT' && path.includes('/records/')) return recordFaults.shift();
    return method === 'POST' && path.endsWith('/items') ? pushFaults.shift()?.(proceed) : undefined;
  };
  const run = await api.startRun(inputFor(shop.urls)).finished();

  expect([run.status, pushFaults, recordFaults], run.log).toEqual(['SUCCEEDED', [], []]);
  expect(skusOf(run.records)).toEqual(skusOf(products));
});

test('an item that is too large, or that its dataset refuses, costs only itself and is accounted for', async () => {
  const variants = Array.from({ length: 3500 }, (_, n) => ({
    '@type': 'Product',
    sku: `BIG-${n}`,
    size: `${n}`,
    image: `/${'a'.repeat(1600)}-${n}.jpg`,
    offers: { '@type': 'Offer', price: '20.50', priceCurrency: 'EUR' },
  }));
  const group = {
    '@context': 'https://schema.org',
    '@type': 'ProductGroup',
    name: 'Modular Shelf',
    hasVariant: variants,
  };
  const shop = await testShop({
    ...Object.fromEntries(products.map((product) => [product.path, productPage(product)])),
    '/huge': `<script type="application/ld+json">${JSON.stringify(group)}</script><h1>Modular Shelf</h1><p>€20.50</p>`,
  });
  const run = api.startRun(inputFor([...products.map(({ path }) => path), '/huge'].map(shop.url)));
  run.datasets.default.fields = { properties: { sku: { not: { const: products[7].sku } } } };
  await run.finished();

  expect(run.status, run.log).toBe('SUCCEEDED');
  expect(skusOf(run.records)).toEqual(skusOf(products.toSpliced(7, 1)));
  const reasons = Object.fromEntries(
    run.datasets.skipped.items.map(({ url, reason }) => [new URL(url).pathname, reason]),
  );
  expect(reasons).toEqual({
    [products[7].path]: expect.stringContaining('refused'),
    '/huge': expect.stringContaining('too large'),
  });
  expect(run.store.text(/REFUSED-\w+/.exec(reasons['/huge'])[0])).toContain('BIG-3499');
  expect(run.store.json('SUMMARY').outcomes).toMatchObject({ accepted: 19, failed: 2 });
});

test('failOnAlert fails a run whose shop drifted, after storing its results', async () => {
  let factor = 1;
  const many = shopProducts(40);
  const shop = await testShop((url) => {
    const product = many.find(({ path }) => path === url.pathname);
    return product && productPage({ ...product, price: (Number(product.price) * factor).toFixed(2) });
  });
  const input = inputFor(
    many.map(({ path }) => shop.url(path)),
    { catalogueName: 'rivals', failOnAlert: true },
  );
  expect((await api.startRun(input).finished()).status).toBe('SUCCEEDED');
  factor = 2;
  const run = await api.startRun(input).finished();

  expect([run.status, run.records.length]).toEqual(['FAILED', 40]);
  expect(run.store.json('SUMMARY').alerts).toMatchObject([{ kind: 'price-shift' }]);
  expect(run.statusMessages.at(-1)).toContain('1 alert');
});

test("Apify Proxy is asked for a site config's country, and its password is shown nowhere", async () => {
  const proxy = await startApifyProxy();
  const [german, other] = await Promise.all(
    ['127.0.0.2', '127.0.0.3'].map((address, n) => testShop({ '/p': productPage(shopProduct(n)) }, address)),
  );
  const input = inputFor([german.url('/p'), other.url('/p')], {
    proxyConfiguration: { useApifyProxy: true, apifyProxyGroups: ['RESIDENTIAL'] },
    siteConfigs: [{ host: '127.0.0.2', reason: 'German prices', proxyCountry: 'de' }],
  });
  const run = await api.startRun(input, proxy.environment).finished();

  expect(run.records, run.log).toHaveLength(2);
  // One session for robots.txt, and another for the page.
  const sessionsOf = (user) => [expect.stringMatching(user), expect.stringMatching(user)];
  expect(proxy.usersOf('127.0.0.2')).toEqual(sessionsOf(/^groups-RESIDENTIAL,session-\w+,country-DE$/));
  expect(proxy.usersOf('127.0.0.3')).toEqual(sessionsOf(/^groups-RESIDENTIAL,session-\w+$/));
  const written = [
    run.log,
    JSON.stringify(run.records),
    ...[...run.store.records.keys()].map((key) => run.store.text(key)),
  ];
  expect(written.join()).not.toContain(proxy.environment.APIFY_PROXY_PASSWORD);
});
