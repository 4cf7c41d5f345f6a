import { type ExtractOptions, parseExtractOptions } from '../config/extraction-settings.js';
import { InputError } from '../config/input-error.js';
import { siteConfigFor } from '../config/site-config.js';
import { readListing } from '../listing/read-listing.js';
import { PAGE_LIMITS } from '../model/limits.js';
import type { Listing, ListingExtraction } from '../model/listing.js';
import { decodePage } from '../page/decode.js';
import { parsePage } from '../page/parse-page.js';
import { checkDataSize } from '../sources/data-size.js';

/**
 * Reads the main list of a category or search page. Bytes are decoded as a browser would. Bad options throw.
 * No page does: one without a list, or past the limits on size, gives no products.
 */
export function extractListing(page: string | Uint8Array, options: ExtractOptions): ListingExtraction {
  const { url, contentType, siteConfigs } = parseExtractOptions(options);
  if (typeof page !== 'string' && !ArrayBuffer.isView(page)) {
    throw new InputError("page: Must be the page's HTML, as a string or as bytes.");
  }
  if (page.length > PAGE_LIMITS.bytes) return publicListing(null);
  try {
    const address = new URL(url);
    const site = siteConfigFor(siteConfigs, address);
    const parsed = parsePage(typeof page === 'string' ? page : decodePage(page, contentType), address, site?.locale);
    checkDataSize(parsed);
    return publicListing(readListing(parsed, site));
  } catch {
    return publicListing(null);
  }
}

/** A copy, since a string sliced from a page keeps the whole page in memory. */
export function publicListing(listing: Listing | null): ListingExtraction {
  const products = listing?.cards.map(({ priceGap: _, ...product }) => product) ?? [];
  return JSON.parse(JSON.stringify({ products, nextPageUrl: listing?.nextPageUrl ?? null }));
}
