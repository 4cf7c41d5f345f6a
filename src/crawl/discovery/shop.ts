import { Queue } from '../jobs/queue.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { Aliases } from './aliases.js';
import { Backlog, type Prospect } from './backlog.js';
import { isSitemapLead, LEADS, type Lead, type Lesson } from './lesson.js';
import { sitemapRank } from './sitemap.js';
import { addressOf, shapeOf } from './url-forms.js';

/** What is known of one shop's URLs, whichever start URLs lead to it. */
export class Shop {
  readonly backlog = new Backlog();
  readonly aliases = new Aliases();
  /** Parameters that carry a session under a name of the shop's own. */
  readonly sessionParameters = new Set<string>();
  /** The products that listings have shown: on any, and on each one's pages so far. */
  readonly shown = { anywhere: new Set<string>(), byListing: new Map<string, Set<string>>() };
  /** Links as product pages wrote them. Their menus repeat, and need reading only once. */
  readonly readHrefs = new Set<string>();
  hasSitemap = false;
  private readonly leads = new Map<string, Lead>();
  private readonly taken = new Set<string>();
  private readonly sitemaps = [new Queue<Prospect>(), new Queue<Prospect>(), new Queue<Prospect>()] as const;
  private readonly sitemapsKnown = new Set<string>();
  private sitemapUnderWay: Prospect | null = null;
  private passedOver: Prospect[] = [];
  private repeatsMet = 0;

  addressOf(url: URL): string {
    return addressOf(url, this.sessionParameters);
  }

  isKnown(url: URL): boolean {
    const address = this.addressOf(url);
    return this.leads.has(address) || this.taken.has(address) || this.aliases.hasSlugOf(url);
  }

  /** Whether the URL is unknown, or this way of finding it is more promising than the earlier one. */
  isNews(url: URL, lead: Lead): boolean {
    const address = this.addressOf(url);
    const known = this.leads.get(address);
    return !this.taken.has(address) && (!known || LEADS.indexOf(lead) < LEADS.indexOf(known));
  }

  get isFullOfSitemaps(): boolean {
    return this.sitemapsKnown.size >= CRAWL_LIMITS.sitemapsPerShop;
  }

  markTaken(url: URL): void {
    this.taken.add(this.addressOf(url));
  }

  learn({ url: href, inputUrl, lead, verdict, productId, sameAs = [], found = [] }: Lesson): void {
    const url = new URL(href);
    if (isSitemapLead(lead)) {
      this.sitemapsKnown.add(`${inputUrl} ${href}`);
      this.hasSitemap ||= verdict === 'fruitful';
    } else {
      const others = sameAs.map((other) => new URL(other));
      for (const address of [url, ...others]) this.markTaken(address);
      this.backlog.learn({ lead, shape: shapeOf(url) }, verdict);
      // A product's variants share its slug by design.
      if (productId && lead !== 'variant') this.learnAliases(url, verdict === 'repeat', productId, others.at(-1));
    }
    for (const [foundUrl, foundLead] of found) this.add(foundUrl, foundLead, inputUrl);
  }

  /** The next URL to ask for, while fewer than `window` are under way. Sitemaps go one at a time, as they are large. */
  take(window: number): Prospect | null {
    if (!this.sitemapUnderWay) {
      this.sitemapUnderWay = this.sitemaps.find(({ size }) => size > 0)?.takeFirst() ?? null;
      if (this.sitemapUnderWay) return this.sitemapUnderWay;
    }
    if (this.backlog.sizeUnderWay >= window) return null;
    return this.backlog.take(this.sitemapUnderWay !== null, (prospect) => this.claim(prospect));
  }

  finish(prospect: Prospect): void {
    if (prospect === this.sitemapUnderWay) this.sitemapUnderWay = null;
    this.backlog.finish(prospect);
  }

  private add(href: string, lead: Lead, inputUrl: string): void {
    const url = new URL(href);
    const prospect = { url: href, inputUrl, lead, shape: shapeOf(url) };
    if (isSitemapLead(lead)) {
      if (!this.sitemapsKnown.has(`${inputUrl} ${href}`)) this.sitemaps[sitemapRank(url)].push(prospect);
      this.sitemapsKnown.add(`${inputUrl} ${href}`);
    } else if (this.isNews(url, lead) && this.backlog.add(prospect)) this.leads.set(this.addressOf(url), lead);
  }

  private claim(prospect: Prospect): boolean {
    const url = new URL(prospect.url);
    const address = this.addressOf(url);
    if (this.taken.has(address)) return false;
    const isRepeat = prospect.lead !== 'variant' && this.aliases.isRepeat(url, prospect.shape);
    // The 16th, 32nd, 64th and so on are asked for all the same, in case the shop proves the rule wrong.
    if (isRepeat && (++this.repeatsMet < 16 || !Number.isInteger(Math.log2(this.repeatsMet)))) {
      this.passedOver.push(prospect);
      return false;
    }
    this.taken.add(address);
    this.leads.delete(address);
    return true;
  }

  private learnAliases(url: URL, isRepeat: boolean, productId: string, canonical: URL | undefined): void {
    if (isRepeat) this.aliases.learnRepeat(url, productId);
    else this.aliases.learnProduct(url, productId, canonical ?? null);
    if (!this.aliases.isDisproved) return;
    for (const prospect of this.passedOver) this.backlog.add(prospect);
    this.passedOver = [];
  }
}
