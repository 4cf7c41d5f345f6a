import type { Availability } from '../../model/fields.js';
import type { FeedLocation, ProductSummary, SummaryOffer, SummaryVariant } from '../../model/product-summary.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { resolveUrl } from '../../page/urls.js';
import { dig, objectsOf, type StateObject, stringOf } from '../../sources/embedded-state/state-value.js';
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

const PAGE_SIZE = 100;
/** At 100 products a page, this allows a million products. */
const LAST_PAGE = 10_000;
/** A shop with more pages of variations than this is asked only for those of the products at hand. */
const MOST_VARIATION_PAGES = 10;
/** Bundles, groups and subscriptions have prices that one amount does not describe. */
const PLAIN_TYPES = ['simple', 'external', 'variable'];
const MOST_MINOR_DIGITS = 8;

/** The Store API, which every shop has unless a plugin hides it. */
export const woocommerce: FeedPlatform = { name: 'WooCommerce', pageSize: PAGE_SIZE, locate, read };

function locate(page: Page): ReturnType<FeedPlatform['locate']> {
  const classes = elementsNamed(page, 'body')[0]?.attribs.class ?? '';
  if (!/\bwoocommerce\b/.test(classes) && !page.links.some(({ attribs }) => attribs.href?.includes('/woocommerce/')))
    return null;
  const api = page.links.find(({ attribs }) => attribs.rel === 'https://api.w.org/')?.attribs.href;
  // The classes are like `term-kettles term-17`. The last number is the id, since the slug may be a number too.
  const term = /\btax-product_cat\b/.test(classes) ? classes.match(/(?<=(^|\s)term-)\d+(?=\s|$)/g)?.at(-1) : undefined;
  const isFiltered = hasFilter(page.url, /^(product_cat|post_type)$/);
  return {
    root: (resolveUrl(api, page.baseUrl) ?? new URL('/wp-json/', page.url)).href.replace(/\/?$/, '/'),
    category: term && !isFiltered ? term : null,
    listsWholeShop: /\bpost-type-archive-product\b/.test(classes) && !isFiltered,
    currency: null,
  };
}

/** Without pretty permalinks, the root is `/?rest_route=/`. */
function storeApiUrl(root: string, path: string, query = ''): string {
  return `${root}wc/store/v1/${path}${query && (root.includes('?') ? '&' : '?')}${query}`;
}

async function* read({ root, category }: FeedLocation, load: LoadFeedPage): AsyncGenerator<ProductSummary[]> {
  const variations = new Variations(root, load);
  const pages = category ? readCategory(root, category, load) : readPages(root, '', load);
  for await (const { entries } of pages) {
    await variations.loadFor(entries.filter(({ type }) => type === 'variable'));
    yield entries.map((entry) => summariseWooProduct(entry, root, variations));
  }
}

interface FeedPage {
  entries: StateObject[];
  pageCount: number | null;
}

/** Pages by `X-WP-TotalPages`, since the `Link` header can repeat a page. */
async function* readPages(root: string, filter: string, load: LoadFeedPage): AsyncGenerator<FeedPage> {
  const met = new Set<unknown>();
  for (let number = 1; number <= LAST_PAGE; number++) {
    const response = await load(storeApiUrl(root, 'products', `${filter}per_page=${PAGE_SIZE}&page=${number}`));
    const [total = null, pageCount = null] = ['x-wp-total', 'x-wp-totalpages'].map((name) =>
      /^\d+$/.test(String(response.headers[name])) ? Number(response.headers[name]) : null,
    );
    const listed = parseEntries(response);
    const entries = listed.filter(({ id }) => !met.has(id) && met.add(id));
    if (listed.length > 0 && entries.length === 0) throw new FeedFault(`Its page ${number} repeats an earlier one.`);
    yield { entries, pageCount };
    if (listed.length > 0 && (pageCount === null ? listed.length >= PAGE_SIZE : number < pageCount)) continue;
    if (met.size < (total ?? 0)) throw new FeedFault(`It gave ${met.size} of the ${total} products that it counts.`);
    return;
  }
  throw new FeedFault(`It has more than ${LAST_PAGE.toLocaleString('en')} pages.`);
}

/** The products of a category and of those below it, also where a cache refuses or ignores the `category` parameter. */
async function* readCategory(root: string, id: string, load: LoadFeedPage): AsyncGenerator<FeedPage> {
  const tree = parseEntries(await load(storeApiUrl(root, 'products/categories')));
  const wanted = new Set([id]);
  for (const parentId of wanted)
    for (const child of tree) if (stringOf(child.parent) === parentId) wanted.add(stringOf(child.id) ?? id);
  const isWanted = ({ categories }: StateObject): boolean =>
    objectsOf(categories).some((category) => wanted.has(stringOf(category.id) ?? ''));

  const filtered = readPages(root, `category=${id}&`, load);
  const first = await unlessFaulty(() => filtered.next());
  if (first?.value) yield { ...first.value, entries: first.value.entries.filter(isWanted) };
  for await (const page of first ? filtered : readPages(root, '', load))
    yield { ...page, entries: page.entries.filter(isWanted) };
}

type Variation = SummaryOffer & Pick<SummaryVariant, 'url' | 'image'>;

