import { productHandleOf } from '../../identity/same-product.js';
import { shopOf } from '../../identity/shop.js';
import { FeedFault } from '../../listing/feeds/feed-platform.js';
import { platformOf } from '../../listing/feeds/index.js';
import { MEGABYTE } from '../../model/limits.js';
import type { Listing } from '../../model/listing.js';
import { isProductOutcome } from '../../model/outcome.js';
import type { FeedLocation } from '../../model/product-summary.js';
import type { Job, Start } from '../jobs/job.js';
import type { CrawlParts } from '../visit/crawl-parts.js';
import type { AwaitedJobs } from './awaited-jobs.js';
import { CheckedReading } from './checked-reading.js';

/** What the feeds of all shops together may hold, compressed, before each checks and stores what it has. */
const MOST_HELD_BYTES = 64 * MEGABYTE;
/** Of the start page's cards that the feed lacks, this many are looked at. */
const MOST_MISSING_CARDS_OPENED = 3;

export type FeedEnd =
  /** The feed gave every product. */
  | { kind: 'complete'; samples: number }
  /** It is missing, cut off or malformed. What it gave before that is stored. */
  | { kind: 'faulty'; samples: number; reason: string }
  /** Its pages contradict it. */
  | { kind: 'contradicted'; samples: number; reason: string };

/** Reads shops' feeds, and stores their products once a sample of pages agrees. */
export class FeedReader {
  private readonly readings = new Set<CheckedReading>();
  /** By a feed's root. What one category's sample shows holds for the shop's other categories too. */
  private readonly objections = new Map<string, string>();

  constructor(
    private readonly parts: CrawlParts,
    private readonly awaited: AwaitedJobs,
  ) {}

  /** `listing` is the start page's own, which the feed has to cover. */
  async read(start: Start, location: FeedLocation, listing: Listing | null): Promise<FeedEnd> {
    const reading = new CheckedReading(this.parts, this.awaited, (url) => pageJobOf(start, url));
    this.readings.add(reading);
    try {
      const { objection, fault } = await this.readAll(start, location, listing, reading);
      const [samples, feed] = [reading.sampleCount, `The ${location.platform} feed`];
      if (objection) this.objections.set(location.root, objection);
      if (objection) return { kind: 'contradicted', samples, reason: `${feed} ${objection}.` };
      if (fault) return { kind: 'faulty', samples, reason: `${feed} could not be read in full. ${fault}` };
      return { kind: 'complete', samples };
    } finally {
      this.readings.delete(reading);
    }
  }

  private async readAll(
    start: Start,
    location: FeedLocation,
    listing: Listing | null,
    reading: CheckedReading,
  ): Promise<{ objection: string | null; fault?: string | null }> {
    const shop = shopOf(new URL(location.root));
    const unmetCards = new Map(listing?.cards.map(({ url }) => [productHandleOf(new URL(url)), url]));
    const confirmAndStore = (): Promise<string | null> =>
      reading.confirmAndStore(() => this.objections.get(location.root));
    let count = 0;
    let fault: string | null = null;
    try {
      for await (const batch of platformOf(location).read(location, (url) => this.awaited.loadFeedPage(start, url))) {
        const urls = batch.map(({ url }) => new URL(url));
        if (urls.some((url) => shopOf(url) !== shop)) throw new FeedFault('It lists products of another site.');
        for (const url of urls) unmetCards.delete(productHandleOf(url));
        count += batch.length;
        this.parts.witnesses.notePrices(
          'feed',
          batch.filter(({ variants }) => variants.length === 0),
        );
        reading.add(batch.filter((_, at) => this.isWanted(urls[at] as URL)));
        const objection = this.isRoundFull(reading) ? await confirmAndStore() : null;
        if (objection) return { objection };
      }
    } catch (error) {
      if (!(error instanceof FeedFault)) throw error;
      fault = error.message;
    }
    const objection = await confirmAndStore();
    if (objection || fault) return { objection, fault };
    if (count === 0) return { objection, fault: 'It is empty.' };
    const stated = listing?.statedCount ?? 0;
    if (count < stated) return { objection, fault: `It has ${count} products, where the page counts ${stated}.` };
    return { objection, fault: await this.findMissingProduct(start, [...unmetCards.values()]) };
  }

  /** A card may also lead to something that is no product, or to a known one under another address. */
  private async findMissingProduct(start: Start, urls: string[]): Promise<string | null> {
    for (const url of urls.filter((href) => this.isWanted(new URL(href))).slice(0, MOST_MISSING_CARDS_OPENED)) {
      const outcome = await this.awaited.openPage(pageJobOf(start, url));
      if (outcome && isProductOutcome(outcome)) return `It lacks ${url}.`;
    }
    return null;
  }

  private isWanted(url: URL): boolean {
    const { filter } = this.parts;
    return !filter.refusal(url) && filter.matchesProductGlobs(url) !== false;
  }

  private isRoundFull({ waiting }: CheckedReading): boolean {
    const bytes = [...this.readings].reduce((sum, reading) => sum + reading.waiting.bytes, 0);
    return waiting.size >= this.parts.state.productsLeft || bytes > MOST_HELD_BYTES;
  }
}

/** Its key is the one that discovery would give it, so a shop that falls back to pages does not load it again. */
function pageJobOf({ inputUrl, userData }: Start, url: string): Job {
  return { kind: 'recheck', key: url, url, inputUrl, userData };
}
