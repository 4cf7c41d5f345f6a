import type { Evidence, Explanation } from '../model/evidence.js';
import type { Extraction, ProductExtraction } from '../model/record.js';
import type { ShopObservation } from '../model/shop-profile.js';
import type { Page } from '../page/page.js';

/** What one page yields. It is plain data, so that it can pass from a worker thread to the crawl. */
export interface PageReading {
  extraction: Extraction;
  /** What to store: the record, a row for each variant under `variants: rows`, or nothing. */
  rows: ProductExtraction[];
  /** `null` when the page is not a product. */
  evidence: Evidence | null;
  /** The page is a shell, or a product that lacks its price without saying that it is unavailable. */
  needsBrowser: boolean;
  /** Pages of this product's variants whose prices this page does not hold. */
  variantUrls: string[];
  /** Product pages that the markup lists, as in an `ItemList`. */
  listedUrls: string[];
}

/** A reading on the thread that made it. `page` and `explain` hold the whole page, so keep neither for long. */
export interface ParsedReading extends PageReading {
  /** `null` when the page was refused unparsed. */
  page: Page | null;
  explain(): Explanation;
  observe(): ShopObservation;
}
