// npm run bench:discovery -- RECORDED_SHOP...: crawls each from its home page and its categories, and counts what was found.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { crawlProducts } from '../src/crawl/index.js';
import { startShop } from '../test/helpers/shop.js';
import { RecordedShop, type TrueProduct } from './recorded-shop.js';
import { formatTable } from './table.js';

interface Start {
  path: string;
  /** Of the products that it should lead to. */
  keys: unknown[];
}

interface Truth {
  products: TrueProduct[];
  categories: Start[];
}

const REQUEST_LIMIT = { perProduct: 1.3, perShop: 60 };

async function measure(shop: RecordedShop, truth: Truth, { path, keys }: Start): Promise<number[]> {
  // Documents and unpriced items are the shop's own too, though no crawl has to find them.
  const keyByPath = new Map(truth.products.flatMap(({ key, paths }) => paths.map((own) => [own, key])));
  const server = await startShop((url) => shop.answer(url));
  const found: unknown[] = [];
  const summary = await crawlProducts(
    { startUrls: [server.url(path)], mode: 'catalogue', browser: 'never', maxRequestsPerMinutePerHost: 0 },
    {
      onResult: (result) => {
        if (result.status === 'not-a-product') return;
        const url = new URL(result.record.url);
        found.push(shop.productAt(url)?.key ?? keyByPath.get(url.pathname + url.search));
      },
    },
  ).finally(server.close);
  for (const { reason } of summary.discoveryIncomplete) console.error(reason);
  const real = found.filter((key) => key !== undefined);
  const faults = [
    shop.products.filter(({ key }) => keys.includes(key) && !real.includes(key)).length,
    found.length - real.length,
    real.length - new Set(real).size,
    real.filter((key) => !keys.includes(key)).length,
  ];
  const isCostly = path === '/' && server.log.length > REQUEST_LIMIT.perProduct * keys.length + REQUEST_LIMIT.perShop;
  if (isCostly || faults.some(Boolean)) process.exitCode = 1;
  return [keys.length, server.log.length, ...faults];
}

const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error('Name one or more folders, each with responses.jsonl.gz and truth.json.');
const rows = [['Shop', 'Start', 'Products', 'Requests', 'Missed', 'Invented', 'Doubled', 'Outside']];
for (const folder of folders) {
  const shop = new RecordedShop(folder);
  const truth: Truth = JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8'));
  for (const start of [{ path: '/', keys: truth.products.map(({ key }) => key) }, ...truth.categories]) {
    rows.push([basename(folder), start.path, ...(await measure(shop, truth, start)).map(String)]);
  }
}
console.log(formatTable(rows));
