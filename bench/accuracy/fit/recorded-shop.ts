import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Label, parseJson, readText } from '../corpus.js';

interface Truth {
  products: { key: unknown; paths: string[]; price: string | null }[];
  unscored: unknown[];
}

interface Response {
  path: string;
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** A shop's pages come from a few templates, so a sample of each kind teaches all there is. */
const MOST_PAGES = { product: 24, other: 12 } as const;
const ORIGIN = 'http://shop.invalid';

export function isRecordedShop(folder: string): boolean {
  return existsSync(join(folder, 'truth.json'));
}

/** A folder with a shop's responses (`responses.jsonl.gz`) and the products of its database (`truth.json`). */
export function readRecordedShop(folder: string): { id: string; label: Label; read(): string }[] {
  const file = join(folder, 'truth.json');
  const { products, unscored } = parseJson(readText(file), file) as Truth;
  const byPath = new Map(products.flatMap((product) => product.paths.map((path) => [path, product])));
  const responses = gunzipSync(readFileSync(join(folder, 'responses.jsonl.gz')))
    .toString()
    .split('\n')
    .flatMap((line) => (line ? [JSON.parse(line) as Response] : []))
    .filter(({ status, headers }) => status === 200 && headers['content-type']?.includes('html'));
  const ofProducts = new Map(responses.map((response) => [byPath.get(response.path), response]));
  const priced = [...ofProducts].flatMap(([product, { path, body }]) =>
    product?.price && !unscored.includes(product.key)
      ? [pageOf(path, body, { kind: 'product', price: [product.price] })]
      : [],
  );
  const others = responses.flatMap(({ path, body }) =>
    byPath.has(path) ? [] : [pageOf(path, body, { kind: 'other' })],
  );
  return [...evenSample(priced, MOST_PAGES.product), ...evenSample(others, MOST_PAGES.other)];
}

function pageOf(path: string, body: string, label: Omit<Label, 'url'>) {
  return { id: path, label: { ...label, url: ORIGIN + path }, read: () => body };
}

function evenSample<Item>(items: Item[], most: number): Item[] {
  const step = Math.max(1, items.length / most);
  return Array.from({ length: Math.min(most, items.length) }, (_, index) => items[Math.floor(index * step)] as Item);
}
