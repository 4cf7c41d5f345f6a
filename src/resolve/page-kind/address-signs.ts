import { isProductNumberParameter, kindOfParameter, mayNameProduct } from '../../identity/parameters.js';
import { hasGenericPath } from '../../identity/same-page.js';
import { isProductSegment, routeOf, segmentsOf, withoutExtension } from '../../identity/url-parts.js';

const LISTING_ROUTE =
  /(^|[^a-z])(categor(y|ies)|manufacturers?|brands?|search|specials?|alist|products_(new|all)|featured)($|[^a-z])/;
/** A whole segment or route, such as `product_reviews_info`, `productreviews` or `product/review.list`. */
const SIDE_PAGE =
  /^((product|customer|kunden|produkt)s?[-_/.]?)?(reviews?|bewertung(en)?|avis|opiniones|recensioni|opinie|avaliacoes|otzyvy|questions|ask[-_]?a[-_]?question|tell[-_]?a[-_]?friend|send[-_]?(to[-_]?a?[-_]?)?friend|e?mail[-_]?a[-_]?friend)([-_/.](info|write|list|new|add|all))?$/;

/**
 * Whether the URL of a shop with a single script, such as `index.php?route=product/category`, names a category, a
 * brand, a search or the special offers, and no product.
 */
export function namesListing(url: URL): boolean {
  if (!hasGenericPath(url)) return false;
  const pairs = [...url.searchParams];
  const routes = routesOf(url);
  if (routes.some((route) => LISTING_ROUTE.test(route))) return !pairs.some(namesProductOutright);
  const isListing = pairs.some(([name, value]) => kindOfParameter(name) === 'listing' && value !== '');
  const mayBeProduct = pairs.some(([name]) => /product|unknown|referral/.test(kindOfParameter(name)));
  return isListing && !mayBeProduct && !routeOf(url);
}

/** Whether the address is that of a product's reviews or questions, which repeat its name, price and buy button. */
export function namesSidePage(url: URL): boolean {
  const segments = segmentsOf(url).map(withoutExtension);
  // `/products/review` is a product of that name.
  const isNamed = segments.some(
    (segment, at) => SIDE_PAGE.test(segment) && !(at === segments.length - 1 && isProductSegment(segments[at - 1])),
  );
  return isNamed || routesOf(url).some((route) => SIDE_PAGE.test(route));
}

function namesProductOutright([name, value]: [string, string]): boolean {
  return isProductNumberParameter(name) && mayNameProduct(name, value);
}

/** What chooses the kind of page: a script's name, and the values of parameters such as `route`. */
function routesOf(url: URL): string[] {
  const script = segmentsOf(url).at(-1) ?? '';
  const values = [...url.searchParams].flatMap(([name, value]) => (kindOfParameter(name) === 'route' ? value : []));
  return [...(/\.(php|aspx?)$/.test(script) ? [withoutExtension(script)] : []), ...values].map((route) =>
    route.toLowerCase(),
  );
}
