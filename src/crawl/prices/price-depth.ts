import { setTimeout as sleep } from 'node:timers/promises';
import { isProductOutcome, type PageOutcome } from '../../model/outcome.js';
import type { FeedLocation } from '../../model/product-summary.js';
import type { NotAProduct } from '../../model/record.js';
import { scopeOfPage } from '../discovery/scope.js';
import type { Visit } from '../gate/frontier.js';
import type { Job, Start } from '../jobs/job.js';
import type { Note } from '../jobs/step.js';
import type { CrawlParts } from '../visit/crawl-parts.js';
import type { LoadedPage } from '../visit/page-outcome.js';
import { AwaitedJobs, Interrupted } from './awaited-jobs.js';
import { DepthLog } from './depth-log.js';
import { CardReader } from './read-cards.js';
import { FeedReader } from './read-feed.js';
import { SavingHint } from './saving-hint.js';

const POLL_MILLIS = 10;

/** The crawl's use of feeds and cards, in catalogue mode. Its work runs alongside the crawl's, and waits for its jobs. */
export class PriceDepth {
  readonly awaited: AwaitedJobs;
  /** `null` at the default depth. */
  readonly cards: CardReader | null;
  private readonly feeds: FeedReader;
  private readonly log: DepthLog;
  private readonly saving: SavingHint;
  private readonly startsWithProducts = new Map<string, Start>();
  private taskCount = 0;

  constructor(private readonly parts: CrawlParts) {
    const spawn = (task: () => Promise<void>): void => this.spawn(task);
    this.awaited = new AwaitedJobs(parts);
    this.log = new DepthLog(parts);
    this.feeds = new FeedReader(parts, this.awaited);
    this.saving = new SavingHint(this.awaited, spawn);
    this.cards = parts.input.depth === 'prices' ? new CardReader(parts, this.awaited, this.log, spawn) : null;
  }

  /**
   * Reads a start page's feed in place of discovery, and tells whether it does. The page's job stays undone until the feed
   * is stored, so that a resumed run comes back to it.
   */
  takesOver(visit: Visit, page: LoadedPage): boolean {
    const { job } = visit;
    const location = job.kind === 'start' ? feedOfStart(job, page) : null;
    if (!location) return false;
    if (!this.cards) this.saving.addFeed(job, location);
    if (!this.cards || this.log.of(job)) return false;
    const { listing } = page.reading;
    const { reason, pageKind } = page.reading.extraction as NotAProduct;
    const { url, inputUrl, userData } = job;
    const loaded = { loadedUrl: page.url.href, loadedWith: page.loadedWith };
    this.spawn(async () => {
      const end = await this.feeds.read(job, location, listing);
      if (end.kind === 'complete') {
        this.parts.state.settle(
          job,
          {},
          { outcome: { url, inputUrl, userData, outcome: 'notAProduct', reason, ...loaded }, pageKind },
        );
        this.log.add(job, 'feed', end.samples, null);
      } else {
        this.log.add(job, end.kind === 'faulty' ? 'card' : 'page', end.kind === 'faulty' ? 0 : end.samples, end.reason);
        this.parts.frontier.add(job, 'first');
      }
    });
    return true;
  }

  /** Called for each job that ends. */
  noteEnd(job: Job, outcome: PageOutcome | undefined): void {
    const isProduct = !!outcome && isProductOutcome(outcome);
    if (isProduct && this.cards && job.kind === 'found') this.startsWithProducts.set(job.inputUrl, job);
    this.saving.count(job, isProduct);
    this.awaited.answer(job, outcome ?? null);
  }

  /**
   * Called when the frontier is empty. It resolves to `true` once there are jobs again, and to `false` when all work is
   * done.
   */
  async hasMoreWork(): Promise<boolean> {
    const { frontier, state } = this.parts;
    while (frontier.size === 0) {
      this.awaited.abandon();
      if (!state.isStopped) this.cards?.reviewAll();
      if (this.taskCount === 0) return false;
      await sleep(POLL_MILLIS);
    }
    return true;
  }

  /** Called at the end of discovery. It returns the notes for the run's summary. */
  conclude(): Note[] {
    for (const start of this.startsWithProducts.values()) this.log.conclude(start);
    return this.saving.notes();
  }

  private spawn(task: () => Promise<void>): void {
    this.taskCount++;
    // The task starts in a microtask, since the caller is in the middle of settling a job.
    Promise.resolve()
      .then(task)
      .catch((error) => error instanceof Interrupted || this.parts.state.fail(error))
      .finally(() => this.taskCount--);
  }
}

/** The feed that has just the products which the start URL stands for. */
function feedOfStart(job: Job, { url, reading }: LoadedPage): FeedLocation | null {
  const { feed, outline, extraction } = reading;
  if (!feed || extraction.status !== 'not-a-product' || /^(blocked|not-found)$/.test(extraction.pageKind)) return null;
  const isWholeShop = scopeOfPage(new URL(job.url), url, outline, false).kind === 'shop';
  if (isWholeShop) return { ...feed, category: null };
  // A category that is gone may redirect to the list of all products, which the user did not ask for.
  const isAskedFor = new URL(job.url).pathname.replace(/\/$/, '') === url.pathname.replace(/\/$/, '');
  return feed.category !== null || (feed.listsWholeShop && isAskedFor) ? feed : null;
}
