// npm run bench:requests -- [RECORDED_SHOP...] [--products N] [--depth D]:
// counts the requests that each depth makes, and checks every price.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { crawlProducts } from '../../src/crawl/index.js';
import type { ProductRecord } from '../../src/index.js';
import { inventedProducts, shopifySite, shownVariantOf } from '../../test/helpers/feed-shops.js';
import { type Handler, startShop } from '../../test/helpers/shop.js';
import { RecordedShop } from '../recorded-shop.js';
import { formatTable } from '../table.js';

interface Trial {
  name: string;
  site: Handler;
  /** The right price of each product, by a key of its own. */
  prices: Map<unknown, string | null>;
  keyOf(record: ProductRecord): unknown;
  depths: ('pages' | 'prices')[];
}

const STORE_API = '/wp-json/wc/store/v1/products';

function recordedTrials(folder: string): Trial[] {
  const shop = new RecordedShop(folder);
  const trial: Trial = {
    name: basename(folder),
    site: (url) => shop.answer(url),
    prices: new Map(shop.products.map(({ key, price }) => [key, price])),
    keyOf: ({ url }) => shop.productAt(new URL(url))?.key,
    depths: ['pages', 'prices'],
  };
  if (!shop.answer(new URL(STORE_API, 'http://localhost'))) return [trial];
  const site: Handler = (url) => (url.pathname.startsWith(STORE_API) ? undefined : shop.answer(url));
  return [trial, { ...trial, name: `${trial.name}, Store API hidden`, site, depths: ['prices'] }];
}

function inventedTrial(count: number): Trial {
  const products = inventedProducts(count);
  return {
    name: 'Invented Shopify shop',
    site: shopifySite(products),
    prices: new Map(products.map((product) => [product.name, shownVariantOf(product).price])),
    keyOf: ({ name }) => name,
    depths: ['prices'],
  };
}

async function measure({ name, site, prices, keyOf }: Trial, depth: 'pages' | 'prices'): Promise<string[]> {
  const shop = await startShop(site);
  const counts = { right: 0, wrong: 0, quarantined: 0, doubled: 0, unloaded: 0 };
  const met = new Set<unknown>();
  const settings = { mode: 'catalogue', browser: 'never', maxRequestsPerMinutePerHost: 0, depth } as const;
  const summary = await crawlProducts(
    { startUrls: [shop.url('/')], ...settings },
    {
      onResult: (result) => {
        const key = result.status === 'not-a-product' ? undefined : keyOf(result.record);
        if (result.status === 'not-a-product' || !prices.has(key)) return;
        if (met.has(key)) counts.doubled++;
        else if (result.status === 'quarantined') counts.quarantined++;
        else counts[result.record.price === prices.get(key) ? 'right' : 'wrong']++;
        if (result.record.readFrom !== 'page') counts.unloaded++;
        met.add(key);
      },
    },
  ).finally(shop.close);
  for (const { reason } of summary.depth ?? []) if (reason) console.error(`${name}: ${reason}`);
  const { right, wrong, quarantined, doubled, unloaded } = counts;
  if (depth === 'prices' && wrong + doubled + prices.size - met.size > 0) process.exitCode = 1;
  const figures = [prices.size, shop.log.length, unloaded, right, wrong, quarantined, prices.size - met.size, doubled];
  return [name, depth, ...figures.map((figure) => figure.toLocaleString('en'))];
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { products: { type: 'string', default: '20000' }, depth: { type: 'string' } },
});
const trials = [
  ...positionals.flatMap(recordedTrials),
  ...(Number(values.products) > 0 ? [inventedTrial(Number(values.products))] : []),
];
const rows = [
  ['Shop', 'Depth', 'Products', 'Requests', 'From feed or card', 'Right', 'Wrong', 'Quarantined', 'Missed', 'Doubled'],
];
for (const trial of trials)
  for (const depth of trial.depths) if (depth === (values.depth ?? depth)) rows.push(await measure(trial, depth));
console.log(formatTable(rows));