/**
 * Loads the variations' prices, which the API lists apart from the products. If that fails, their products' pages are
 * loaded instead.
 */
class Variations {
  readonly byId = new Map<string, Variation>();
  private state: 'unread' | 'by-parent' | 'done' = 'unread';

  constructor(
    private readonly root: string,
    private readonly load: LoadFeedPage,
  ) {}

  async loadFor(parents: StateObject[]): Promise<void> {
    if (parents.length === 0) return;
    if (this.state === 'unread') {
      this.state = 'done';
      await this.keep('', ({ pageCount }) => {
        if ((pageCount ?? 0) > MOST_VARIATION_PAGES) this.state = 'by-parent';
        return this.state === 'done';
      });
    }
    if (this.state !== 'by-parent') return;
    this.byId.clear();
    const ids = new Set(parents.map(({ id }) => stringOf(id)));
    await this.keep(`parent=${[...ids].join()}&`, ({ entries }) => {
      // A server that ignores `parent` sends all the variations, so no further request is needed.
      if (entries.some(({ parent }) => !ids.has(stringOf(parent)))) this.state = 'done';
      return true;
    });
  }

  private async keep(filter: string, goesOn: (page: FeedPage) => boolean): Promise<void> {
    await unlessFaulty(async () => {
      for await (const page of readPages(this.root, `type=variation&${filter}`, this.load)) {
        for (const entry of page.entries) {
          const [url, [image = null]] = [pageUrlOf(entry, this.root), readFeedImages(entry.images, this.root)];
          this.byId.set(stringOf(entry.id) ?? '', { ...offerOf(entry), url, image });
        }
        if (!goesOn(page)) return;
      }
    });
  }
}

function pageUrlOf({ permalink }: StateObject, root: string): string | null {
  return resolveUrl(stringOf(permalink)?.replaceAll(/&(#038|amp);/g, '&'), new URL(root))?.href ?? null;
}

function offerOf(entry: StateObject): SummaryOffer {
  // The number of minor digits is the shop's setting, and need not be the currency's.
  const places = dig(entry, 'prices', 'currency_minor_unit');
  const isReadable = Number.isInteger(places) && Number(places) >= 0 && Number(places) <= MOST_MINOR_DIGITS;
  const amounts = isReadable ? [dig(entry, 'prices', 'price'), dig(entry, 'prices', 'regular_price')] : [];
  return {
    sku: readFeedIdentifier(entry.sku),
    ...readFeedPrices(amounts[0], amounts[1], Number(places)),
    availability: stockOf(entry),
  };
}

function stockOf({ is_in_stock: isInStock, is_on_backorder: isOnBackOrder }: StateObject): Availability | null {
  if (typeof isInStock !== 'boolean') return null;
  return !isInStock ? 'OutOfStock' : isOnBackOrder === true ? 'BackOrder' : 'InStock';
}

function summariseWooProduct(entry: StateObject, root: string, variations: Variations): ProductSummary {
  const url = pageUrlOf(entry, root);
  if (!url) throw new FeedFault('A product in it has no address.');
  const type = stringOf(entry.type) ?? 'simple';
  if (!PLAIN_TYPES.includes(type) || entry.is_password_protected === true) return unreadSummary(url);
  const offer = offerOf(entry);
  const listed = objectsOf(entry.variations);
  const variants = listed.flatMap((variation) => variantOf(variation, entry, variations) ?? []);
  const isRange = !!dig(entry, 'prices', 'price_range');
  if (variants.length < listed.length || (isRange && variants.length < 2)) return unreadSummary(url);
  return {
    ...unreadSummary(url),
    ...offer,
    // A variation without a SKU of its own repeats its parent's.
    variants: variants.length > 1 ? variants.map((one) => (one.sku === offer.sku ? { ...one, sku: null } : one)) : [],
    name: readFeedText(entry.name),
    currency: stringOf(dig(entry, 'prices', 'currency_code')),
    images: readFeedImages(entry.images, url),
    productId: readFeedIdentifier(entry.id),
    description: readFeedText(entry.description, 'description') ?? readFeedText(entry.short_description, 'description'),
    brand: readFeedText(dig(entry, 'brands', 0, 'name'), 'brand'),
    category: readFeedText(dig(entry, 'categories', 0, 'name'), 'category'),
    rating: Number(entry.average_rating) || null,
    reviewCount: Number(entry.review_count) || null,
  };
}

/**
 * A variation gives its options as slugs, and their labels are looked up on its product. An option without a value
 * stands for "any".
 */
function variantOf(listed: StateObject, product: StateObject, { byId }: Variations): SummaryVariant | null {
  const id = stringOf(listed.id) ?? '';
  const variation = byId.get(id);
  if (!variation) return null;
  const choices = objectsOf(listed.attributes)
    .filter(({ value }) => stringOf(value))
    .map(({ name, value }) => {
      const terms = objectsOf(objectsOf(product.attributes).find((attribute) => attribute.name === name)?.terms);
      return { name, value, term: terms.find(({ slug }) => slug === value) };
    });
  return {
    ...variation,
    id,
    name: null,
    options: readFeedOptions(choices.map(({ name, value, term }) => [name, term?.name ?? value])),
    isDefault: choices.length > 0 && choices.every(({ term }) => term?.default === true),
  };
}
