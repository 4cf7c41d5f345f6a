import { unlessFaulty } from '../../listing/feeds/feed-platform.js';
import { platformOf } from '../../listing/feeds/index.js';
import { sampleSizeFor } from '../../listing/sampling.js';
import { isClear } from '../../listing/summary-record.js';
import type { FeedLocation } from '../../model/product-summary.js';
import { countOf } from '../../output/counts.js';
import type { Job } from '../jobs/job.js';
import type { Note } from '../jobs/step.js';
import type { AwaitedJobs } from './awaited-jobs.js';

/** With fewer products a feed saves nothing, so it is not looked at. */
const PRODUCTS_TO_TRY_FEED = 10;
/** The start page, the feed's end, and a sitemap or a list of variations. */
const FIXED_REQUESTS = 4;

interface ShopWithFeed {
  location: FeedLocation;
  requests: number;
  products: number;
  isUsable: boolean;
}

/** At the default depth, works out what `depth: "prices"` would save. It requests the start of each feed. */
export class SavingHint {
  private readonly shops = new Map<string, ShopWithFeed>();

  constructor(
    private readonly awaited: AwaitedJobs,
    private readonly spawn: (task: () => Promise<void>) => void,
  ) {}

  addFeed({ inputUrl }: Job, location: FeedLocation): void {
    if (!this.shops.has(inputUrl)) this.shops.set(inputUrl, { location, requests: 0, products: 0, isUsable: false });
  }

  count(job: Job, isProduct: boolean): void {
    const shop = this.shops.get(job.inputUrl);
    if (!shop) return;
    shop.requests++;
    if (!isProduct || ++shop.products !== PRODUCTS_TO_TRY_FEED) return;
    this.spawn(async () => {
      const feed = platformOf(shop.location).read(shop.location, (url) => this.awaited.loadFeedPage(job, url));
      const opening = await unlessFaulty(() => feed.next());
      shop.isUsable = opening?.done === false && opening.value.some(isClear);
    });
  }

  notes(): Note[] {
    const usable = [...this.shops.values()].filter((shop) => shop.isUsable && requestsByFeed(shop) < shop.requests);
    const [first] = usable;
    if (!first) return [];
    const sum = (count: (shop: ShopWithFeed) => number): number =>
      usable.reduce((total, shop) => total + count(shop), 0);
    const hosts = new Set(usable.map(({ location }) => new URL(location.root).host));
    const subject =
      hosts.size === 1 ? `${[...hosts][0]} has a ${first.location.platform} feed` : `${hosts.size} shops have feeds`;
    const text =
      `${subject}. With "depth": "prices" (--depth prices), the prices and stock of these ` +
      `${countOf(
        sum(({ products }) => products),
        'product',
      )} would take about ${countOf(sum(requestsByFeed), 'request')} ` +
      `instead of ${sum(({ requests }) => requests).toLocaleString('en')}.`;
    return [{ kind: 'hint', topic: 'depth', text }];
  }
}

function requestsByFeed({ location, products }: ShopWithFeed): number {
  return FIXED_REQUESTS + Math.ceil(products / platformOf(location).pageSize) + sampleSizeFor(products);
}
