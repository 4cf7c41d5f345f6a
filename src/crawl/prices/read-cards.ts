import { productHandleOf } from '../../identity/same-product.js';
import { FEWEST_SAMPLES } from '../../listing/sampling.js';
import { isClear, summaryOfCard } from '../../listing/summary-record.js';
import type { ProductSummary } from '../../model/product-summary.js';
import type { Discovery, LinkDecision } from '../discovery/discovery.js';
import type { CandidateLink } from '../discovery/link-queue.js';
import type { Site } from '../discovery/site.js';
import type { Job } from '../jobs/job.js';
import type { CrawlParts } from '../visit/crawl-parts.js';
import type { AwaitedJobs } from './awaited-jobs.js';
import { CheckedReading } from './checked-reading.js';
import type { DepthLog } from './depth-log.js';

/** The cards that all shops together may hold before each checks and stores its own. */
const MOST_HELD_CARDS = 50_000;

/** One site's cards that wait for their sample. */
class SiteCards {
  /** The jobs of the cards by URL, kept until their round of sampling is over. */
  readonly jobs = new Map<string, Job>();
  /**
   * The handle, name, price and image of each card so far, which identify a product that appears again in another
   * category.
   */
  readonly shown = new Set<string>();
  readonly reading: CheckedReading;
  waiting: ProductSummary[] = [];
  isInRound = false;
  /** A sample contradicted the cards. */
  isRefused = false;

  constructor(parts: CrawlParts, awaited: AwaitedJobs) {
    this.reading = new CheckedReading(parts, awaited, (url) => this.jobs.get(url) as Job);
  }
}

/**
 * Takes products from their cards as discovery finds them. A product that has no card yet is postponed until the site's
 * listings are read, since one of them may show it.
 */
export class CardReader {
  private readonly sites = new Map<Site, SiteCards>();
  private heldCount = 0;

  constructor(
    private readonly parts: CrawlParts,
    private readonly awaited: AwaitedJobs,
    private readonly log: DepthLog,
    /** Runs a round alongside the crawl. */
    private readonly spawn: (task: () => Promise<void>) => void,
  ) {}

  decide(site: Site, job: Job, link: CandidateLink): LinkDecision {
    const { kind, pattern, card, wasPostponed } = link;
    if (job.kind !== 'found' || wasPostponed || this.parts.state.isKnown(job) || this.log.isByPages(job)) return 'load';
    if (!card || kind !== 'card') {
      const canWait = kind === 'card' || kind === 'listed' || (kind === 'link' && site.queue.isProductPattern(pattern));
      return canWait ? 'postpone' : 'load';
    }
    const cards = this.cardsOf(site);
    const summary = summaryOfCard({ ...card, url: job.url });
    if (cards.isRefused || !isClear(summary)) return 'load';
    const shown = [productHandleOf(new URL(job.url)), card.name, card.price, card.image].join(' ');
    if (cards.shown.has(shown)) return 'postpone';
    cards.shown.add(shown);
    cards.jobs.set(job.url, job);
    cards.waiting.push(summary);
    this.heldCount++;
    return 'take';
  }

  /**
   * Called whenever discovery has no more jobs to hand out for now. `isIdle` says that none of its jobs is under way
   * either.
   */
  review(site: Site, isIdle: boolean): void {
    const cards = this.sites.get(site);
    if (cards?.isInRound) return;
    if (cards && cards.waiting.length > 0 && (isIdle || this.isRoundFull(cards))) {
      cards.isInRound = true;
      this.spawn(() => this.runRound(site, cards));
    } else if (isIdle) this.discovery.resumePostponed(site);
  }

  /** Called when the frontier is empty. A limit may have dropped jobs that discovery is still waiting for. */
  reviewAll(): void {
    for (const [site, { waiting }] of this.sites) if (waiting.length > 0) this.review(site, true);
  }

  private get discovery(): Discovery {
    return this.parts.discovery as Discovery;
  }

  private cardsOf(site: Site): SiteCards {
    const cards = this.sites.get(site) ?? new SiteCards(this.parts, this.awaited);
    this.sites.set(site, cards);
    return cards;
  }

  private isRoundFull({ waiting, reading }: SiteCards): boolean {
    const { state, input } = this.parts;
    // The limit on pages could otherwise be spent on listings, with none left for a sample.
    const needsSampleNow =
      input.maxPages !== undefined && reading.sampleCount === 0 && waiting.length >= FEWEST_SAMPLES;
    return needsSampleNow || waiting.length >= state.productsLeft || this.heldCount > MOST_HELD_CARDS;
  }

  private async runRound(site: Site, cards: SiteCards): Promise<void> {
    const summaries = cards.waiting;
    const jobs = summaries.map(({ url }) => cards.jobs.get(url) as Job);
    cards.waiting = [];
    this.heldCount -= summaries.length;
    cards.reading.add(summaries);
    const objection = await cards.reading.confirmAndStore();
    const samples = cards.reading.sampleCount;
    for (const job of new Map(jobs.map((one) => [one.inputUrl, one])).values())
      this.log.add(job, objection ? 'page' : 'card', samples, objection && `The listing's card ${objection}.`);
    if (objection) {
      cards.isRefused = true;
      this.heldCount -= cards.waiting.length;
      cards.waiting = [];
      for (const job of cards.jobs.values()) if (!this.parts.state.isKnown(job)) this.discovery.postpone(job);
      cards.jobs.clear();
      this.discovery.resumePostponed(site);
    }
    for (const { url } of jobs) cards.jobs.delete(url);
    cards.isInRound = false;
    this.discovery.release(site);
  }
}
