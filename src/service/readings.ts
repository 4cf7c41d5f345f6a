import type { OnDemandCrawl } from '../crawl/on-demand/on-demand-crawl.js';
import type { Skip } from '../crawl/visit/skip.js';
import type { ListingExtraction } from '../model/listing.js';
import type { Extraction, NotAProduct } from '../model/record.js';
import { type ErrorCode, ServiceError } from './service-error.js';

/** The page that a call is about. */
export interface PageSource {
  url: URL;
  /** Absent when the page is to be loaded from `url`. */
  posted?: { body: Buffer; contentType: string | undefined };
  /** Aborts when nobody waits for the answer any more. */
  signal: AbortSignal;
}

/** Turns the pages of calls into answers. */
export class Readings {
  constructor(private readonly crawl: OnDemandCrawl) {}

  async product({ url, posted, signal }: PageSource): Promise<Extraction> {
    if (posted)
      return (await this.crawl.reader.read({ ...posted, url: url.href, isStandalone: true, withLinks: false }, signal))
        .extraction;
    const result = await this.crawl.load(url, { signal, withListing: false });
    if ('skip' in result) return notAProduct(result.skip);
    const { reading, loadedWith } = result.page;
    if (reading.extraction.status === 'not-a-product') return reading.extraction;
    const { status, record } = reading.extraction;
    return { status, record: { ...record, scrapedAt: new Date().toISOString(), loadedWith, inputUrl: url.href } };
  }

  async listing({ url, posted, signal }: PageSource): Promise<ListingExtraction> {
    const nothing = { products: [], nextPageUrl: null };
    if (posted) {
      const task = { ...posted, url: url.href, isStandalone: true, withLinks: false, withListing: true };
      return (await this.crawl.reader.read(task, signal)).listingExtraction ?? nothing;
    }
    const result = await this.crawl.load(url, { signal, withListing: true });
    // An empty list would say that the category is empty, so a page that cannot be seen is an error.
    if ('skip' in result) throw errorOf(result.skip);
    const { extraction, listingExtraction } = result.page.reading;
    if (extraction.status === 'not-a-product' && extraction.pageKind === 'blocked') {
      throw new ServiceError('load-failed', extraction.reason);
    }
    return listingExtraction ?? nothing;
  }
}

/** What the shop says about a page, such as that it is gone, is an answer. Anything else is an error. */
function notAProduct(skip: Skip): NotAProduct {
  if (!skip.pageKind) throw errorOf(skip);
  return { status: 'not-a-product', reason: skip.reason, pageKind: skip.pageKind };
}

function errorOf({ obstacle, outcome, isTemporary, reason }: Skip): ServiceError {
  const code: ErrorCode = obstacle ?? (outcome === 'disallowed' && !isTemporary ? 'disallowed' : 'load-failed');
  return new ServiceError(code, reason);
}
