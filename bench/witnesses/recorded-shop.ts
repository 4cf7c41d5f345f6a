import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseInput } from '../../src/config/input.js';
import { runCrawl } from '../../src/crawl/run/run-crawl.js';
import { openLocalStorages } from '../../src/crawl/storage/local-storages.js';
import { extractProduct, type ProductRecord } from '../../src/index.js';
import { startShop } from '../../test/helpers/shop.js';
import { stripMarkup } from '../accuracy/strip-markup.js';
import { type TrueProduct as Product, RecordedShop } from '../recorded-shop.js';
import type { Comparison, ShopScores } from './scores.js';
import { withStaleJsonLd } from './stale-markup.js';

type Edit = (html: string, product: Product | undefined) => string;

const STALE_EVERY = 4;

/**
 * Crawls a recorded shop (`responses.jsonl.gz`, `truth.json`) from its home page three times: as it is, then without
 * its markup in the same catalogue, and last with every fourth product's JSON-LD stale and no catalogue.
 */
export async function scoreRecordedShop(folder: string): Promise<ShopScores> {
  const shop = new RecordedShop(folder);
  const { products } = shop;
  let edit: Edit = (html) => html;
  const served = new Map<Product, { url: string; html: string; isEdited: boolean }>();
  const server = await startShop((url) => {
    const response = shop.answer(url);
    if (!response?.headers['content-type']?.includes('html')) return response;
    const product = shop.productAt(url);
    const html = edit(response.body, product);
    if (product && response.status === 200)
      served.set(product, { url: url.href, html, isEdited: html !== response.body });
    return { ...response, body: html };
  });
  const directory = mkdtempSync(join(tmpdir(), 'shelfvote-bench-'));

  const compare = async (pageEdit: Edit, catalogueName?: string): Promise<Comparison> => {
    edit = pageEdit;
    served.clear();
    const home = server.url('/');
    const records = await acceptedRecords({ startUrls: [home], catalogueName }, directory);
    const recordOf = new Map(records.map((record) => [shop.productAt(new URL(record.url)), record]));
    const tried = [...served].filter(([, { isEdited }]) => isEdited);
    const trialsBy = (read: (product: Product, page: { url: string; html: string }) => ProductRecord | undefined) =>
      tried.map(([product, page]) => ({ id: page.url, rightPrices: [product.price], record: read(product, page) }));
    return {
      witnessed: trialsBy((product) => recordOf.get(product)),
      alone: trialsBy((_, { url, html }) => {
        const extraction = extractProduct(html, { url });
        return extraction.status === 'accepted' ? extraction.record : undefined;
      }),
    };
  };
  try {
    await compare((html) => html, 'bench');
    const stripped = await compare(stripMarkup, 'bench');
    const isStale = (product: Product | undefined): boolean =>
      !!product && products.indexOf(product) % STALE_EVERY === 0;
    return { stripped, stale: await compare((html, product) => (isStale(product) ? withStaleJsonLd(html) : html)) };
  } finally {
    await server.close();
    rmSync(directory, { recursive: true, force: true });
  }
}

async function acceptedRecords(given: object, directory: string): Promise<ProductRecord[]> {
  const input = parseInput({ mode: 'catalogue', browser: 'never', maxRequestsPerMinutePerHost: 0, ...given });
  const storages = await openLocalStorages(directory, { resume: false });
  const records: ProductRecord[] = [];
  await runCrawl(input, {
    storages,
    log: () => {},
    onResult: (result) => void (result.status === 'accepted' && records.push(result.record)),
  }).finally(storages.close);
  return records;
}
