import type { ExtractionSettings } from '../config/extraction-settings.js';
import { siteConfigFor } from '../config/site-host.js';
import { readListing } from '../listing/read-listing.js';
import { LimitExceeded } from '../model/limits.js';
import type { Card, ListingExtraction } from '../model/listing.js';
import type { ProductRecord } from '../model/record.js';
import type { ParsedReading } from './page-reading.js';

/** The result is a copy, since a string sliced from a page keeps the whole page in memory. */
export function listingExtractionOf(reading: ParsedReading, { siteConfigs }: ExtractionSettings): ListingExtraction {
  const { page, extraction } = reading;
  const nothing = { products: [], nextPageUrl: null };
  if (!page) return nothing;
  try {
    const { cards, nextPageUrl } = readListing(page, siteConfigFor(siteConfigs, page.url));
    if (extraction.status !== 'not-a-product' && !wasMistakenForProduct(extraction.record, cards, nextPageUrl))
      return nothing;
    return structuredClone({ products: cards.map(({ priceGap: _, ...product }) => product), nextPageUrl });
  } catch (error) {
    if (error instanceof LimitExceeded) return nothing;
    throw error;
  }
}

/** Whether a category page was mistaken for a product: its list has a pager, or its price is just that of a card. */
function wasMistakenForProduct(
  { price, fieldSources }: ProductRecord,
  cards: Card[],
  nextPageUrl: string | null,
): boolean {
  const isCardsPrice = fieldSources.price === 'heuristic' && cards.some((card) => card.price === price);
  return cards.length > 1 && (nextPageUrl !== null || isCardsPrice);
}
