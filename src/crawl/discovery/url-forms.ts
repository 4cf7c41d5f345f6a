import { routeOf, segmentsOf } from '../../page/urls.js';

const PAGE_PARAMETER =
  /^(p|pg|_?pgn|page|paged|pagenum(ber)?|page_?(no|nr|num|number|index)|current_?page|product-page|pagen_\d+|seite|pagina|strona|sayfa|start|offset|from|limitstart)$/i;
const PAGE_SEGMENT = /\/(page|seite|pagina|strona|sayfa)[/_-]?\d+(\.html?)?\/?$/i;
const PRODUCT_SEGMENT =
  /^(products?|p|pd|dp|items?|itm|goods|produ[ck]te?|produits?|productos?|produtos?|prodott[oi]|produkty|producten|urun|tovar)$/;
const LOCALE_SEGMENT = /^[a-z]{2}([-_][a-z]{2,4})?$/;
/** A last segment that many products share, so that the one before it names the product. */
const GENERIC_SEGMENT = /^(\w{1,2}|(index|default|details?|view)(\.\w+)?)$/;
const DEEPEST_SHAPE = 6;

export function siteOf({ host }: URL): string {
  return host.replace(/^www\./, '');
}

/** The same for the spellings of one address: scheme, `www`, a last slash, the order of parameters and `page=1`. */
export function addressOf(url: URL, ignored?: ReadonlySet<string>): string {
  const query = queryOf(url, (name, value) => !ignored?.has(name) && !(name === 'page' && value === '1'));
  return siteOf(url) + url.pathname.replace(/\/$/, '') + query + routeOf(url);
}

/** The same for all pages of one listing. */
export function listingOf(url: URL, ignored?: ReadonlySet<string>): string {
  const query = queryOf(url, (name, value) => !ignored?.has(name) && !isPageNumber(name, value));
  return siteOf(url) + url.pathname.replace(PAGE_SEGMENT, '').replace(/\/$/, '') + query + routeOf(url);
}

/** Whether nothing but a page number is in the query: no filter and no sort order. */
export function isPlain(url: URL, ignored?: ReadonlySet<string>): boolean {
  return queryOf(url, (name, value) => !ignored?.has(name) && !isPageNumber(name, value)) === '';
}

/** The part that names a product, whichever category it is reached through. */
export function slugOf(url: URL, ignored?: ReadonlySet<string>): string {
  return nameOf(url) + queryOf(url, (name) => !ignored?.has(name));
}

export function nameOf(url: URL): string {
  const segments = segmentsOf(url);
  const last = segments.at(-1) ?? '';
  return (GENERIC_SEGMENT.test(last) ? segments.slice(-2).join('/') : last) + routeOf(url);
}

/** What the addresses of one kind of page have in common: `/products/*` for `/products/red-kettle`. */
export function shapeOf(url: URL): string {
  const segments = [...segmentsOf(url), ...routeOf(url).slice(1).split('/').filter(Boolean)].slice(0, DEEPEST_SHAPE);
  const section = LOCALE_SEGMENT.test(segments[0] ?? '') ? 1 : 0;
  const parts = segments.map((segment, place) => {
    const isLast = place === segments.length - 1;
    if (isLast && url.search && /^[a-z_]+(\.\w+)?$/.test(segment) && place <= section) return segment;
    if (isLast) return GENERIC_SEGMENT.test(segment) && !/\d/.test(segment) ? segment : patternOf(segment);
    return PRODUCT_SEGMENT.test(segment) || (place <= section && /^[\p{L}_]+(-\p{L}+)?$/u.test(segment))
      ? segment
      : '*';
  });
  const names = [...new Set(url.searchParams.keys())].sort().join('&');
  return `/${parts.join('/')}${names && `?${names}`}`;
}

/** Whether a shape says by its words that it holds products. */
export function namesProducts(shape: string): boolean {
  const [path = '', query = ''] = shape.split('?');
  const sections = path.split('/').slice(0, -1);
  return (
    sections.some((segment) => PRODUCT_SEGMENT.test(segment)) || /(^|&)(products?_?id|id_product|pid)(&|$)/i.test(query)
  );
}

export function isProductSegment(segment = ''): boolean {
  return PRODUCT_SEGMENT.test(segment);
}

export function isLocaleSegment(segment: string | undefined): segment is string {
  return LOCALE_SEGMENT.test(segment ?? '');
}

function patternOf(segment: string): string {
  const extension = /\.[a-z]{3,4}$/.exec(segment)?.[0] ?? '';
  return (/\d{4}/.test(segment) ? '#' : '*') + extension;
}

function isPageNumber(name: string, value: string): boolean {
  return /^\d{1,6}$/.test(value) && PAGE_PARAMETER.test(name);
}

function queryOf(url: URL, keep: (name: string, value: string) => boolean): string {
  if (!url.search) return '';
  const pairs = [...url.searchParams].filter(([name, value]) => keep(name, value));
  return pairs.length === 0 ? '' : `?${new URLSearchParams(pairs.sort())}`;
}
