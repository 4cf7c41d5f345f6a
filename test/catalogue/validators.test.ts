import { expect, test } from 'vitest';
import { crawl, openShop } from '../crawl/crawling.js';
import { emptyFolder } from '../helpers/folders.js';
import { warePage, wares } from './wares.js';

async function frozenShop(count: number, headers = {}) {
  const stock = wares(count);
  const shop = await openShop(({ pathname }, request) => {
    const ware = stock.find(({ path }) => path === pathname);
    if (ware && request.headers['if-none-match']) return { status: 304 };
    return ware && { headers: { etag: '"v1"', ...headers }, body: warePage(ware) };
  });
  const directory = emptyFolder();
  const run = async () => {
    const startUrls = stock.map(({ path }) => shop.url(path));
    const { summary } = await crawl({ startUrls, catalogueName: 'daily' }, { directory });
    return { reused: summary.hosts[shop.host].notModified, repriced: summary.changes.price, alerts: summary.alerts };
  };
  return { stock, run };
}

test('a page whose ETag never changes is reloaded within five runs, and then its host is no longer trusted', async () => {
  const { stock, run } = await frozenShop(3);
  await run();
  stock[0].price = '80.00';
  const runs = [await run()];
  expect(runs[0]).toMatchObject({ reused: 3, repriced: 0 });
  while (runs.at(-1).repriced === 0 && runs.length < 5) runs.push(await run());
  expect(runs.at(-1)).toMatchObject({ repriced: 1, alerts: [{ kind: 'stale-prices' }] });
  stock[1].price = '81.00';
  expect(await run()).toEqual({ reused: 0, repriced: 1, alerts: [] });
});

test('a page that says no-store is always loaded', async () => {
  const { run } = await frozenShop(1, { 'cache-control': 'private, No-Store' });
  await run();
  expect((await run()).reused).toBe(0);
});
