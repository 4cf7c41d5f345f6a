import { anyOf, PRODUCT_PATH_WORDS } from '../values/code-words.js';

/** `#!…` and `#/…`, and the `#product/7` of routers that use neither. */
const HASH_ROUTE = /^#([!/]|(products?|items?|category)[/=].)/i;
/** PrestaShop writes a choice of options as `#/2-size-m/8-color-white`. */
const OPTION_CHOICES = /^#(\/\d+-[^/-]+-[^/]+)+$/;
const PRODUCT_SEGMENT = new RegExp(
  `^${anyOf(PRODUCT_PATH_WORDS, 'pd|items|produits|productos|produtos?|prodotti|producten|urun|tovar')}$`,
);

export function decodeUrlPart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The path's segments, decoded and in lower case. */
export function segmentsOf(url: URL): string[] {
  return decodeUrlPart(url.pathname).toLowerCase().split('/').filter(Boolean);
}

export function withoutExtension(segment: string): string {
  return segment.replace(/\.(html?|php|aspx?|jsp)$/, '');
}

/** The fragment, if a single-page shop may be using it as a path. The root route, `#/`, is the page itself. */
export function routeOf({ hash, pathname }: URL): string {
  if (!HASH_ROUTE.test(hash) || /^#[!/]+$/.test(hash)) return '';
  return pathname !== '/' && OPTION_CHOICES.test(hash) ? '' : hash;
}

/** A folder under which shops keep their product pages, such as the `products` of `/products/kettle`. */
export function isProductSegment(segment = ''): boolean {
  return PRODUCT_SEGMENT.test(segment);
}

/** A copy without the parameters that `isDropped` picks. The others keep their spelling, which some servers need. */
export function withoutParameters(url: URL, isDropped: (name: string, value: string) => boolean): URL {
  const copy = new URL(url);
  if (!url.search) return copy;
  const pairs = url.search.slice(1).split('&');
  const kept = pairs.filter((pair) => ![...new URLSearchParams(pair)].some(([name, value]) => isDropped(name, value)));
  if (kept.length < pairs.length) copy.search = kept.join('&');
  return copy;
}
