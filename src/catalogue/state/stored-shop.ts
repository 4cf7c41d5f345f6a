import type { Change, ChangeKind, Offer } from '../../model/change.js';
import type { Field, Source } from '../../model/fields.js';
import type { PageRequest, Validators } from '../../model/outcome.js';
import type { Counts } from '../../output/counts.js';
import type { SelectorCoverage } from '../../output/summary.js';

// What is stored of a shop. A change to these types needs a new version of the `shop-state` format.

/** A variant, or a product that has none. Its price and stock are the last that were known. */
export interface KnownOffer extends Offer {
  variantId: string | null;
  /** The id of the dataset row that holds it. */
  rowId: string;
  name: string | null;
  url: string;
  /** Its SKU, GTIN and options, to know it by when its id changes. */
  marks: string[];
  source: Source | null;
}

/** What it takes to answer a 304. */
export interface Recall {
  validators: Validators;
  /** Of the settings and the extractor that made the outcome. */
  fingerprint: string;
  packedOutcome: string;
}

export interface ProductIdentity {
  id: string;
  name: string | null;
  /** The SKUs and GTINs of the product and its variants, each with its kind in front. */
  identifiers: string[];
}

export interface KnownProduct extends PageRequest, ProductIdentity {
  host: string;
  loadedUrl: string;
  /** Empty until the product has been accepted. */
  offers: KnownOffer[];
  recall: Recall | null;
  checkedAt: string;
  /** The run that last looked for it. */
  checkedBy: string;
  /** Runs in a row that looked for it and accepted nothing. */
  unpricedRuns: number;
  /** The run that first found it missing, while that awaits confirmation. */
  missedBy: string | null;
}

/** What comparing a host's products with their last state showed. */
export interface Comparison {
  /** Known products that the run should have met. */
  expected: number;
  stalePrices: number;
  /** Products that had a price before and have one now, and which way it went. */
  moves: { compared: number; up: number; down: number; currency: number };
}

export interface HostRun extends Comparison {
  runId: string;
  at: string;
  products: number;
  quarantined: number;
  structuredCoverage: number | null;
  conflicts: Counts<Field>;
  selectors: Partial<Record<Field, SelectorCoverage>>;
}

export interface ShopHead {
  shop: string;
  /** Rises with every commit. */
  revision: number;
  chunkCount: number;
  /** Set until this revision's changes are all in the dataset: none of them lies before this offset. */
  undeliveredFrom: number | null;
  lastRun: { runId: string; changeCounts: Record<ChangeKind, number>; recentChanges: Change[] } | null;
  /** Oldest run first. */
  history: { host: string; runs: HostRun[] }[];
}

export type ShopLine = { product: KnownProduct } | { change: Change };
