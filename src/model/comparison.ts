import type { Availability } from './fields.js';

export type MatchKind = 'url' | 'gtin' | 'mpn';

/** Why an offer is shown but does not count towards the cheapest price and the rank. */
export type NotRanked =
  'quarantined' | 'variant-unclear' | 'not-new' | 'not-in-stock' | 'no-price' | 'other-currency' | 'other-tax-basis';

/** A rival's offer of one of the user's own products. */
export type ComparedOffer = {
  host: string;
  url: string;
  /** `null` when it is in doubt. */
  price: string | null;
  currency: string | null;
  availability: Availability | null;
  matchedBy: MatchKind;
  notRanked: NotRanked | null;
  name: string | null;
  condition: string | null;
  taxIncluded: boolean | null;
  /** The record's id, as in the changes dataset. */
  id: string;
  variantId: string | null;
  scrapedAt: string | null;
};

/** A row of the comparison dataset. The keys from `cheapestPrice` to `rank` are `null` without a ranked offer. */
export type ComparisonRow = {
  sku: string;
  name: string | null;
  price: string;
  currency: string | null;
  /** The lowest price among the rivals, even when the user's own price is lower. */
  cheapestPrice: string | null;
  cheapestHost: string | null;
  cheapestUrl: string | null;
  /** By how much the user's price is above the cheapest rival's. Negative when it is below. */
  gapPercent: number | null;
  rank: number | null;
  /** Ranked offers first, cheapest first. */
  offers: ComparedOffer[];
  /** The product's `urls` that gave no offer. */
  missedUrls: { url: string; reason: string }[];
};

/** The user's own products by where they stand. The last four add up to `products`. */
export interface ComparisonCounts {
  products: number;
  /** A rival is cheaper. */
  undercut: number;
  /** No rival is cheaper. */
  cheapest: number;
  /** Rivals have the product, but none of their offers can be ranked. */
  unranked: number;
  unmatched: number;
}

export type Standing = Exclude<keyof ComparisonCounts, 'products'>;

export function standingOf({ rank, offers }: ComparisonRow): Standing {
  if (rank === null) return offers.length === 0 ? 'unmatched' : 'unranked';
  return rank === 1 ? 'cheapest' : 'undercut';
}
