import type { ProductRecord, Variant } from '../model/record.js';
import { comparableText, wordsOf } from '../values/text.js';
import { isLocaleSegment } from './locale-prefix.js';
import { wordOverlap } from './names.js';
import { kindOfParameter, mayNameProduct } from './parameters.js';
import { productKeyOf } from './product-id.js';
import { hasGenericPath, isOneVisitOnly, withoutTracking } from './same-page.js';
import { siteOf } from './shop.js';
import { routeOf, segmentsOf } from './url-parts.js';

/** What is stored of a product in order to recognise it later. */
export interface ProductIdentity {
  id: string;
  name: string | null;
  /** The SKUs and GTINs of the product and its variants, each with its kind in front: `sku:K-1`. */
  identifiers: string[];
}

/**
 * The word overlap above which two names are variants of one product. Another variant changes the SKU, and a word or so
 * of the name.
 */
const VARIANT_NAME_OVERLAP = 0.6;
const MOST_IDENTIFIER_KEYS = 2;
/** A path starts with at most a language and a country, as in `/ch/fr`. */
const MOST_LOCALE_SEGMENTS = 2;
/** A last segment that many products share, so that the one before it names the product. */
const SHARED_SEGMENT = /^(\w{1,2}|(index|default|details?|view)(\.\w+)?)$/;

export function identityOfRecord(record: ProductRecord): ProductIdentity {
  const identifiers = [...ownIdentifiersOf(record), ...record.variants.flatMap(identifiersOf)];
  return { id: record.id, name: record.name, identifiers: [...new Set(identifiers)] };
}

/** The shop's internal id is left out. It stands in for a missing SKU, and must not be compared with a real one. */
export function ownIdentifiersOf({ sku, skuKind, gtin }: ProductRecord): string[] {
  return identifiersOf({ sku: skuKind === 'sku' ? sku : null, gtin });
}

export function identifiersOf({ sku, gtin }: Pick<Variant, 'sku' | 'gtin'>): string[] {
  return [...(gtin ? [`gtin:${gtin}`] : []), ...(sku ? [`sku:${sku}`] : [])];
}

/**
 * Whether a page still shows the product that it showed before. Its id follows its address, which a shop may change
 * for the same product, or hand on to another.
 */
export function isSameProduct(known: ProductIdentity, seen: ProductIdentity): boolean {
  const identifiers = new Set(known.identifiers);
  if (seen.identifiers.some((identifier) => identifiers.has(identifier))) return true;
  const kinds = new Set(known.identifiers.map(identifierKindOf));
  const identifiersDiffer = seen.identifiers.some((identifier) => kinds.has(identifierKindOf(identifier)));

  const [before, now] = [comparableText(known.name ?? ''), comparableText(seen.name ?? '')];
  if (known.id !== seen.id) return !identifiersDiffer && before !== '' && before === now;
  const overlap = wordOverlap(new Set(wordsOf(known.name ?? '')), new Set(wordsOf(seen.name ?? '')));
  return !identifiersDiffer || before.includes(now) || now.includes(before) || overlap > VARIANT_NAME_OVERLAP;
}

function identifierKindOf(identifier: string): string {
  return identifier.slice(0, identifier.indexOf(':'));
}

/**
 * Keys under which to look for a product whose id has changed, strongest first: its address as today's rules read it,
 * its name with each identifier, and its name with its slug. A hit is the same product if `isSameProduct` agrees.
 */
export function matchKeysOf(product: Omit<ProductIdentity, 'id'> & { url: string }): string[] {
  const url = URL.parse(product.url);
  if (!url) return [];
  const { name, identifiers } = product;
  const variant = [...url.searchParams].filter(([parameter]) => kindOfParameter(parameter) === 'variant').sort();
  const named = `${marketKeyOf(url)} ${variant} ${comparableText(name ?? '')}`;
  const numbers = [...url.searchParams].filter(([parameter]) => kindOfParameter(parameter) === 'product').sort();
  return [
    `address ${productKeyOf(url, { name })} ${variant}`,
    ...identifiers.slice(0, MOST_IDENTIFIER_KEYS).map((identifier) => `identifier ${named} ${identifier}`),
    ...(name ? [`slug ${named} ${numbers.length > 0 ? numbers : slugOf(url)}`] : []),
  ];
}

/** The site, language and currency that an address asks for. One product in two markets is two records. */
export function marketKeyOf(url: URL): string {
  const chosen = [...url.searchParams].filter(([name]) => kindOfParameter(name) === 'market').sort();
  return [siteOf(url), ...segmentsOf(url).slice(0, MOST_LOCALE_SEGMENTS).filter(isLocaleSegment), ...chosen].join(' ');
}

/** The end of the path, which names a product whichever category it is reached through. */
export function slugOf(url: URL): string {
  const segments = segmentsOf(url);
  const last = segments.at(-1) ?? '';
  return (SHARED_SEGMENT.test(last) ? segments.slice(-2).join('/') : last) + routeOf(url);
}

/**
 * A product's handle: the part of its URL that seems to name it, whatever the category, sort order and session. That is
 * `product_id=50`, or else the slug. It is a guess, since `/men/scarf` and `/women/scarf` may be two products.
 */
export function productHandleOf(url: URL, isIgnored?: (name: string) => boolean): string {
  if (!url.search) return slugOf(url);
  const pairs = [...withoutTracking(url).searchParams].filter(([name]) => !isIgnored?.(name));
  const numbers = pairs.filter(([name, value]) => kindOfParameter(name) === 'product' && mayNameProduct(name, value));
  const isNamed = !hasGenericPath(url) || pairs.some((pair) => mayNameProduct(...pair));
  const kept = pairs.filter(([name, value]) => {
    const kind = kindOfParameter(name);
    if (kind === 'route') return numbers.length === 0;
    if (kind === 'listing' || kind === 'display' || kind === 'paging') return !isNamed;
    return kind !== 'market' && !(isNamed && isOneVisitOnly(name, value));
  });
  // Short names such as `id` and `p` number articles and categories too, so the slug stays in their handle.
  const isSelfExplanatory = numbers.some(([name]) => name.length > 'pid'.length);
  return `${isSelfExplanatory ? routeOf(url) : slugOf(url)}${kept.length > 0 ? `?${new URLSearchParams(kept.sort())}` : ''}`;
}
