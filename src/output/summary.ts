import type { ChangeKind } from '../model/change.js';
import type { ComparisonCounts } from '../model/comparison.js';
import type { Field, Source } from '../model/fields.js';
import type { OutcomeName } from '../model/outcome.js';
import type { Witness } from '../model/shop-profile.js';
import type { HostReview } from './review/review.js';

export type AlertKind = 'conflict-rate' | 'coverage' | 'product-count' | 'selector' | 'price-shift' | 'stale-prices';

export interface Alert {
  host: string;
  kind: AlertKind;
  message: string;
}

export interface SelectorCoverage {
  primary: number;
  fallback: number;
  unmatched: number;
}

/** Rates and shares run from 0 to 1, over the host's product pages (accepted and quarantined). */
export interface HostMetrics {
  outcomes: Record<OutcomeName, number>;
  products: number;
  /** Pages answered with a 304. */
  notModified: number;
  /** Records whose sources disagreed on the field, with or without quarantine. */
  conflicts: Partial<Record<Field, number>>;
  conflictRate: Partial<Record<Field, number>>;
  /** The mean; `null` without products. */
  structuredCoverage: number | null;
  fillRate: Partial<Record<Field, number>>;
  /** Counts of pages, for each field that has a configured selector. */
  selectorCoverage: Partial<Record<Field, SelectorCoverage>>;
  /** The share of the loaded pages that needed a browser. */
  browserShare: number;
  /** Per source, the records in which it alone supplied the field. */
  soleSource: Partial<Record<Source, Partial<Record<Field, number>>>>;
  /** Per witness, the accepted records that it settled. */
  settledBy?: Partial<Record<Witness, number>>;
}

export type StopReason = 'finished' | 'maxProducts' | 'maxPages' | 'costLimit' | 'aborted' | 'failed';

/** How one start URL was read under `depth: "prices"`. */
export interface DepthReport {
  host: string;
  inputUrl: string;
  readFrom: 'feed' | 'card' | 'page';
  /** Product pages that were compared with the feed or the cards. */
  samples: number;
  /** Why not from a feed, or not from cards. `null` when the cheapest way that the shop offers worked. */
  reason: string | null;
}

/** What only the crawl knows. The lists of several shards are joined. */
export interface CrawlFacts {
  runId: string;
  startedAt: string;
  finishedAt: string;
  stopReason: StopReason;
  /** Hosts on which some products may not have been found. */
  discoveryIncomplete: { host: string; reason: string }[];
  blockedHosts: { host: string; reason: string }[];
  /** Start URLs and lines of URL lists that could not be used. */
  inputProblems: { source: string; line: number | null; message: string }[];
  /** Only under `depth: "prices"`. */
  depth?: DepthReport[];
  /** Why little or nothing was found, and what to try. */
  hints: string[];
  unfinishedShards: { index: number; runId: string | null; reason: string }[];
}

/** A host on which the run found no product. */
export interface EmptyHost {
  host: string;
  /** The most common outcome of its pages, and how many had it. */
  cause: Exclude<OutcomeName, 'accepted' | 'quarantined' | 'duplicate'>;
  pages: number;
  example: { url: string; reason: string } | null;
  nextStep: string;
}

/** What became of the digest for one webhook. It is known by its place in the input, since its address is a secret. */
export interface NotificationResult {
  index: number;
  format: 'json' | 'slack';
  status: 'sent' | 'nothing-to-send' | 'failed';
  /** The number of events, including those that the post only counts. */
  events: number;
  id: string | null;
  attempts: number;
  error: string | null;
  /** The key under which the run's key-value store has the body of a failed post. */
  savedAs: string | null;
}

/** The `SUMMARY` record. docs/scheduling.md describes it. */
export interface Summary extends CrawlFacts {
  formatVersion: 1;
  /** Counts of pages. */
  outcomes: Record<OutcomeName, number>;
  /** Rows stored, which differ from pages under `variants: rows`. */
  rows: { accepted: number; quarantined: number };
  hosts: Record<string, HostMetrics>;
  alerts: Alert[];
  /** `null` without `catalogueName`. */
  changes: Record<ChangeKind, number> | null;
  /** For each host with quarantined records. */
  review: Record<string, HostReview>;
  hostsWithoutProducts?: EmptyHost[];
  /** Present only when the input has own products. */
  comparison?: ComparisonCounts;
  /** Present only when the input has `notifications`. */
  notifications?: NotificationResult[];
}

/** One run of one host, for charts. */
export interface TrendPoint {
  at: string;
  products: number;
  quarantined: number;
  structuredCoverage: number | null;
  /** See `conflictRateOf`. */
  conflictRate: number | null;
  /** Products that have had no accepted price for several runs. */
  stalePrices: number;
}

/** What comparing a run with the catalogue's earlier runs showed. */
export interface CatalogueFindings {
  name: string;
  alerts: Alert[];
  changeCounts: Record<ChangeKind, number>;
  trends: { host: string; points: TrendPoint[] }[];
}
