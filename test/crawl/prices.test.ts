import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inventedProducts, json, shopifySite, shownVariantOf, wooSite } from '../helpers/feed-shops.js';
import { emptyFolder } from '../helpers/folders.js';
import { plainText } from '../helpers/shop.js';
import { startCrawlProcess } from './crawl-process.js';
import { crawl, openShop } from './crawling.js';

const isFeed = (path) => /products\.json|wp-json/.test(path);
const hideFeed = (url) => (isFeed(url.pathname) ? { status: 404 } : undefined);
const productPagesOf = (shop) => shop.log.filter(({ path }) => path.includes('/harbour-piece-'));
const pricesOf = (records) => Object.fromEntries(records.map(({ name, price }) => [name, price]));
const truePricesOf = (products) => Object.fromEntries(products.map((one) => [one.name, shownVariantOf(one).price]));
const countFrom = (records, source) => records.filter(({ readFrom }) => readFrom === source).length;
const repriced = (products, isChosen, price) =>
  products.map((one, n) =>
    isChosen(one, n) ? { ...one, variants: one.variants.map((v) => ({ ...v, price: price(v.price) })) } : one,
  );
const withoutTax = (price) => (Number(price) / 1.2).toFixed(2);

async function crawlPrices(site, input = {}, path = '/', host = {}) {
  const shop = typeof site === 'function' ? await openShop(site) : site;
  shop.log.length = 0;
  const settings = { startUrls: [shop.url(path)], mode: 'catalogue', depth: 'prices', maxRequestRetries: 0, ...input };
  return { shop, ...(await crawl(settings, host)) };
}

/** Every product once, at the price that its page shows. */
function expectWhole({ accepted, summary }, products) {
  expect(pricesOf(accepted)).toEqual(truePricesOf(products));
  expect([accepted.length, summary.stopReason, summary.discoveryIncomplete]).toEqual([products.length, 'finished', []]);
}

describe.each([
  ['Shopify', shopifySite, '/collections/rugs'],
  ['WooCommerce', wooSite, '/product-category/rugs/'],
])('%s', (platform, siteOf, category) => {
  const products = inventedProducts(30);

  test('is read from its feed, with a sample of each kind of product', async () => {
    const run = await crawlPrices(siteOf(products));
    expectWhole(run, products);
    const sampled = run.accepted.filter(({ readFrom }) => readFrom === 'page');
    expect([sampled.length, countFrom(run.accepted, 'feed')]).toEqual([5, 25]);
    expect(sampled.some(({ variants }) => variants.length > 0)).toBe(true);
    expect(sampled.some(({ regularPrice }) => regularPrice)).toBe(true);
    expect(sampled.some(({ availability }) => availability === 'OutOfStock')).toBe(true);
    expect(run.shop.log.length).toBeLessThanOrEqual(11);
    expect(run.summary.depth).toMatchObject([{ host: run.shop.host, readFrom: 'feed', samples: 5, reason: null }]);
    expect(run.accepted.find(({ readFrom }) => readFrom === 'feed')).toMatchObject({
      fieldSources: { price: 'feed', gtin: 'none' },
      currency: 'EUR',
      inputUrl: run.shop.url('/'),
    });
  });

  test('keeps to a start category', async () => {
    const run = await crawlPrices(siteOf(products), {}, category);
    expectWhole(
      run,
      products.filter((one) => one.category === 'rugs'),
    );
    expect(countFrom(run.accepted, 'feed')).toBe(2);
  });

  test('is read by pages when its feed is without tax, and the summary says so', async () => {
    const few = products.slice(0, 12);
    const run = await crawlPrices(siteOf(few, { inFeed: repriced(few, () => true, withoutTax) }));
    expectWhole(run, few);
    expect(countFrom(run.accepted, 'page')).toBe(12);
    expect(run.summary.depth).toMatchObject([
      { readFrom: 'page', reason: expect.stringMatching(`${platform} feed says .*tax`) },
    ]);
  });

  test('is read from cards when its feed is hidden, but for those with a range', async () => {
    const run = await crawlPrices(siteOf(products, { intercept: hideFeed }));
    expectWhole(run, products);
    expect([countFrom(run.accepted, 'card'), productPagesOf(run.shop).length]).toEqual([23, 7]);
    expect(run.summary.depth).toMatchObject([
      { readFrom: 'card', reason: expect.stringMatching('feed could not be read.*404') },
    ]);
  });

  test.each(platform === 'Shopify' ? ['nested', 'rows'] : ['nested'])(
    'gives the same ids and no change at either depth, with %s variants',
    async (variants) => {
      let isHidden = false;
      const shop = await openShop(
        siteOf(inventedProducts(19), { intercept: (url) => (isHidden ? hideFeed(url) : undefined) }),
      );
      const [input, host] = [{ variants, catalogueName: 'rivals' }, { directory: emptyFolder() }];
      const offersOf = ({ accepted }) =>
        accepted.map(({ id, groupId, price, regularPrice }) => [id, groupId, price, regularPrice].join()).sort();
      const byFeed = await crawlPrices(shop, input, '/', host);
      const byPages = await crawlPrices(shop, { ...input, depth: 'pages' }, '/', host);
      isHidden = true;
      const byCards = await crawlPrices(shop, input, '/', host);
      for (const run of [byPages, byCards]) {
        expect(offersOf(run)).toEqual(offersOf(byFeed));
        expect(run.summary).toMatchObject({ alerts: [], changes: { new: 0, price: 0, availability: 0, removed: 0 } });
      }
      expect([countFrom(byFeed.accepted, 'feed') > 10, countFrom(byCards.accepted, 'card') > 10]).toEqual([
        true,
        variants === 'nested',
      ]);
      expect(byPages.summary.hints).toContainEqual(
        expect.stringMatching(/--depth prices.* 19 products would take about 10 requests/),
      );
    },
  );
});

