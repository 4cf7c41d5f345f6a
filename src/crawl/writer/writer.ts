import type { Monitor } from '../../catalogue/monitor.js';
import { isProductOutcome } from '../../model/outcome.js';
import { requestOf } from '../jobs/job.js';
import type { Step } from '../jobs/step.js';
import type { CrawlHost, CrawlResult } from '../run/crawl-host.js';
import type { Datasets } from './datasets.js';
import type { Batch, FinishedPage, Ledger } from './ledger.js';

const DEFAULT_FLUSH_MILLIS = 1_000;
const BATCH_STEPS = 200;
/** Pages are not loaded faster than they can be stored. */
const MOST_WAITING_STEPS = 5 * BATCH_STEPS;

export interface WriterParts {
  ledger: Ledger;
  datasets: Datasets;
  monitor: Pick<Monitor, 'journal'>;
  host: Pick<CrawlHost, 'onResult' | 'flushMillis'>;
  /** Called after each batch. */
  onStored: () => void;
  /** Nothing more is written after this. */
  onFailure: (error: unknown) => void;
}

/** Stores finished pages in batches, one batch at a time: the monitor's journal, the ledger, then the rows. */
export class Writer {
  private readonly waiting: { step: Step; page?: FinishedPage }[] = [];
  private writing: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private hasFailed = false;

  constructor(private readonly parts: WriterParts) {}

  get isBehind(): boolean {
    return this.waiting.length >= MOST_WAITING_STEPS;
  }

  /** Stores what the last process left half done. */
  async recover(): Promise<void> {
    const { ledger, datasets } = this.parts;
    if (ledger.unfinished) await this.storeRows(ledger.unfinished, true);
    await ledger.checkpoint();
    await datasets.checkNoneLost(ledger.tally.rows().accepted);
  }

  add(step: Step, page?: FinishedPage): void {
    this.waiting.push({ step, page });
    if (this.waiting.length === BATCH_STEPS) void this.flush();
    else this.flushLater();
  }

  private flushLater(): void {
    this.timer ??= setTimeout(() => this.flush(), this.parts.host.flushMillis ?? DEFAULT_FLUSH_MILLIS);
  }

  private flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async () => {
      do await this.writeBatch();
      while (this.waiting.length >= BATCH_STEPS);
      if (this.waiting.length > 0) this.flushLater();
    });
  }

  async close(): Promise<void> {
    await this.drain();
    await this.inTurn(() => this.parts.ledger.checkpoint());
  }

  /** Resolves when everything added so far is stored, or the writer has failed. */
  async drain(): Promise<void> {
    do await this.flush();
    while (this.waiting.length > 0 && !this.hasFailed);
  }

  private inTurn(write: () => Promise<void>): Promise<void> {
    this.writing = this.writing
      .then(() => (this.hasFailed ? undefined : write()))
      .catch((error) => {
        this.hasFailed = true;
        this.parts.onFailure(error);
      });
    return this.writing;
  }

  private async writeBatch(): Promise<void> {
    const { ledger, datasets, monitor, onStored } = this.parts;
    const entries = this.waiting.splice(0, BATCH_STEPS);
    if (entries.length === 0) return;
    const batch = { pages: entries.flatMap(({ page }) => page ?? []), offsets: { ...datasets.offsets } };
    await monitor.journal(batch.pages.map(({ outcome }) => outcome));
    await ledger.begin(
      entries.map(({ step }) => step),
      batch,
    );
    await this.storeRows(batch, false);
    onStored();
  }

  private async storeRows(batch: Batch, lookFirst: boolean): Promise<void> {
    const { ledger, datasets, monitor, host } = this.parts;
    const { pages, wasStored } = await datasets.store(batch, lookFirst);
    const outcomes = pages.map(({ outcome }) => outcome);
    const changed = outcomes.filter((outcome, n) => outcome !== batch.pages[n]?.outcome);
    if (changed.length > 0) await monitor.journal(changed);
    await ledger.complete(outcomes);
    if (wasStored || !host.onResult) return;
    for (const result of pages.flatMap(resultsOf)) await host.onResult(result);
  }
}

function resultsOf({ outcome, pageKind }: FinishedPage): CrawlResult[] {
  if (isProductOutcome(outcome)) return outcome.rows;
  return pageKind ? [{ status: 'not-a-product', reason: outcome.reason, pageKind, ...requestOf(outcome) }] : [];
}
