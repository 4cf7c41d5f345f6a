import { type ExtractOptions, parseExtractOptions } from '../config/extraction-settings.js';
import { InputError } from '../config/input-error.js';
import type { ListingExtraction } from '../model/listing.js';
import { releasePage } from '../page/release-page.js';
import { listingExtractionOf } from './listing-extraction.js';
import { readPage } from './read-page.js';

/**
 * Reads the main list of a category or search page. Bytes are decoded as a browser would. It throws for bad options,
 * never for a bad page: a product's own page, or one past the limits on size, gives no products.
 */
export function extractListing(page: string | Uint8Array, options: ExtractOptions): ListingExtraction {
  const { url, contentType, ...settings } = parseExtractOptions(options);
  if (typeof page !== 'string' && !ArrayBuffer.isView(page)) {
    throw new InputError("page: Must be the page's HTML, as a string or as bytes.");
  }
  const reading = readPage(page, { url, contentType }, settings);
  const listing = listingExtractionOf(reading, settings);
  if (reading.page) releasePage(reading.page);
  return listing;
}
