import type { Input } from '../../config/input.js';
import type { CrawlReading, ReadingTask } from '../../extract/read-for-crawl.js';
import { startHttpCrawler } from '../crawlee/http-crawler.js';
import type { RunningCrawler } from '../crawlee/running-crawler.js';
import type { Visit } from '../gate/frontier.js';
import type { Job } from '../jobs/job.js';
import { startJob } from '../jobs/start-jobs.js';
import type { PageReader } from '../reading/page-reader.js';
import { redactorFor } from '../run/secrets.js';
import { Loader } from '../visit/loader.js';
import { type LoadingParts, type NetworkHost, openLoadingParts } from '../visit/loading-parts.js';
import { PageHandler } from '../visit/page-handler.js';
import type { LoadedPage } from '../visit/page-outcome.js';
import type { Recipient } from '../visit/recipient.js';
import type { Skip } from '../visit/skip.js';

export type LoadResult = { page: LoadedPage } | { skip: Skip };

interface Caller {
  withListing: boolean;
  resolve(result: LoadResult): void;
  reject(error: unknown): void;
}

/**
 * Loads single pages for as long as it is asked to, as a crawl would: through one gate for each host, and in the browser
 * where they need it. It stores nothing. Only the hosts that `input` names may be private, whatever URL is asked for.
 */
export class OnDemandCrawl implements Recipient {
  readonly reader: PageReader;
  /** Settles only if the crawler breaks down, or after `close`. */
  readonly ended: Promise<void>;
  isStopped = false;
  private readonly parts: LoadingParts;
  private readonly crawler: RunningCrawler;
  private readonly callers = new Map<Job, Caller>();

  constructor(input: Input, host: NetworkHost) {
    this.parts = { ...openLoadingParts(input, host), discovery: null, redact: redactorFor(input) };
    const { frontier, client, browser, reader } = this.parts;
    const loader = new Loader(this.parts, this);
    const handler = new PageHandler(this.parts, loader, this);
    this.crawler = startHttpCrawler({
      frontier,
      client,
      loader,
      maxConcurrency: input.maxConcurrency,
      handle: (visit, response) => handler.handle(visit, response),
      onError: (error, { job }) => this.takeCaller(job)?.reject(error),
      isHeldBack: () => browser.isFull,
    });
    browser.onRoom = this.crawler.wake;
    // A service runs for long enough to repay the start of every thread.
    reader.allowEveryThread();
    this.reader = reader;
    this.ended = this.crawler.ended;
  }

  /** When `signal` aborts, a page that still waits for its turn is not asked for. */
  load(url: URL, { signal, withListing }: { signal: AbortSignal; withListing: boolean }): Promise<LoadResult> {
    const { frontier } = this.parts;
    const job = startJob('start', { inputUrl: url.href, userData: null });
    return new Promise((resolve, reject) => {
      this.callers.set(job, { withListing, resolve, reject });
      frontier.add(job);
      signal.addEventListener('abort', () => frontier.withdraw(job) && this.takeCaller(job)?.reject(signal.reason));
    });
  }

  async close(): Promise<void> {
    const { frontier, client, browser, reader } = this.parts;
    this.isStopped = true;
    frontier.close();
    client.close();
    await Promise.all([this.crawler.finish(), browser.close(), reader.close()]);
  }

  async validatorsFor(): Promise<null> {
    return null;
  }

  async takeOtherThanPage(): Promise<false> {
    return false;
  }

  async read({ job }: Visit, task: ReadingTask, plain?: CrawlReading): Promise<CrawlReading> {
    const withListing = this.callers.get(job)?.withListing;
    return plain && !withListing ? plain : this.reader.read({ ...task, withListing });
  }

  async takePage({ job }: Visit, page: LoadedPage): Promise<void> {
    this.takeCaller(job)?.resolve({ page });
  }

  takeSkip({ job }: Visit, skip: Skip): void {
    this.takeCaller(job)?.resolve({ skip: { ...skip, reason: this.parts.redact(skip.reason) } });
  }

  private takeCaller(job: Job): Caller | undefined {
    const caller = this.callers.get(job);
    this.callers.delete(job);
    return caller;
  }
}
