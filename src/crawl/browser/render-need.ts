import type { Element } from 'domhandler';
import type { PageReading } from '../../extract/page-reading.js';
import { namesOf } from '../../page/layout/names.js';
import type { Page } from '../../page/page.js';
import { textOf } from '../../page/text.js';
import { endOf, orderOf } from '../../page/tree.js';
import { isHomePage, withoutTracking } from '../../page/urls.js';
import { hasWording } from '../../values/wording.js';
import type { Listing } from '../discovery/follow-links.js';
import { addressOf } from '../discovery/url-forms.js';

/** Why a page goes to the browser, and what it held without one. */
export interface RenderNeed {
  /** An empty page, a product without its price, a listing that scripts draw or extend, or only the setting. */
  cause: 'shell' | 'price' | 'listing' | 'setting';
  links: number;
}

const GRID_NAME = /\b(products?|catalog(ue)?|collection|listing|list|grid|results|hits|items|plp|app|root)\b/;
const CATEGORY_PATH = /\/(collections?|categor\w+|kategori\w*|catalog\w*|c)\//i;
const ENDLESS_NAME = /\b(infinite|endless|load-?more|show-?more|sentinel)/;
const ENDLESS_SCRIPT = /IntersectionObserver|onscroll|['"]scroll['"]/;
const LARGEST_SCRIPT_SEARCHED = 20_000;
const LARGEST_PLACEHOLDER = 40;

/** `listing` is what discovery makes of a page that is not a product, in catalogue mode. */
export function renderNeedOf(
  { extraction, needsBrowser, page }: PageReading,
  listing: Listing | null,
  { always, isStart }: { always: boolean; isStart: boolean },
): RenderNeed | null {
  const isProduct = extraction.status !== 'not-a-product';
  // A challenge is never run, since running it is how it is passed.
  if (!page || (!isProduct && extraction.pageKind === 'blocked')) return null;
  const links = page.anchors.length;
  if (needsBrowser && !isProduct) return { cause: 'shell', links };
  if (needsBrowser && (always || hasScripts(page))) return { cause: 'price', links };
  const isMissing = !isProduct && extraction.pageKind === 'not-found';
  if (listing && !isMissing && hasScripts(page) && isDrawnByScripts(page, listing, isStart))
    return { cause: 'listing', links };
  return always ? { cause: 'setting', links } : null;
}

export function hasHelped({ cause, links }: RenderNeed, { needsBrowser, extraction, page }: PageReading): boolean {
  const hasMoreLinks = (page?.anchors.length ?? 0) > links;
  if (cause === 'listing') return hasMoreLinks || extraction.status !== 'not-a-product';
  return !needsBrowser || (cause === 'shell' && (hasMoreLinks || extraction.status !== 'not-a-product'));
}

function hasScripts({ externalScriptCount, scripts }: Page): boolean {
  return externalScriptCount > 0 || scripts.some(({ type }) => !type.includes('json'));
}

function isDrawnByScripts(page: Page, { links, products, pages }: Listing, isStart: boolean): boolean {
  if (pages.some(({ url }) => addressOf(url) !== addressOf(withoutTracking(page.url))))
    return products.length === 0 && page.elements.some(isEmptyGrid);
  if (products.some(({ zone }) => zone === 'content')) return page.elements.some(offersMore) || scrollsForMore(page);
  const isCategory = (isStart && !isHomePage(page.url)) || CATEGORY_PATH.test(page.url.pathname);
  return isCategory || (isStart && links.length === 0) || page.elements.some(isEmptyGrid);
}

function isEmptyGrid(element: Element): boolean {
  if (!/^(div|ul|ol|section|main)$/.test(element.name) || endOf(element) - orderOf(element) > LARGEST_PLACEHOLDER)
    return false;
  return GRID_NAME.test(namesOf(element)) && textOf(element, { limit: 100 }).length <= 20;
}

function offersMore(element: Element): boolean {
  if (ENDLESS_NAME.test(namesOf(element))) return true;
  const isControl = element.name === 'button' || element.name === 'a' || element.attribs.role === 'button';
  return (
    isControl &&
    !/^(\/|https?:)/.test(element.attribs.href ?? '') &&
    hasWording(textOf(element, { limit: 60 }), 'loadMore')
  );
}

function scrollsForMore({ scripts }: Page): boolean {
  return scripts.some(({ text }) => text.length < LARGEST_SCRIPT_SEARCHED && ENDLESS_SCRIPT.test(text));
}

/** Renderings in a row that did not help, after which a host's pages of that kind are not rendered. */
const MISSES_TO_STOP = { neverHelped: 5, hasHelped: 20 };
const PROBE_EVERY = 25;

/** Remembers for each host whether the browser helps. */
export class RenderMemory {
  private readonly records = new Map<string, { misses: number; hasHelped: boolean; passedOver: number }>();

  isWorthTrying(host: string, cause: RenderNeed['cause']): boolean {
    const record = this.records.get(`${host} ${cause}`);
    if (!record || record.misses < MISSES_TO_STOP[record.hasHelped ? 'hasHelped' : 'neverHelped']) return true;
    return ++record.passedOver % PROBE_EVERY === 0;
  }

  remember(host: string, cause: RenderNeed['cause'], helped: boolean): void {
    const record = this.records.get(`${host} ${cause}`) ?? { misses: 0, hasHelped: false, passedOver: 0 };
    const misses = helped ? 0 : record.misses + 1;
    this.records.set(`${host} ${cause}`, { ...record, misses, hasHelped: record.hasHelped || helped });
  }
}
