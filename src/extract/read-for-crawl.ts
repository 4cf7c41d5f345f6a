import type { ExtractionSettings } from '../config/extraction-settings.js';
import type { SiteConfig } from '../config/site-config.js';
import { siteConfigFor } from '../config/site-host.js';
import { locateFeed } from '../listing/feeds/index.js';
import { readListing } from '../listing/read-listing.js';
import type { Listing, ListingExtraction } from '../model/listing.js';
import type { FeedLocation } from '../model/product-summary.js';
import type { ShopObservation } from '../model/shop-profile.js';
import { releasePage } from '../page/release-page.js';
import { listingExtractionOf } from './listing-extraction.js';
import { outlineOf, type PageOutline } from './outline/page-outline.js';
import type { PageReading } from './page-reading.js';
import { selectorsShowing } from './price-selectors.js';
import { NO_OBSERVATION } from './profile/observe-page.js';
import { type PageOrigin, readingOfFailure, readPage } from './read-page.js';

/** A page to read. Like its reading, it is plain data. */
export interface ReadingTask extends PageOrigin {
  body: string | Uint8Array;
  /** Discovery needs the page's links. A crawl of listed products saves the work. */
  withLinks: boolean;
  /** Asks for what `extractListing` gives. */
  withListing?: boolean;
  /**
   * Set for a posted or replayed page. Its links are not followed and nothing is learned from it, so it needs no
   * outline or observation.
   */
  isStandalone?: boolean;
  /** A config to try on this page, in place of those of the settings. */
  trialConfig?: SiteConfig;
  /** Asks for the selectors that find this amount. */
  withSelectorsOf?: string;
}

export interface CrawlReading extends PageReading {
  /** `null` when the page was refused unparsed. */
  outline: PageOutline | null;
  /** Read only `withLinks`, and only for a page that is not a product. */
  listing: Listing | null;
  observation: ShopObservation;
  /** Where the shop's platform has a feed. Read together with `listing`. */
  feed: FeedLocation | null;
  listingExtraction?: ListingExtraction;
  selectors?: string[];
}

/** Reads a page on a worker thread or on the main one. */
export type ReadOnThread = (task: ReadingTask) => Promise<CrawlReading>;

/** Reads a page and all that a crawl wants to know of it, so that the parsed page can be dropped. It never throws. */
export function readForCrawl(
  { body, withLinks, withListing, isStandalone, trialConfig, withSelectorsOf, ...origin }: ReadingTask,
  runSettings: ExtractionSettings,
): CrawlReading {
  const settings = trialConfig ? { ...runSettings, siteConfigs: [trialConfig] } : runSettings;
  const parsed = readPage(body, origin, settings);
  const { page, explain: _, observe, ...reading } = parsed;
  try {
    const isListed = page && withLinks && reading.extraction.status === 'not-a-product';
    const listing = isListed ? structuredClone(readListing(page, siteConfigFor(settings.siteConfigs, page.url))) : null;
    const feed = isListed ? structuredClone(locateFeed(page)) : null;
    return {
      ...reading,
      observation: isStandalone ? NO_OBSERVATION : structuredClone(observe()),
      outline: page && !isStandalone ? outlineOf(page, reading, withLinks) : null,
      listing,
      feed,
      ...(withListing && { listingExtraction: listingExtractionOf(parsed, settings) }),
      ...(withSelectorsOf && page && { selectors: selectorsShowing(withSelectorsOf, page) }),
    };
  } catch (error) {
    return failedCrawlReading(error);
  } finally {
    if (page) releasePage(page);
  }
}

export function failedCrawlReading(error: unknown): CrawlReading {
  const { page: _page, explain: _explain, observe, ...reading } = readingOfFailure(error);
  return { ...reading, observation: observe(), outline: null, listing: null, feed: null };
}
