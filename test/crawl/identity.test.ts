import { cpSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { emptyFolder } from '../helpers/folders.js';
import type { Handler } from '../helpers/shop.js';
import { catalogueSite, listingPage, productPage, shopProduct, shopProducts } from '../helpers/shop-pages.js';
import { awkwardProducts, awkwardShop, type Day, startProxyTo } from './awkward-addresses.js';
import { changesIn } from './changes-in.js';
import { crawl, openShop, skusOf } from './crawling.js';

const listedPaths = (day: Day) => awkwardProducts(day).flatMap(({ path, canonical }) => [path, canonical ?? []].flat());
const idsBySku = ({ accepted }) => Object.fromEntries(accepted.map(({ sku, id }) => [sku, id]));

describe('products with awkward addresses', () => {
  test.each(['catalogue', 'products'])('in %s mode are each stored once, and keep their ids', async (mode) => {
    const day: Day = { visit: 1 };
    const shop = await openShop(awkwardShop(day));
    const directory = emptyFolder();
    const run = () => {
      const startUrls = (mode === 'catalogue' ? ['/'] : listedPaths(day)).map(shop.url);
      return crawl({ startUrls, mode, catalogueName: 'watch' }, { directory });
    };
    const first = await run();
    expect(changesIn(directory, first)).toEqual(skusOf(shopProducts(10)).map((sku) => `new ${sku}`));
    Object.assign(day, { visit: 2, prices: { 'WS-1004': '19.00', 'WS-1007': '21.00', 'WS-1009': '22.00' } });
    const second = await run();
    expect(changesIn(directory, second)).toEqual(['price WS-1004', 'price WS-1007', 'price WS-1009']);
    expect(idsBySku(second)).toEqual(idsBySku(first));
  });

  test.each([
    ['an address that only a referral parameter tells apart', (n: number) => `/range-2000?ref=r${'abc'[n]}`, undefined],
    ['a canonical link that names one of them', (n: number) => `/walnut-shelf/${n}`, '/walnut-shelf-no'],
  ])('that share %s keep their own ids in whatever order they come', async (_, pathOf, canonical) => {
    const products = [0, 1, 2].map((n) => ({
      ...shopProduct(n, pathOf(n)),
      name: `Walnut Shelf ${['Oslo', 'Rome', 'Kyoto'][n]}`,
    }));
    const shop = await openShop(({ pathname, search }) => {
      const product = products.find(({ path }) => path === pathname + search);
      return product
        ? productPage(product, { canonical })
        : pathname === '/'
          ? listingPage('Shop', products)
          : undefined;
    });
    const directory = emptyFolder();
    const input = { startUrls: [shop.url('/')], mode: 'catalogue', catalogueName: 'watch', maxConcurrencyPerHost: 1 };
    const first = await crawl(input, { directory });
    expect(new Set(first.accepted.map(({ id }) => id)).size).toBe(3);
    products.reverse();
    const second = await crawl(input, { directory });
    expect([changesIn(directory, second), idsBySku(second)]).toEqual([[], idsBySku(first)]);
  });

  test('keep their ids without canonical links, whichever category or short session leads to them', async () => {
    let way = 'oak?zs=k3';
    const shop = await openShop(({ pathname }) => {
      const products = [0, 1].map((n) => shopProduct(n, `/${way.replace('?', `/shelf-${n}?`)}`));
      const product = products[Number(/shelf-(\d)/.exec(pathname)?.[1])];
      return product ? productPage(product) : pathname === '/' ? listingPage('Shop', products) : undefined;
    });
    const directory = emptyFolder();
    const run = () => crawl({ startUrls: [shop.url('/')], mode: 'catalogue', catalogueName: 'watch' }, { directory });
    const first = await run();
    for (way of ['sale?zs=q7', 'sale?zs=q7']) {
      const later = await run();
      expect([changesIn(directory, later), idsBySku(later)]).toEqual([[], idsBySku(first)]);
    }
  });
});

test('a product that the shop has copied, SKU and all, is two, and one at two unlike addresses is one', async () => {
  const paths = ['/view.php?products_id=1', '/view.php?products_id=2', '/walnut-shelf', '/offer-of-the-week'];
  const products = paths.map((path, n) => shopProduct(n < 2 ? 1 : 2, path));
  const shop = await openShop({
    '/': listingPage('Shop', products),
    ...Object.fromEntries(products.map((product) => [product.path, productPage(product)])),
  });
  const { accepted } = await crawl({ startUrls: [shop.url('/')], mode: 'catalogue' });
  expect(skusOf(accepted)).toEqual(['WS-1001', 'WS-1001', 'WS-1002']);
});

test('a URL that is listed twice is tracked once, and each entry finds its record', async () => {
  let price = '30.00';
  const shop = await openShop({ '/kettle': () => productPage({ ...shopProduct(1), price }) });
  const directory = emptyFolder();
  const startUrls = ['A', 'B'].map((ourSku) => ({ url: shop.url('/kettle'), userData: { ourSku } }));
  const first = await crawl({ startUrls, catalogueName: 'watch' }, { directory });
  expect(changesIn(directory, first)).toEqual(['new WS-1001']);
  const [record] = first.accepted;
  expect([record, ...record.alsoListedAs].map(({ userData }) => userData.ourSku).sort()).toEqual(['A', 'B']);
  expect(first.skipped).toMatchObject([{ duplicateOf: record.id, userData: record.alsoListedAs[0].userData }]);
  price = '28.00';
  expect(changesIn(directory, await crawl({ startUrls, catalogueName: 'watch' }, { directory }))).toEqual([
    'price WS-1001',
  ]);
});

// Version 0.1 wrote these folders, so never write them again.
describe('what version 0.1 stored', () => {
  async function reopen(name: string, site: Handler) {
    const shop = await openShop(site);
    const proxy = await startProxyTo(Number(new URL(shop.origin).port));
    onTestFinished(proxy.close);
    const directory = emptyFolder();
    cpSync(`fixtures/stored-crawls/${name}`, directory, { recursive: true });
    const input = {
      startUrls: ['http://shop.example/'],
      mode: 'catalogue',
      proxyConfiguration: { proxyUrls: [proxy.url] },
    };
    return { shop, directory, input };
  }

  test.each([
    // That version had lost these products, to a parameter that it dropped or to the id of the one before.
    ['shop', ['WS-1003', 'WS-1004', 'WS-1005', 'WS-1006']],
    ['list', ['WS-1004', 'WS-1006']],
  ])('of a %s carries its prices over to the ids that had to change', async (kind, lost) => {
    const day = {
      visit: 2,
      prices: { 'WS-1003': '20.00', 'WS-1007': '21.00', 'WS-1008': '22.00', 'WS-1009': '23.00' },
    };
    const { directory, input: wholeShop } = await reopen(`tracked-${kind}`, awkwardShop(day));
    const startUrls = listedPaths(day).map((path) => `http://shop.example${path}`);
    const input = { ...wholeShop, catalogueName: 'watch', ...(kind === 'list' && { mode: 'products', startUrls }) };
    const run = await crawl(input, { directory });
    const repriced = Object.keys(day.prices).filter((sku) => !lost.includes(sku));
    expect(changesIn(directory, run)).toEqual([
      ...lost.map((sku) => `new ${sku}`),
      ...repriced.map((sku) => `price ${sku}`),
    ]);
    expect(idsBySku(run)).toMatchObject({
      'WS-1000': 'dd806c4249daaa21',
      'WS-1001': '7e025a2b553ed537',
      'WS-1002': '1bc61ed5fdc6662f',
    });
    expect(changesIn(directory, await crawl(input, { directory }))).toEqual([]);
  });

  test('lets a crawl that it began go on, without a page asked for twice', async () => {
    const products = shopProducts(12);
    const { shop, directory, input } = await reopen(
      'interrupted',
      catalogueSite(products, { categories: 3, perPage: 2 }),
    );
    const { accepted } = await crawl(input, { directory, resume: true });
    expect(skusOf(accepted)).toEqual(skusOf(products));
    // A home page, six pages of categories and the products, less the six pages that were done.
    expect(shop.pagePaths()).toHaveLength(1 + 6 + 12 - 6);
  });
});
