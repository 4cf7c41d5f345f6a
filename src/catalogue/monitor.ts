import type { PageReading } from '../extract/page-reading.js';
import type { PageOutcome, PageRequest, ProductOutcome, SkippedOutcome, Validators } from '../model/outcome.js';
import type { ProductRecord } from '../model/record.js';
import type { CatalogueFindings, StopReason } from '../output/summary.js';
import type { Tally } from '../output/tally.js';

/** A page that turned out to be a product, and is not a duplicate. */
export interface LoadedProduct extends PageRequest {
  reading: Pick<PageReading, 'extraction' | 'rows' | 'evidence' | 'variantUrls'>;
  /** What was read: the response's bytes, or the browser's rendered HTML. */
  body: string | Uint8Array;
  contentType: string | null;
  loadedWith: 'http' | 'browser';
  validators: Validators | null;
}

export interface MonitoredRun {
  /** A resumed run keeps this value. */
  runId: string;
  log?: (level: 'info' | 'warning', message: string) => void;
}

export interface RunEnd {
  /** Whether all of a start URL's products were looked for: no limit, abort, block or failed sitemap got in the way. */
  isComplete(inputUrl: string): boolean;
}

export interface RunResult extends RunEnd {
  tally: Tally;
  stopReason: StopReason;
}

/** A page's record, or the outcome of a page without one. */
export type ProbeAnswer = ProductRecord | SkippedOutcome['outcome'];

/** Loads pages in full and stores nothing of them. A page that the run did not get to has no answer. */
export type Probe = (requests: PageRequest[]) => Promise<(ProbeAnswer | undefined)[]>;

/** A run's link to earlier runs: saved pages always, and change tracking with `catalogueName`. */
export interface Monitor {
  /** What to send as `If-None-Match` and `If-Modified-Since`, if anything. */
  validatorsFor(request: PageRequest): Promise<Validators | null>;
  /** The outcome after a 304. On `null`, ask for the page again without validators. */
  recall(request: PageRequest, loadedUrl: string): Promise<ProductOutcome | null>;
  /** The known product that a record shows, under the record's own id or another. */
  knownAs(
    request: PageRequest,
    record: ProductRecord,
  ): Promise<{ id: string; name: string | null; loadedUrl: string } | null>;
  /** Whether the record's id is that of a different known product, at a different URL. */
  isIdOfOther(request: PageRequest, record: ProductRecord): Promise<boolean>;
  /** Whether a record from a feed or a card has to be confirmed: any change on a card, and a price jump in a feed. */
  needsPage(product: LoadedProduct): Promise<boolean>;
  /** Fills the crawl's keys, quarantines a price jump, and saves the page if it is quarantined. */
  assess(product: LoadedProduct): Promise<ProductOutcome>;
  /** Journals a batch, before its rows are stored. A page given again replaces its earlier outcome. */
  journal(outcomes: readonly PageOutcome[]): Promise<void>;
  /** Known products of completely crawled shops that the run has not met, to be asked for once more. */
  missing(end: RunEnd): AsyncIterable<PageRequest>;
  /**
   * After a finished run, loads the products that seem removed once more. If it is not called, the next run confirms
   * the removals.
   */
  lookAgain(end: RunEnd, probe: Probe): Promise<void>;
  /** Writes the changes and the new state, and drops expired pages. Safe to repeat after a kill. */
  commit(end: RunResult): Promise<CatalogueFindings | null>;
  close(): void;
}
