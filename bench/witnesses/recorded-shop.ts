import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseInput } from '../../src/config/input.js';
import { runCrawl } from '../../src/crawl/run/run-crawl.js';
import { openLocalStorages } from '../../src/crawl/storage/local-storages.js';
import { extractProduct, type ProductRecord } from '../../src/index.js';
import { stripMarkup } from '../accuracy/strip-markup.js';
import type { Comparison, ShopScores } from './scores.js';
import { withStaleJsonLd } from './stale-markup.js';

interface Product {
  key: unknown;
  paths: string[];
  price: string | null;
}

interface Recorded {
  path: string;
  status: number;
  headers: Record<string, string>;
  body: string;
}

type Edit = (html: string, product: Product | undefined) => string;

const RECORDED_HOST = 'shop.invalid';
const STALE_EVERY = 4;

/** Neither the order of parameters nor their encoding tells two addresses apart. */
function keyOf(address: string): string {
  const { pathname, searchParams } = new URL(address, `http://${RECORDED_HOST}`);
  return `${unescape(pathname)} ${[...searchParams].map(String).sort()}`;
}

/**
 * Crawls a recorded shop (`responses.jsonl.gz`, `truth.json`) from its home page three times: as it is, then without
 * its markup in the same catalogue, and last with every fourth product's JSON-LD stale and no catalogue.
 */
export async function scoreRecordedShop(folder: string): Promise<ShopScores> {
  const truth: { products: Product[]; unscored: unknown[] } = JSON.parse(
    readFileSync(join(folder, 'truth.json'), 'utf8'),
  );
  const products = truth.products.filter(({ key, price }) => price && !truth.unscored.includes(key));
  const productAt = new Map(products.flatMap((product) => product.paths.map((path) => [keyOf(path), product])));
  const lines = gunzipSync(readFileSync(join(folder, 'responses.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  const responses = new Map(lines.map((line): Recorded => JSON.parse(line)).map((one) => [keyOf(one.path), one]));

  let edit: Edit = (html) => html;
  const served = new Map<Product, { url: string; html: string; isEdited: boolean }>();
  const server = createServer(({ url = '/', headers: { host = '' } }, response) => {
    const key = keyOf(url.replaceAll(host, RECORDED_HOST).replaceAll(encodeURIComponent(host), RECORDED_HOST));
    const { status = 404, headers = {}, body = '' } = responses.get(key) ?? {};
    const localised = (text: string): string => text.replaceAll(RECORDED_HOST, host);
    const product = productAt.get(key);
    const html = headers['content-type']?.includes('html') ? edit(body, product) : body;
    if (product && status === 200)
      served.set(product, { url: `http://${host}${url}`, html: localised(html), isEdited: html !== body });
    response.writeHead(status, JSON.parse(localised(JSON.stringify(headers)))).end(localised(html));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const directory = mkdtempSync(join(tmpdir(), 'shelfvote-bench-'));

  const compare = async (pageEdit: Edit, catalogueName?: string): Promise<Comparison> => {
    edit = pageEdit;
    served.clear();
    const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const records = await acceptedRecords({ startUrls: [home], catalogueName }, directory);
    const recordOf = new Map(records.map((record) => [productAt.get(keyOf(record.url)), record]));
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
    server.close().closeAllConnections();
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
