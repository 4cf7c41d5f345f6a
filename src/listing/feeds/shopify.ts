import { isLocaleSegment } from '../../identity/locale-prefix.js';
import { decodeUrlPart, segmentsOf } from '../../identity/url-parts.js';
import type { FeedLocation, ProductSummary, SummaryVariant } from '../../model/product-summary.js';
import type { Page } from '../../page/page.js';
import { describeShopCurrency } from '../../sources/embedded-state/shop-currency.js';
import { isObject, listOf, objectsOf, type StateObject, stringOf } from '../../sources/embedded-state/state-value.js';
import { Proposals } from '../../sources/proposals.js';
import {
  FeedFault,
  type FeedPlatform,
  hasFilter,
  type LoadFeedPage,
  parseEntries,
  unlessFaulty,
  unreadSummary,
} from './feed-platform.js';
import { readFeedIdentifier, readFeedImages, readFeedOptions, readFeedPrices, readFeedText } from './feed-values.js';

const PAGE_SIZE = 250;
/** Shopify answers 400 once `page` times `limit` is past 25,000. */
const LAST_PAGE = 100;
/** A list of exactly this many variants may have been cut. */
const MOST_VARIANTS_LISTED = 250;
/** A shop with more product sitemaps than this has only its first and its last compared with the feed. */
const MOST_SITEMAPS_COMPARED = 3;
const SCRIPT_OPENING = 2_000;
const SHOPIFY_SCRIPT = /\bShopify\.(shop|theme|currency|routes|locale)\b|\b(var |window\.)Shopify\s*=/;
const SHOPIFY_ASSET = /cdn\.shopify\.com\/s\/files\/.*\/assets\/|\/cdn\/shop\/t\//;
const ROOT_PATH = /Shopify\.routes\.root\s*=\s*["'](\/[\w-]*\/?)["']/;

/** `/products.json`, which Shopify's own storefronts have and headless ones lack. */
export const shopify: FeedPlatform = { name: 'Shopify', pageSize: PAGE_SIZE, locate, read };

function locate(page: Page): ReturnType<FeedPlatform['locate']> {
  const settings = page.scripts
    .map(({ text }) => text.slice(0, SCRIPT_OPENING))
    .filter((text) => SHOPIFY_SCRIPT.test(text));
  const isShopify =
    settings.length > 0 ||
    page.meta.has('shopify-digital-wallet') ||
    page.links.some(({ attribs }) => SHOPIFY_ASSET.test(attribs.href ?? ''));
  if (!isShopify) return null;
  const [first] = segmentsOf(page.url);
  const statedRoot = settings.map((text) => ROOT_PATH.exec(text)?.[1]?.replace(/\/?$/, '/')).find(Boolean);
  const root = new URL(statedRoot ?? (isLocaleSegment(first) ? `/${first}/` : '/'), page.url);
  // A tag after the handle, or a filter in the query, shows only part of the collection.
  const handle = /^collections\/([^/]+)\/?$/.exec(page.url.pathname.slice(root.pathname.length))?.[1];
  const isFiltered = hasFilter(page.url);
  const currency = describeShopCurrency(new Proposals(page, 'embedded-state', []))[0]?.candidates[0]?.value;
  return {
    root: root.href,
    category: handle && handle !== 'all' && !isFiltered ? handle : null,
    listsWholeShop: handle === 'all' && !isFiltered,
    currency: typeof currency === 'string' ? currency : null,
  };
}

async function* read(location: FeedLocation, load: LoadFeedPage): AsyncGenerator<ProductSummary[]> {
  const { root, category } = location;
  const met = new Set<string>();
  const isWhole = yield* readProductList(category ? `collections/${category}/` : '', location, load, met);
  if (category) {
    if (isWhole) return;
    throw new FeedFault("The collection is past the feed's limit of 25,000 products.");
  }
  if (!isWhole) {
    for (const handle of await readCollections(root, load))
      yield* readProductList(`collections/${encodeURIComponent(handle)}/`, location, load, met);
  }
  // The feed states no total, so only the sitemap can show that it ended early.
  const sitemaps = await findSitemaps(root, load);
  const isSampled = isWhole && sitemaps.length > MOST_SITEMAPS_COMPARED;
  if (!isWhole && sitemaps.length === 0) throw new FeedFault("The shop is past the feed's limit of 25,000 products.");
  if (isSampled && (await findUnlistedHandles([sitemaps[0], sitemaps.at(-1)] as string[], load, met)).length === 0)
    return;
  yield (await findUnlistedHandles(sitemaps, load, met)).map((handle) => unreadSummary(productUrlOf(root, handle)));
}

/**
 * Reads the products of the shop or of one collection, except those in `met`. Returns whether it reached the end of the
 * list.
 */
async function* readProductList(
  path: string,
  location: FeedLocation,
  load: LoadFeedPage,
  met: Set<string>,
): AsyncGenerator<ProductSummary[], boolean> {
  const inList = new Set<string>();
  for (let number = 1; number <= LAST_PAGE; number++) {
    const response = await load(`${location.root}${path}products.json?limit=${PAGE_SIZE}&page=${number}`);
    const entries = parseEntries(response, 'products');
    // A page in the middle can be short, so only an empty one is the end.
    if (entries.length === 0) return true;
    const before = inList.size;
    const summaries: ProductSummary[] = [];
    for (const entry of entries) {
      const handle = stringOf(entry.handle);
      if (!handle) throw new FeedFault('A product in it has no handle.');
      inList.add(handle);
      if (!met.has(handle))
        summaries.push(summariseShopifyProduct(entry, productUrlOf(location.root, handle), location.currency));
      met.add(handle);
    }
    if (inList.size === before) throw new FeedFault(`Its page ${number} repeats an earlier one.`);
    yield summaries;
  }
  return false;
}

async function readCollections(root: string, load: LoadFeedPage): Promise<string[]> {
  const handles = new Set<string>();
  for (let number = 1, before = -1; number <= LAST_PAGE && handles.size > before; number++) {
    before = handles.size;
    const response = await load(`${root}collections.json?limit=${PAGE_SIZE}&page=${number}`);
    for (const { handle } of parseEntries(response, 'collections')) handles.add(stringOf(handle) ?? 'all');
  }
  // The collection `all` is skipped, since it would only repeat the 25,000 products that were read.
  return [...handles].filter((handle) => handle !== 'all');
}

function locationsIn(xml: string): URL[] {
  const texts = [...xml.matchAll(/<loc>\s*([^<\s]{1,2000})\s*<\/loc>/g)].map(([, text = '']) => text);
  return texts.flatMap((text) => URL.parse(text.replaceAll('&amp;', '&')) ?? []);
}

/** The product sitemaps of this language. */
async function findSitemaps(root: string, load: LoadFeedPage): Promise<string[]> {
  const index = await unlessFaulty(() => load(new URL('/sitemap.xml', root).href));
  const start = `${root}sitemap_products_`;
  return locationsIn(index?.text ?? '').flatMap(({ href }) => (href.startsWith(start) ? [href] : []));
}

async function findUnlistedHandles(sitemaps: string[], load: LoadFeedPage, met: Set<string>): Promise<string[]> {
  const unlisted = new Set<string>();
  for (const sitemap of sitemaps) {
    for (const { pathname } of locationsIn((await load(sitemap)).text)) {
      const handle = decodeUrlPart(/\/products\/([^/]+)\/?$/.exec(pathname)?.[1] ?? '');
      if (handle && !met.has(handle)) unlisted.add(handle);
    }
  }
  return [...unlisted];
}

function productUrlOf(root: string, handle: string): string {
  return `${root}products/${encodeURIComponent(handle)}`;
}

function summariseShopifyProduct(entry: StateObject, url: string, currency: string | null): ProductSummary {
  const items = objectsOf(entry.variants);
  const optionNames = listOf(entry.options).map((option) => (isObject(option) ? option.name : option));
  const name = readFeedText(entry.title);
  const shown = items.find(({ available }) => available === true) ?? items[0];
  const variants = items.map(
    (item): SummaryVariant => ({
      id: stringOf(item.id) ?? '',
      name: readFeedText(item.title),
      options: readFeedOptions(optionNames.map((option, index) => [option, item[`option${index + 1}`]])),
      sku: readFeedIdentifier(item.sku),
      ...readFeedPrices(item.price, item.compare_at_price),
      availability: typeof item.available === 'boolean' ? (item.available ? 'InStock' : 'OutOfStock') : null,
      url: `${url}?variant=${encodeURIComponent(stringOf(item.id) ?? '')}`,
      image: readFeedImages([item.featured_image], url)[0] ?? null,
      isDefault: item === shown,
    }),
  );
  const [first] = variants;
  if (!first || variants.length === MOST_VARIANTS_LISTED) return unreadSummary(url);
  const { sku, price, regularPrice, availability } = first;
  return {
    ...unreadSummary(url),
    ...(variants.length === 1 ? { sku, price, regularPrice, availability } : { variants }),
    name,
    currency,
    images: readFeedImages(entry.images, url),
    productId: readFeedIdentifier(entry.id),
    description: readFeedText(entry.body_html, 'description'),
    brand: readFeedText(entry.vendor, 'brand'),
    category: readFeedText(entry.product_type, 'category'),
  };
}
