import { expect, onTestFinished, test } from 'vitest';
import { ApifyStandIn } from '../helpers/apify/stand-in.js';
import { testShop } from '../helpers/held-shop.js';
import { until } from '../helpers/processes.js';
import { catalogueSite, shopProducts } from '../helpers/shop-pages.js';

test('two runs that store the same shop at once give each change once', async () => {
  const api = await ApifyStandIn.start();
  onTestFinished(() => api.close());
  const products = shopProducts(3);
  const shop = await testShop(catalogueSite(products));
  // The first run to store its state is held up until the other wants to as well.
  const locks = new Set<string>();
  api.fault = async ({ method, path }) => {
    if (method === 'PUT' && path.includes('/records/lock-')) locks.add(path);
    if (method === 'PUT' && path.includes('/records/shop-')) await until(() => locks.size === 2);
    return undefined;
  };

  const startUrls = products.map(({ path }) => ({ url: shop.url(path) }));
  const input = {
    startUrls,
    catalogueName: 'daily',
    browser: 'never',
    maxRequestsPerMinutePerHost: 0,
    extractionThreads: 0,
  };
  const runs = await Promise.all([1, 2].map(() => api.startRun(input).finished()));
  expect(runs.map(({ status }) => status)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  expect(api.datasets.open('daily-changes').items.map(({ change }) => change)).toEqual(['new', 'new', 'new']);
});
