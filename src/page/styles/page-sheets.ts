import { type Element, Text } from 'domhandler';
import type { StyleRule, StyleSheet } from '../../model/shop-profile.js';
import { elementsNamed, type Page } from '../page.js';
import { resolveUrl } from '../urls.js';
import { holdsOnDesktop } from './media-query.js';
import { parseStyleSheet, type SelectorFilter } from './parse-style-sheet.js';

export const STYLE_LIMITS = { bytes: 2_000_000, sheetsPerPage: 8, sheetsPerSite: 40, importDepth: 2 } as const;

/** Linked sheets by their keys. */
export type KnownSheets = Readonly<Record<string, StyleSheet>>;

/** Fonts, icons and widgets, which a theme loads by the dozen and which never style a price. */
const LIBRARY =
  /font|icons?\b|jquery|slick|swiper|owl\.|lightbox|fancybox|magnific|photoswipe|select2|animate|datepicker|cookie|bootstrap(\.min)?\.css/i;
const LIKELY = /product|price|theme|style|main|base|app|custom|shop|store|commerce/i;
const VERSION_PARAMETER = /^(v|ver|vers?ion|rev|t|ts|time(stamp)?|_|h|hash|cb|cache|build|[\d.]+)$/i;
const MAY_STRIKE_OR_HIDE = /line-through|display\s*:\s*none|visibility\s*:\s*hidden/i;

/** One sheet keeps its key when the shop adds a new version to its address. */
export function styleSheetKeyOf(url: URL): string {
  const query = new URLSearchParams([...url.searchParams].filter(([name]) => !VERSION_PARAMETER.test(name)));
  return `${url.host}${url.pathname}${query.size > 0 ? `?${query}` : ''}`;
}

function sheetUrlOf(page: Page, { attribs }: Element): URL | null {
  // A sheet that is loaded late is first linked for print, or as a preload, and then switched on.
  const isDeferred = attribs.onload !== undefined;
  const isSheet = /^\s*stylesheet\s*$/i.test(attribs.rel ?? '') || (isDeferred && attribs.as === 'style');
  const applies = isSheet && attribs.disabled === undefined && (isDeferred || holdsOnDesktop(attribs.media ?? ''));
  return applies ? resolveUrl(attribs.href, page.baseUrl) : null;
}

/** The linked sheets that are worth asking for, likeliest first. */
export function findStyleSheetUrls(page: Page, isOwn: (url: URL) => boolean): string[] {
  const folderAndFileOf = ({ pathname }: URL): string => pathname.split('/').slice(-2).join('/');
  const urls = page.links
    .flatMap((link) => sheetUrlOf(page, link) ?? [])
    .filter((url) => isOwn(url) && !LIBRARY.test(folderAndFileOf(url)))
    .sort((a, b) => Number(LIKELY.test(folderAndFileOf(b))) - Number(LIKELY.test(folderAndFileOf(a))));
  return [...new Set(urls.map(({ href }) => href))].slice(0, STYLE_LIMITS.sheetsPerPage);
}

/** The rules that may apply, of the page's inline sheets and of the known linked ones, in the order of the cascade. */
export function rulesOfPage(page: Page, known: KnownSheets, mayApply: SelectorFilter): StyleRule[] {
  const seen = new Set<string>();
  const rulesAt = (url: URL | null): StyleRule[] => {
    const key = url && styleSheetKeyOf(url);
    if (!key || seen.has(key) || !Object.hasOwn(known, key)) return [];
    seen.add(key);
    return rulesIn(known[key] as StyleSheet);
  };
  const rulesIn = ({ imports, rules }: StyleSheet): StyleRule[] => [
    ...imports.flatMap((address) => rulesAt(URL.parse(address))),
    ...rules.filter(({ selector }) => mayApply(selector)),
  ];
  return elementsNamed(page, 'link', 'style').flatMap((element) => {
    if (element.name === 'link') return rulesAt(sheetUrlOf(page, element));
    const [css] = element.children;
    const applies = (element.parent as Element).name !== 'noscript' && holdsOnDesktop(element.attribs.media ?? '');
    if (!applies || !(css instanceof Text) || css.data.length > STYLE_LIMITS.bytes) return [];
    return MAY_STRIKE_OR_HIDE.test(css.data) ? rulesIn(parseStyleSheet(css.data, page.baseUrl, mayApply)) : [];
  });
}