describe('a feed', () => {
  const products = inventedProducts(30);

  test("is read under a language's folder", async () => {
    const run = await crawlPrices(shopifySite(products, { prefix: '/de' }), {}, '/de');
    expectWhole(run, products);
    expect(run.accepted.every(({ url }) => url.startsWith(run.shop.url('/de/products/')))).toBe(true);
    expect(countFrom(run.accepted, 'feed')).toBe(25);
  });

  test('is not asked for against robots.txt, nor a product stored that it forbids', async () => {
    const withRobots = (rule) => (url) =>
      url.pathname === '/robots.txt' ? plainText(`User-agent: *\nDisallow: ${rule}`) : undefined;
    const barred = await crawlPrices(shopifySite(products, { intercept: withRobots('/products.json') }));
    expectWhole(barred, products);
    expect(barred.shop.log.filter(({ path }) => isFeed(path))).toEqual([]);
    const partly = await crawlPrices(shopifySite(products, { intercept: withRobots('/*piece-2$') }), {
      excludeUrlGlobs: ['**/*piece-1'],
    });
    expectWhole(
      partly,
      products.filter((_, n) => n !== 1 && n !== 2),
    );
  });

  test('that is stale only for products on sale is found out', async () => {
    const inFeed = repriced(
      products,
      (one) => one.variants[0].regularPrice,
      (price) => `${Number(price) + 1}`,
    );
    const run = await crawlPrices(shopifySite(products, { inFeed }));
    expectWhole(run, products);
    expect(countFrom(run.accepted, 'page')).toBe(30);
  });

  test('serves start URLs that overlap, with each product once', async () => {
    const shop = await openShop(shopifySite(products));
    const startUrls = ['/collections/all', '/collections/rugs', '/'].map(shop.url);
    const run = await crawlPrices(shop, { startUrls });
    expectWhole(run, products);
    expect(run.summary.depth.map(({ readFrom }) => readFrom)).toEqual(['feed', 'feed', 'feed']);
  });

  test('in another currency is found out', async () => {
    const intercept = (url, usual) =>
      isFeed(url.pathname) ? { ...usual, body: usual.body.replaceAll('EUR', 'USD') } : undefined;
    const { accepted, summary } = await crawlPrices(wooSite(products.slice(0, 8), { intercept }));
    expect(new Set(accepted.map(({ currency }) => currency))).toEqual(new Set(['EUR']));
    expect(summary.depth[0].reason).toMatch(/is in USD/);
  });

  test.each([
    ['is cut off', (usual) => ({ ...usual, body: usual.body.slice(0, 500) })],
    ['ends early', () => json([], { 'x-wp-total': '110', 'x-wp-totalpages': '2' })],
  ])('that %s loses no product and removes none', async (_, answer) => {
    const many = inventedProducts(110).map((one) => ({ ...one, variants: one.variants.slice(-1) }));
    let isBroken = false;
    const intercept = (url, usual) =>
      isBroken && isFeed(url.pathname) && url.searchParams.get('page') === '2' ? answer(usual) : undefined;
    const shop = await openShop(wooSite(many, { intercept }));
    const host = { directory: emptyFolder() };
    await crawlPrices(shop, { catalogueName: 'rivals' }, '/', host);
    isBroken = true;
    const run = await crawlPrices(shop, { catalogueName: 'rivals' }, '/', host);
    expectWhole(run, many);
    expect(run.summary.changes).toEqual({ new: 0, price: 0, availability: 0, removed: 0 });
    expect(productPagesOf(shop).length).toBeLessThanOrEqual(10);
  });

  test("that lacks the start page's products is not taken for the whole shop", async () => {
    const run = await crawlPrices(wooSite(products, { inFeed: products.slice(10, 20) }));
    expectWhole(run, products);
  });

  test('stops at maxProducts without being read to its end', async () => {
    const { accepted, summary, shop } = await crawlPrices(shopifySite(inventedProducts(600)), { maxProducts: 20 });
    expect([accepted.length, summary.stopReason, shop.log.filter(({ path }) => isFeed(path)).length]).toEqual([
      20,
      'maxProducts',
      1,
    ]);
  });

  test("gives each product once when the process is killed amid one response's records", async () => {
    const many = inventedProducts(500);
    const shop = await openShop(shopifySite(many));
    const storageDir = emptyFolder();
    const input = {
      startUrls: [shop.url('/')],
      mode: 'catalogue',
      depth: 'prices',
      catalogueName: 'rivals',
      maxRequestsPerMinutePerHost: 0,
    };
    const folder = join(storageDir, 'datasets', 'default');
    const countStored = () => (existsSync(folder) ? readdirSync(folder).length : 0);
    const child = startCrawlProcess({ ...input, browser: 'never' }, { storageDir });
    const watch = setInterval(() => countStored() > 20 && child.kill(), 2);
    expect(await child.ended.finally(() => clearInterval(watch))).toBe('killed');
    expect(countStored()).toBeLessThan(500);
    const run = await crawlPrices(shop, input, '/', { directory: storageDir, resume: true });
    expectWhole(run, many);
    expect(changesOf(run)).toEqual(
      many
        .flatMap(({ name, variants }) =>
          variants.map((variant) => `new ${name}${variants.length > 1 ? ` (${variant.size})` : ''}`),
        )
        .sort(),
    );
  });

  test('announces a change by itself, and leaves a jump to the page', async () => {
    const live = inventedProducts(30);
    const inFeed = structuredClone(live);
    const shop = await openShop(shopifySite(live, { inFeed }));
    const host = { directory: emptyFolder() };
    await crawlPrices(shop, { catalogueName: 'rivals' }, '/', host);
    for (const list of [live, inFeed]) [list[1].variants[0].price, list[2].variants[0].price] = ['14.50', '990.00'];
    const run = await crawlPrices(shop, { catalogueName: 'rivals' }, '/', host);
    expect(changesOf(run)).toEqual(['price Harbour Piece No. 1', 'price Harbour Piece No. 2']);
    expect(run.accepted.find(({ price }) => price === '990.00').readFrom).toBe('page');
  });
});

