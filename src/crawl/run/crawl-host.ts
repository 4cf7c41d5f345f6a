import type { OutcomeName, PageRequest } from '../../model/outcome.js';
import type { NotAProduct, ProductExtraction } from '../../model/record.js';
import type { RowStore } from '../../model/storage.js';
import type { CrawlFacts } from '../../output/summary.js';
import type { AnswerCallbacks, ResultStorages } from '../../pricing/finished-run.js';

/** An `Extraction`. One without a record says which page it is about. */
export type CrawlResult = ProductExtraction | (NotAProduct & PageRequest);

export interface Progress {
  /** Pages with an outcome, over the whole run when it was resumed. */
  pages: number;
  /** Accepted and quarantined pages. */
  products: number;
  quarantined: number;
  /** Pages known and not yet done. Discovery adds to them, and drops those that lead nowhere. */
  pending: number;
  /** Over the last minute. */
  pagesPerSecond: number;
  outcomes: Record<OutcomeName, number>;
}

export interface CrawlStorages extends ResultStorages {
  /** The run's own dataset with a row for each of the user's products. */
  openComparison(): Promise<RowStore>;
  /** Deletes the old rows of a named dataset. Apify has no way to. */
  expireRows?(name: string, days: number | undefined): Promise<void>;
}

/**
 * Gives the proxy for a request, or nothing to connect directly. `country` is a site config's `proxyCountry`. Requests
 * with the same `sessionId` should come from the same IP address.
 */
export type ProxyChooser = (country: string | undefined, sessionId?: string) => Promise<string | undefined>;

export type Log = (level: 'info' | 'warning', message: string) => void;

/** What a crawl needs from the place where it runs. */
export interface CrawlHost extends AnswerCallbacks {
  /**
   * The run resumes when `runStore` holds a ledger. A dataset must not retry a failed push by
   * itself, since that can append twice: the writer retries, after looking at what arrived.
   */
  storages: CrawlStorages;
  /** It is generated when absent. A resumed run keeps the id in its ledger. */
  runId?: string;
  /** Without it, `proxyConfiguration.proxyUrls` are given to the sessions in turn. */
  chooseProxy?: ProxyChooser;
  /** The accepted rows that the user's cost limit pays for, over the whole run when it was resumed. */
  affordableRows?: number;
  /** Stops the run within moments. What was finished is stored, and the summary and report are written. */
  signal?: AbortSignal;
  /** Called once for each row, and each page that is not a product, after it is stored. A throw fails the run. */
  onResult?: (result: CrawlResult) => unknown;
  /** Called about once a second, and at the end. */
  onProgress?: (progress: Progress) => void;
  /** Lines of the user's own products that the caller could not use, for the summary. */
  inputProblems?: CrawlFacts['inputProblems'];
  /** Standard error by default. */
  log?: Log;
  /** The longest that a finished page waits for its batch to be stored. */
  flushMillis?: number;
  /** Answers DNS questions in place of the system's resolver. */
  resolveHost?: (hostname: string) => Promise<{ address: string; family: number }[]>;
}
