import { isLocaleSegment } from './locale-prefix.js';
import { isVolatile, kindOfParameter, mayNameProduct } from './parameters.js';
import { siteOf } from './shop.js';
import { isProductSegment, routeOf, segmentsOf, withoutExtension, withoutParameters } from './url-parts.js';

/** A session in the path: Java's `;jsessionid=…`, the same under other names, and ASP.NET's `/(S(…))`. */
const SESSION_IN_PATH = /;(j?sessionid|sid|pgid)=[^/]*|\/\(([A-Z]\([\w-]+\))+\)(?=\/)/gi;
const SCRIPT = /^[a-z_-]+\.(php\d?|aspx?|jsp|cfm|cgi|pl|do|action)$/;
const GENERIC_NAME =
  /^(index|default|view|show|page|shop|store|catalog(ue)?|fiche|article|artikel|(product|item)?[-_]?(details?|info|view|page))$/;
const HOME_FILE = /^(index|default|home)(\.\w+)?$/;
const HOME_ROUTE = /^(index(\/home)?|(common\/)?home|start|main)$/i;
/** A home page's path has at most this many segments, as in `/ch/fr`. */
const MOST_HOME_SEGMENTS = 2;

/** Whether the path leaves it to the query or the fragment to say what the page shows: `/`, `/item.php`, `/store`. */
export function hasGenericPath(url: URL): boolean {
  const last = segmentsOf(url).at(-1);
  if (last === undefined || SCRIPT.test(last) || isLocaleSegment(last)) return true;
  const name = withoutExtension(last);
  // VTEX ends every product's path in `/p`.
  return GENERIC_NAME.test(name) || (name !== 'p' && isProductSegment(name));
}

/** Whether the path is that of one item: `/products/kettle`, or one with a number such as `/kettle-1042.html`. */
export function hasItemPath(url: URL): boolean {
  const segments = segmentsOf(url);
  return !hasGenericPath(url) && (segments.some(isProductSegment) || /\d{3}/.test(segments.at(-1) ?? ''));
}

/** A copy without what certainly only tracks the visitor. It is safe to request in place of the original. */
export function withoutKnownTracking(url: URL): URL {
  const clean = withoutParameters(url, (name) => kindOfParameter(name) === 'tracking');
  if (/[;(]/.test(clean.pathname)) clean.pathname = clean.pathname.replace(SESSION_IN_PATH, '');
  return clean;
}

/** A copy without tracking, well-known sessions, and referral parameters that are not needed to name the page. */
export function withoutTracking(url: URL): URL {
  const clean = withoutKnownTracking(url);
  for (const [name, value] of clean.search ? [...clean.searchParams] : []) {
    if (kindOfParameter(name) === 'referral' && !namesPage(clean, name, value)) clean.searchParams.delete(name);
  }
  return clean;
}

/** In `fiche.php?ref=123` and `item.php?ref=KETTLE` the parameter is the product's reference, not a referrer. */
function namesPage(url: URL, name: string, value: string): boolean {
  const last = segmentsOf(url).at(-1);
  if (last === undefined || isLocaleSegment(last) || !hasGenericPath(url) || isVolatile(value)) return false;
  const isReference = /^(ref|sid)$/i.test(name) && /\d/.test(value);
  const others = [...url.searchParams].filter(([other]) => kindOfParameter(other) !== 'referral');
  if (HOME_FILE.test(last) && others.length === 0) return isReference;
  return isReference || !others.some((pair) => mayNameProduct(...pair));
}

/**
 * A key that is the same for all spellings of one URL. It leaves out the scheme, `www.`, a trailing slash, the order of
 * parameters, `page=1`, tracking, a plain fragment, and whatever else `isIgnored` picks.
 */
export function pageKeyOf(url: URL, isIgnored?: (name: string, value: string) => boolean): string {
  const clean = url.search || /[;(]/.test(url.pathname) ? withoutTracking(url) : url;
  const pairs = [...(clean.search ? clean.searchParams : [])].filter(
    ([name, value]) => !(name === 'page' && value === '1') && !isIgnored?.(name, value),
  );
  const query = pairs.length === 0 ? '' : `?${new URLSearchParams(pairs.sort())}`;
  return siteOf(url) + clean.pathname.replace(/\/$/, '') + query + routeOf(url);
}

/** Whether two addresses lead to one page. A token or timestamp that only one visit has makes no difference. */
export function isSamePage(a: URL, b: URL): boolean {
  const lastingKeyOf = (url: URL): string => {
    const isNamed = !hasGenericPath(url) || [...url.searchParams].some((pair) => mayNameProduct(...pair));
    return pageKeyOf(url, (name, value) => isNamed && isOneVisitOnly(name, value));
  };
  return lastingKeyOf(a) === lastingKeyOf(b);
}

/** Whether the parameter looks like a session token or a timestamp, and has no name that says otherwise. */
export function isOneVisitOnly(name: string, value: string): boolean {
  const kind = kindOfParameter(name);
  return (kind === 'unknown' || kind === 'referral') && isVolatile(value);
}

/** The site's root, also under a language or country prefix, or as `index.php?route=common/home`. */
export function isHomePage(url: URL): boolean {
  const segments = segmentsOf(url);
  if (segments.length > MOST_HOME_SEGMENTS) return false;
  if (!segments.every((segment) => HOME_FILE.test(segment) || isLocaleSegment(segment))) return false;
  if (routeOf(url)) return false;
  return [...(url.search ? withoutTracking(url).searchParams : [])].every(([name, value]) => {
    const kind = kindOfParameter(name);
    if (kind === 'route') return HOME_ROUTE.test(value);
    // In `/?guid=…` a long value may name a product, so only a name that sounds like a session's is overlooked.
    return kind === 'market' || (isOneVisitOnly(name, value) && /s(ess\w*)?_?id|token/i.test(name));
  });
}
