import type { ListingProgress, PageYield } from './report.js';

/**
 * A parameter is taken only to sort, resize or filter once this many views with it have shown no product beyond their
 * listing's.
 */
const VIEWS_TO_JUDGE_PARAMETER = 2;
/** Added to a parameter's count once a view with it shows new products, so that the parameter is always tried again. */
const HAS_SHOWN_MORE = -Infinity;

export interface ListingCount {
  url: string;
  found: number;
  stated: number;
  hasUnreadPages: boolean;
  /** Further pages that are linked and not yet read. */
  pagesWaiting: number;
}

/** Counts the products that a site's listings have shown, to compare with the totals that the listings state. */
export class ListingTally {
  /** The handles of the products that any listing has shown. Not stored, so a resumed run may read a page more. */
  readonly shownAnywhere = new Set<string>();
  private readonly shownByListing = new Map<string, Set<string>>();
  private readonly counts = new Map<string, ListingCount>();
  private readonly countsByStart = new Map<string, ListingCount[]>();
  private readonly viewsWithoutNewProducts = new Map<string, number>();

  shownBy(key: string): Set<string> {
    const shown = this.shownByListing.get(key) ?? new Set();
    this.shownByListing.set(key, shown);
    return shown;
  }

  addPage({ key, added, stated = 0, hasUnreadPages = false }: ListingProgress, url: string, inputUrl: string): void {
    const count = this.counts.get(key) ?? { url, found: 0, stated, hasUnreadPages, pagesWaiting: 0 };
    if (!this.counts.has(key)) {
      this.counts.set(key, count);
      this.countsByStart.set(inputUrl, this.countsByStart.get(inputUrl) ?? []);
      this.countsByStart.get(inputUrl)?.push(count);
    }
    count.found += added;
    count.stated ||= stated;
    count.hasUnreadPages ||= hasUnreadPages;
  }

  countWaitingPages(key: string, change: 1 | -1): void {
    const count = this.counts.get(key);
    if (count) count.pagesWaiting += change;
  }

  addView(parameters: string[], gave: PageYield): void {
    const change = gave === 'new-products' ? HAS_SHOWN_MORE : Number(gave === 'same-products');
    for (const name of parameters)
      this.viewsWithoutNewProducts.set(name, (this.viewsWithoutNewProducts.get(name) ?? 0) + change);
  }

  /** Whether a view with these parameters may show a product that the listing has not. */
  isViewWorthTrying(key: string, parameters: string[]): boolean {
    const { found = 0, stated = 0, hasUnreadPages = false } = this.counts.get(key) ?? {};
    if (stated > 0) return found < stated;
    return (
      hasUnreadPages ||
      parameters.every((name) => (this.viewsWithoutNewProducts.get(name) ?? 0) < VIEWS_TO_JUDGE_PARAMETER)
    );
  }

  /** The listings that were read to their last linked page and still seem to have more products than they showed. */
  *shortfalls(inputUrl: string): Generator<ListingCount> {
    for (const count of this.countsByStart.get(inputUrl) ?? []) {
      const isShort = count.stated > 0 ? count.found < count.stated : count.hasUnreadPages;
      if (isShort && count.pagesWaiting <= 0) yield count;
    }
  }
}
