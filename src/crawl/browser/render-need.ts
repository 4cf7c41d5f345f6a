import type { PageOutline } from '../../extract/outline/page-outline.js';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import { isHomePage, isSamePage } from '../../identity/same-page.js';
import { anyOf, CATEGORY_PATH_WORDS } from '../../values/code-words.js';
import type { ListingPage } from '../discovery/listing-page.js';
import { ExpiringMap } from '../net/expiring-map.js';

/** Why a page goes to the browser, and what it held without one. */
export interface RenderNeed {
  /** An empty page, a product without its price, a listing that scripts draw or extend, or only the setting. */
  cause: 'shell' | 'price' | 'listing' | 'setting';
  links: number;
}

const CATEGORY_PATH = new RegExp(`/${anyOf(CATEGORY_PATH_WORDS, 'categor\\w+|kategori\\w*|catalog\\w*|c')}/`, 'i');

/** `listing` is what discovery makes of a page that is not a product, in catalogue mode. */
export function renderNeedOf(
  { extraction, needsBrowser, outline, listingExtraction }: CrawlReading,
  listing: ListingPage | null,
  { always, isStart }: { always: boolean; isStart: boolean },
): RenderNeed | null {
  const isProduct = extraction.status !== 'not-a-product';
  // A challenge page is never rendered, since running its script would bypass the shop's bot defence.
  if (!outline || (!isProduct && extraction.pageKind === 'blocked')) return null;
  const links = outline.anchorCount;
  if (needsBrowser && !isProduct) return { cause: 'shell', links };
  if (needsBrowser && (always || outline.hasScripts)) return { cause: 'price', links };
  const isMissing = !isProduct && extraction.pageKind === 'not-found';
  const lacksWantedList = listingExtraction?.products.length === 0 && !isProduct && !isMissing;
  if (lacksWantedList && outline.hasScripts) return { cause: 'listing', links };
  if (
    listing &&
    !isMissing &&
    (outline.hasScripts || outline.hasScriptedPager) &&
    isDrawnByScripts(outline, listing, isStart)
  )
    return { cause: 'listing', links };
  return always ? { cause: 'setting', links } : null;
}

export function hasHelped({ cause, links }: RenderNeed, { needsBrowser, extraction, outline }: CrawlReading): boolean {
  const hasMoreLinks = (outline?.anchorCount ?? 0) > links || Boolean(outline?.scriptedPageUrls.length);
  if (cause === 'listing') return hasMoreLinks || extraction.status !== 'not-a-product';
  return !needsBrowser || (cause === 'shell' && (hasMoreLinks || extraction.status !== 'not-a-product'));
}

function isDrawnByScripts(outline: PageOutline, { url: own, products, pages }: ListingPage, isStart: boolean): boolean {
  const hasLinkedPages = pages.some((page) => !isSamePage(page, own));
  if (products.length > 0) return !hasLinkedPages && (outline.loadsMoreByScript || outline.hasScriptedPager);
  if (hasLinkedPages) return outline.hasEmptyGrid;
  const isCategory = (isStart && !isHomePage(own)) || CATEGORY_PATH.test(own.pathname);
  return isCategory || (isStart && outline.links.length === 0) || outline.hasEmptyGrid;
}

/** Renderings in a row that did not help, after which a host's pages of that kind are not rendered. */
const MISSES_TO_STOP = { neverHelped: 5, hasHelped: 20 };
/** Once rendering has stopped for a host, every 25th page is still rendered, in case it helps again. */
const PROBE_EVERY = 25;
const KEPT_MILLIS = 24 * 3600_000;

/** Remembers for each host whether the browser helps. */
export class RenderMemory {
  private readonly records = new ExpiringMap<{ misses: number; hasHelped: boolean; skipped: number }>(KEPT_MILLIS);

  isWorthTrying(host: string, cause: RenderNeed['cause']): boolean {
    const record = this.records.get(`${host} ${cause}`);
    if (!record || record.misses < MISSES_TO_STOP[record.hasHelped ? 'hasHelped' : 'neverHelped']) return true;
    return ++record.skipped % PROBE_EVERY === 0;
  }

  remember(host: string, cause: RenderNeed['cause'], helped: boolean): void {
    const record = this.records.get(`${host} ${cause}`) ?? { misses: 0, hasHelped: false, skipped: 0 };
    const misses = helped ? 0 : record.misses + 1;
    this.records.set(`${host} ${cause}`, { ...record, misses, hasHelped: record.hasHelped || helped });
  }
}
