import { MEGABYTE } from '../../model/limits.js';

/** The stated limits on a crawl. docs/guarantees.md lists them, with those on one page. */
export const CRAWL_LIMITS = {
  redirects: 10,
  /** RFC 9309 asks for at least 500 KiB. The rest of the file is ignored. */
  robotsBytes: 512 * 1024,
  /** The sitemap protocol allows 50 MB. */
  sitemapBytes: 64 * MEGABYTE,
  /** The protocol allows 50,000. */
  sitemapUrls: 250_000,
  sitemapsPerShop: 2_000,
  urlListBytes: 64 * MEGABYTE,
  crawlDelaySecs: 300,
  retryAfterSecs: 60,
  /** Apify refuses a dataset item above 9 MiB. */
  rowBytes: 9_000_000,
  /** What one rendered page may download, in all. */
  browserBytes: 64 * MEGABYTE,
  browserRequests: 1_000,
  /** Scrolling and "load more" on one listing. */
  listingRounds: 100,
  listingSecs: 120,
} as const;