function changesOf({ directory, summary }) {
  const folder = join(directory, 'datasets', 'rivals-changes');
  const rows = existsSync(folder)
    ? readdirSync(folder).map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
    : [];
  return rows
    .filter(({ runId }) => runId === summary.runId)
    .map(({ change, name }) => `${change} ${name}`)
    .sort();
}

describe('cards', () => {
  const products = inventedProducts(30);

  test('without tax are found out', async () => {
    const run = await crawlPrices(
      wooSite(products, { intercept: hideFeed, onCards: repriced(products, () => true, withoutTax) }),
    );
    expectWhole(run, products);
    expect(run.summary.depth).toMatchObject([{ readFrom: 'page', reason: expect.stringMatching(/card says .*tax/) }]);
  });

  test('leave to the sitemap a product that no listing shows', async () => {
    const run = await crawlPrices(shopifySite(products, { intercept: hideFeed, onCards: products.slice(1) }));
    expectWhole(run, products);
    expect(productPagesOf(run.shop).length).toBe(8);
  });

  test('have each change confirmed on its page', async () => {
    const live = inventedProducts(30);
    const onCards = structuredClone(live);
    const shop = await openShop(wooSite(live, { intercept: hideFeed, onCards }));
    const host = { directory: emptyFolder() };
    await crawlPrices(shop, { catalogueName: 'rivals' }, '/', host);
    for (const list of [live, onCards]) list[1].variants[0].price = '14.50';
    onCards[2].variants[0].price = '12.00';
    const run = await crawlPrices(shop, { catalogueName: 'rivals' }, '/', host);
    expectWhole(run, live);
    expect(changesOf(run)).toEqual(['price Harbour Piece No. 1']);
    expect(run.accepted.find(({ price }) => price === '14.50').readFrom).toBe('page');
  });

  test('are stored under a limit on pages, and kept through a resume', async () => {
    const many = inventedProducts(70).map((one) => ({ ...one, variants: one.variants.slice(-1) }));
    const shop = await openShop(wooSite(many, { intercept: hideFeed }));
    const directory = emptyFolder();
    const limited = await crawlPrices(shop, { maxPages: 7 }, '/', { directory });
    expect([limited.accepted.length, limited.summary.stopReason]).toEqual([48, 'maxPages']);
    const stopped = await crawlPrices(shop, {}, '/', { directory, resume: true, affordableRows: 55 });
    expect(stopped.summary.stopReason).toBe('costLimit');
    expectWhole(await crawlPrices(shop, {}, '/', { directory, resume: true }), many);
    expect(productPagesOf(shop).length).toBeLessThanOrEqual(5);
  });
});
