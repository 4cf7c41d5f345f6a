import type { ProductIdentity } from '../../identity/same-product.js';
import type { Change, ChangeKind, Offer } from '../../model/change.js';
import type { Field, Source } from '../../model/fields.js';
import type { PageRequest, Validators } from '../../model/outcome.js';
import type { Counts } from '../../output/counts.js';
import type { SelectorCoverage } from '../../output/summary.js';
import type { Streak } from './streak.js';

// What is stored of a shop. A change to these types needs a new version of the `shop-state` format.

/** A variant, or a product that has none. Its price and stock are the last that were known. */
export interface KnownOffer extends Offer {
  variantId: string | null;
  /** The id of the dataset row that holds it. */
  rowId: string;
  name: string | null;
  url: string;
  /** Its SKU, GTIN and options, which identify it when its id changes. */
  marks: string[];
  source: Source | null;
  /** Absent when it was read from the product's page. */
  readFrom?: 'feed' | 'card';
}

export interface RemovedOffer extends KnownOffer {
  removedAt: string;
}

/** What is stored so that a 304 can give the product's last record again. */
export interface Recall {
  validators: Validators;
  /** A digest of the settings and the extractor version that made the outcome. */
  fingerprint: string;
  packedOutcome: string;
  /** The 304s in a row since the page was last loaded. Format 1 did not count them. */
  reuses?: number;
}

export interface KnownProduct extends PageRequest, ProductIdentity {
  host: string;
  loadedUrl: string;
  /** Empty until the product has been accepted. */
  offers: KnownOffer[];
  /** Variants that left its page. */
  removedOffers?: RemovedOffer[];
  recall: Recall | null;
  checkedAt: string;
  /** The run that last looked for it. */
  checkedBy: string;
  /** Runs in a row that looked for it and accepted nothing. */
  unpricedRuns: number;
  /** The first run that found it absent from a host that seemed healthy. */
  missedBy: string | null;
  /** For how long its URL has ended at the same page instead of the product. */
  absence?: Streak & { ending: string };
}

/** Remembered so that its return can be compared with its last offers. */
export interface RemovedProduct extends KnownProduct {
  removedAt: string;
}

export function hasBeenAccepted({ offers }: KnownProduct): boolean {
  return offers.length > 0;
}

/** What comparing a host's products with their last state showed. */
export interface Comparison {
  /** Known products that the run should have met. */
  expected: number;
  stalePrices: number;
  /** Products that had a price before and have one now, and which way it went. */
  moves: { compared: number; up: number; down: number; currency: number };
  /** Why changes were held back, for an alert. */
  trouble?: string | null;
  /** The host was trusted, and a page changed while its `ETag` or `Last-Modified` did not. */
  staleValidators?: boolean;
}

export interface HostRun extends Comparison {
  runId: string;
  at: string;
  products: number;
  quarantined: number;
  structuredCoverage: number | null;
  conflicts: Counts<Field>;
  selectors: Partial<Record<Field, SelectorCoverage>>;
  /** A digest of the host's site config, where that changes which sources are used. */
  config?: string;
}

export interface ShopHead {
  shop: string;
  /** Rises with every commit. */
  revision: number;
  chunkCount: number;
  committedAt: string;
  /** Products last checked up to this time were stored in format 1. `null` when there are none. */
  format1Until: string | null;
  /** Markets and home pages whose products are not tracked yet. */
  newAreas: Record<string, Streak>;
  /** By host: when a page last changed while its validators did not. */
  distrustedValidators: Record<string, string>;
  /** Set until this revision's changes are all in the dataset: none of them lies before this offset. */
  undeliveredFrom: number | null;
  lastRun: { runId: string; changeCounts: Record<ChangeKind, number> } | null;
  /** Oldest run first. */
  history: { host: string; runs: HostRun[] }[];
}

export type ShopLine = { product: KnownProduct } | { removed: RemovedProduct } | { change: Change };
