import type { PageReading } from '../extract/page-reading.js';
import type { PageOutcome, PageRequest, ProductOutcome, Validators } from '../model/outcome.js';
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

export interface RunEnd {
  /**
   * The start URLs whose products were all looked for: no limit, abort, blocked host or failed
   * sitemap got in the way. Only their shops can lose products that the run did not meet.
   */
  isComplete(inputUrl: string): boolean;
}

export interface RunResult extends RunEnd {
  tally: Tally;
  stopReason: StopReason;
}

/** A run's link to earlier runs: saved pages always, and change tracking with `catalogueName`. */
export interface Monitor {
  /** What to send as `If-None-Match` and `If-Modified-Since`, if anything. */
  validatorsFor(request: PageRequest): Promise<Validators | null>;
  /** The outcome after a 304. On `null`, ask for the page again without validators. */
  recall(request: PageRequest, loadedUrl: string): Promise<ProductOutcome | null>;
  /** Fills the crawl's keys, quarantines a price jump, and saves the page if it is quarantined. */
  assess(product: LoadedProduct): Promise<ProductOutcome>;
  /** Journals a batch, before its rows are stored. A page given again replaces its earlier outcome. */
  journal(outcomes: readonly PageOutcome[]): Promise<void>;
  /** Known products of completely crawled shops that the run has not met, to be asked for once more. */
  missing(end: RunEnd): AsyncIterable<PageRequest>;
  /** Writes the changes and the new state, and drops expired pages. Safe to repeat after a kill. */
  commit(end: RunResult): Promise<CatalogueFindings | null>;
  close(): void;
}
