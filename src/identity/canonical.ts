import { spellsName } from './names.js';
import { kindOfParameter, mayNameProduct } from './parameters.js';
import { hasGenericPath, isHomePage, withoutKnownTracking, withoutTracking } from './same-page.js';
import { decodeUrlPart, routeOf, segmentsOf, withoutExtension } from './url-parts.js';

/** A slug of more letters than this names a product by itself, and one of no more, such as `/p`, may not. */
const SHORT_SLUG = 8;
const SHORTEST_SLUG = 3;

/**
 * Whether a page's canonical link may stand for its product. Shops also point it at the home page, at a category, or
 * at a script without its query. `namesOfPage` gives the page's heading and titles.
 */
export function isTrustedCanonical(url: URL, canonical: URL, namesOfPage: () => string[]): boolean {
  const spellsProduct = (): boolean => spellsName(segmentsOf(canonical).map(withoutExtension).join(' '), namesOfPage());
  if (isHomePage(canonical)) return isHomePage(url);
  if (segmentsOf(url).join('/') === segmentsOf(canonical).join('/'))
    return !losesProduct(url, canonical) || spellsProduct();
  return sharesProductParameter(url, canonical) || spellsProduct() || sharesName(url, canonical);
}

/** Whether the canonical address, on the same path, lacks the part that told this product from the others. */
function losesProduct(url: URL, canonical: URL): boolean {
  if (routeOf(url) && !routeOf(canonical) && !canonical.search) return true;
  const isGeneric = hasGenericPath(url);
  if (isGeneric && !canonical.search && withoutKnownTracking(url).search) return true;
  const namesProduct = ([name, value]: [string, string]): boolean => {
    const kind = kindOfParameter(name);
    return kind === 'product' || (isGeneric && value !== '' && (kind === 'unknown' || kind === 'referral'));
  };
  const [own, kept] = [[...withoutTracking(url).searchParams], [...withoutTracking(canonical).searchParams]];
  if (!own.some(namesProduct)) return false;
  // A parameter that only the canonical link has, such as a timestamp, does not count as naming the product.
  return !kept.some((pair) => mayNameProduct(...pair) || (namesProduct(pair) && url.searchParams.has(pair[0])));
}

/**
 * Whether both URLs have one product number, as `/makeup?product_id=50` and
 * `/index.php?rt=product/product&product_id=50` do.
 */
function sharesProductParameter(url: URL, canonical: URL): boolean {
  return [...canonical.searchParams].some(
    ([name, value]) => kindOfParameter(name) === 'product' && value !== '' && url.searchParams.get(name) === value,
  );
}

/** Whether the canonical address keeps the page's own slug or a long number from its address. */
function sharesName(url: URL, canonical: URL): boolean {
  const slug = withoutExtension(segmentsOf(url).at(-1) ?? '');
  const named = segmentsOf(canonical).map(withoutExtension);
  if (!hasGenericPath(url) && !routeOf(url)) {
    if (slug.length >= SHORTEST_SLUG && !url.search && named.includes(slug)) return true;
    if (slug.length > SHORT_SLUG && named.at(-1) === slug) return true;
  }
  const ids = `${slug} ${withoutTracking(url).search}`.toLowerCase().match(/[a-z]{0,4}\d{3,}[a-z\d]*/g) ?? [];
  const text = decodeUrlPart(canonical.pathname + canonical.search).toLowerCase();
  const canonicalTokens = new Set(text.split(/[^a-z\d]+/));
  return ids.some((id) => canonicalTokens.has(id));
}

/**
 * Whether a URL that a page's own markup gives refers to that page. It is looser than `isSamePage`, since markup often
 * has another host, no category prefix, and other parameters.
 */
export function refersToPage(reference: URL, page: URL): boolean {
  const [own, other] = [segmentsOf(page), segmentsOf(reference)];
  const shared = Math.min(own.length, other.length);
  const compared = (own.at(-1)?.length ?? 0) > SHORT_SLUG ? 1 : shared;
  const isSamePath =
    shared === 0 ? own.length === other.length : own.slice(-compared).join('/') === other.slice(-compared).join('/');
  return (
    isSamePath &&
    [...page.searchParams].every(
      ([name, value]) => kindOfParameter(name) !== 'product' || (reference.searchParams.get(name) ?? value) === value,
    )
  );
}

/**
 * Learns from one product's linked and canonical URLs how to build any other product's canonical URL without loading
 * its page. From `/collections/oak/products/x?from=oak` and `/products/x` it learns to drop the collection and the
 * query. Gives `null` when the canonical URL holds something of the product that the link does not.
 */
export function learnCanonicalForm(linked: URL, canonical: URL): ((url: URL) => URL) | null {
  const partsOf = ({ pathname }: URL): string[] => pathname.split('/').filter(Boolean);
  const [own, named] = [partsOf(linked), partsOf(canonical)];
  const names = [...canonical.searchParams.keys()];
  let shared = 0;
  while (shared < named.length && own.at(-1 - shared) === named.at(-1 - shared)) shared++;
  if (shared === 0 && !sharesProductParameter(linked, canonical)) return null;
  if (names.some((name) => !linked.searchParams.has(name) && kindOfParameter(name) === 'product')) return null;
  return (url) => {
    const parts = [...named.slice(0, named.length - shared), ...(shared > 0 ? partsOf(url).slice(-shared) : [])];
    const result = new URL(canonical);
    result.pathname = `/${parts.join('/')}${parts.length > 0 && canonical.pathname.endsWith('/') ? '/' : ''}`;
    for (const name of names) {
      const value = url.searchParams.get(name);
      if (value !== null) result.searchParams.set(name, value);
    }
    return result;
  };
}
