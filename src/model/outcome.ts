import type { Evidence } from './evidence.js';
import type { ProductRecord } from './record.js';

export const OUTCOMES = [
  'accepted',
  'quarantined',
  'duplicate',
  'notAProduct',
  'blocked',
  'gone',
  'disallowed',
  'failed',
] as const;
export type OutcomeName = (typeof OUTCOMES)[number];

/** A page as the crawl asks for it. */
export interface PageRequest {
  /** Before any redirect. */
  url: string;
  /** The start URL that led here. */
  inputUrl: string;
  userData: Record<string, unknown> | null;
}

/** What a response offers for a later conditional request. */
export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

export interface SnapshotRef {
  store: string;
  key: string;
}

export interface QuarantineRow extends ProductRecord {
  formatVersion: 1;
  firstSeenAt: string;
  /** `null` when the page could not be saved. */
  snapshot: SnapshotRef | null;
}

export interface ProductOutcome extends PageRequest {
  outcome: 'accepted' | 'quarantined';
  /** The page's record, with the crawl's keys filled. */
  record: ProductRecord;
  /** What to store. Under `variants: rows`, one page's rows can go to both datasets. */
  rows: ({ status: 'accepted'; record: ProductRecord } | { status: 'quarantined'; record: QuarantineRow })[];
  evidence: Evidence;
  /** Pages of this product's variants, to follow. */
  variantUrls: string[];
  validators: Validators | null;
  /** The server answered 304, so the record is an earlier run's. */
  notModified: boolean;
  /** The factor by which the price moved, when that is why the page is quarantined. */
  priceJump?: number;
}

export interface SkippedOutcome extends PageRequest {
  outcome: Exclude<OutcomeName, ProductOutcome['outcome']>;
  reason: string;
  /** The page as loaded, after redirects; `null` when none was. */
  loadedUrl: string | null;
  loadedWith: 'http' | 'browser' | null;
  /** For a `duplicate`, the id of the record that it repeats. */
  duplicateOf?: string;
  /**
   * The title of a page that was read and is not a product. If many product URLs end at one title, the shop has an
   * outage.
   */
  pageTitle?: string;
}

/** What became of one page. Plain JSON. */
export type PageOutcome = ProductOutcome | SkippedOutcome;

export function isProductOutcome(outcome: PageOutcome): outcome is ProductOutcome {
  return outcome.outcome === 'accepted' || outcome.outcome === 'quarantined';
}

export function hostOf(outcome: PageOutcome): string {
  if (isProductOutcome(outcome)) return outcome.record.host;
  const url = outcome.loadedUrl ?? outcome.url;
  return (URL.canParse(url) && new URL(url).host) || 'invalid-url';
}
