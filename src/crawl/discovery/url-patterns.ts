import { isLocaleSegment } from '../../identity/locale-prefix.js';
import { isProductNumberParameter, kindOfParameter } from '../../identity/parameters.js';
import { isProductSegment, routeOf, segmentsOf } from '../../identity/url-parts.js';
import { anyOf, CATEGORY_PATH_WORDS } from '../../values/code-words.js';

/** A last segment that many pages share, such as VTEX's `/p`. */
const SHARED_SEGMENT = /^([a-z]{1,2}|(index|default|details?|view)(\.\w+)?)$/;
const SECTION_WORD = /^[\p{L}_]+(-\p{L}+)?$/u;
const SCRIPT_NAME = /^[a-z_]+(\.\w+)?$/;
const LISTING_WORD = new RegExp(anyOf(CATEGORY_PATH_WORDS, 'categ|kategor|catalog|taxon|rubri|/c/'), 'i');
const SEARCH_WORD = /(^|[/?&=_-])(search|suche|recherche|keywords?|tags?|q)($|[/?&._])/i;
const DEEPEST_PATTERN = 6;
const LONGEST_ROUTE = 40;

/**
 * What the addresses of one kind of page have in common: `/products/*` for `/products/red-kettle`, and
 * `/index.php?path&route=product/category` for a shop that has one script.
 */
export function patternOf(url: URL, ignored?: ReadonlySet<string>): string {
  const route = routeOf(url).replace(/^#!?/, '').toLowerCase();
  const segments = [...segmentsOf(url), ...route.split('/').filter(Boolean)].slice(0, DEEPEST_PATTERN);
  const names = url.search ? parameterPatternOf(url, ignored) : '';
  const section = isLocaleSegment(segments[0]) ? 1 : 0;
  const parts = segments.map((segment, place) => {
    if (place < segments.length - 1) {
      return isProductSegment(segment) || (place <= section && SECTION_WORD.test(segment)) ? segment : '*';
    }
    const isScript = names !== '' && place <= section && SCRIPT_NAME.test(segment);
    return isScript || SHARED_SEGMENT.test(segment) ? segment : wildcardOf(segment);
  });
  return `/${parts.join('/')}${names && `?${names}`}`;
}

/** Whether a pattern says by its words that it holds products. */
export function namesProducts(pattern: string): boolean {
  const [path = '', query = ''] = pattern.split('?');
  return path.split('/').slice(0, -1).some(isProductSegment) || query.split('&').some(isProductNumberParameter);
}

/** Whether a pattern says by its words that it holds categories, brands or searches. */
export function namesListings(pattern: string): boolean {
  const names = pattern.split('?')[1]?.split('&') ?? [];
  return (
    !namesProducts(pattern) && (LISTING_WORD.test(pattern) || names.some((name) => kindOfParameter(name) === 'listing'))
  );
}

/** Whether a pattern is that of searches or tags, which show the categories' products again in endless selections. */
export function isSearch(pattern: string): boolean {
  return SEARCH_WORD.test(pattern) && !namesProducts(pattern);
}

function parameterPatternOf(url: URL, ignored: ReadonlySet<string> | undefined): string {
  const names = [...url.searchParams].flatMap(([name, value]) => {
    const kind = kindOfParameter(name);
    if (ignored?.has(name) || kind === 'market' || kind === 'tracking' || value === '') return [];
    return kind === 'route' ? `${name}=${value.slice(0, LONGEST_ROUTE).replace(/\d+/g, '#')}` : name;
  });
  return [...new Set(names)].sort().join('&');
}

/** `#` stands for a name with a long number in it, and `*` for any other. */
function wildcardOf(segment: string): string {
  const extension = /\.[a-z]{3,4}$/.exec(segment)?.[0] ?? '';
  return (/\d{4}/.test(segment) ? '#' : '*') + extension;
}
