import type { Input } from '../../config/input.js';
import { siteOf } from '../../identity/shop.js';
import type { Robots } from '../gate/robots.js';
import type { Job, Start } from '../jobs/job.js';
import type { Note } from '../jobs/step.js';
import type { Redact } from '../run/secrets.js';
import type { CandidateLink } from './link-queue.js';
import type { ListingCount } from './listing-tally.js';
import { isSitemapKind, isUnconfirmedKind, type PageReport } from './report.js';
import { type DiscoveryState, Reporter } from './reporter.js';
import { Scope } from './scope.js';
import { Site } from './site.js';
import type { UrlFilter } from './url-filter.js';

export interface DiscoveryParts {
  input: Input;
  filter: UrlFilter;
  robots: Robots;
  /** Gives `false` if the job is done or waiting already. */
  enqueue(job: Job): boolean;
}

/**
 * What to do with a link: `load` requests its page, `take` reads the product from its card without a request, and
 * `postpone` keeps the link back until the site's listings have been read.
 */
export type LinkDecision = 'load' | 'take' | 'postpone';

/** Reads products from their cards instead of their pages, under `depth: "prices"`. */
export interface CardTaker {
  decide(site: Site, job: Job, link: CandidateLink): LinkDecision;
  /** Called after each batch of the site's links has been handed to the crawl. */
  review(site: Site, isIdle: boolean): void;
}

/** How many links are queued beyond those that a host may load at once, so that it never waits for discovery. */
const SPARE_LINKS = 2;
const MOST_SHORTFALLS_NOTED = 10;

/** Catalogue mode: learns from each job's report, and hands the crawl the URLs that are worth asking for. */
export class Discovery implements DiscoveryState {
  readonly reports: Reporter;
  cardTaker: CardTaker | null = null;
  private readonly starts = new Map<string, Start>();
  private readonly scopes = new Map<string, Scope>();
  private readonly sites = new Map<string, Site>();
  /** For each site, a start URL that covers all of it. */
  private readonly wholeShops = new Map<string, string>();
  private readonly links = new Map<Job, CandidateLink>();

  constructor(private readonly parts: DiscoveryParts) {
    this.reports = new Reporter(this, parts);
  }

  get sizeWaiting(): number {
    return [...this.sites.values()].reduce((sum, { queue }) => sum + queue.sizeWaiting, 0);
  }

  addStart(start: Start): void {
    if (!this.starts.has(start.inputUrl)) this.starts.set(start.inputUrl, start);
    const url = new URL(start.inputUrl);
    this.siteAt(siteOf(url)).markTaken(url);
  }

  scopeOf({ inputUrl }: Pick<Job, 'inputUrl'>): Scope | undefined {
    return this.scopes.get(inputUrl);
  }

  /** The site that a start URL led to. */
  siteOfStart(inputUrl: string): Site {
    return this.siteAt(this.scopes.get(inputUrl)?.site ?? siteOf(new URL(inputUrl)));
  }

  /** The link that led to a job, with its card if it had one. */
  linkOf(job: Job): CandidateLink | undefined {
    return this.links.get(job);
  }

  siteAt(name: string): Site {
    const site = this.sites.get(name) ?? new Site();
    this.sites.set(name, site);
    return site;
  }

  wholeShopAt(site: string): string | undefined {
    return this.wholeShops.get(site);
  }

  /**
   * Adds a report to what is known. A resumed run replays stored reports, so one whose start URL has left the input is
   * ignored.
   */
  learn(report: PageReport): void {
    const { inputUrl, scope: stored, listing, kind } = report;
    if (!this.starts.has(inputUrl)) return;
    if (stored) {
      const scope = new Scope(stored, this.siteAt(siteOf(new URL(stored.url))).addresses);
      this.scopes.set(inputUrl, scope);
      if (scope.kind === 'shop' && !this.wholeShops.has(scope.site)) this.wholeShops.set(scope.site, inputUrl);
    }
    if (listing && isUnconfirmedKind(kind)) this.scopes.get(inputUrl)?.addSubcategory(listing.key);
    this.siteOfStart(inputUrl).learn(report);
  }

  /** Records that a job has ended, and queues the site's next links in its place. */
  finish(job: Job): void {
    const site = this.siteOfStart(job.inputUrl);
    const link = this.links.get(job);
    if (link) site.finish(link);
    this.links.delete(job);
    this.release(site);
  }

  /** Postpones the link of a job that was going to be read from its card. */
  postpone(job: Job): void {
    const link = this.links.get(job);
    if (link) this.siteOfStart(job.inputUrl).postpone(link);
    this.links.delete(job);
  }

  resumePostponed(site: Site): void {
    if (site.resumePostponed()) this.release(site);
  }

  releaseAll(): void {
    for (const site of this.sites.values()) this.release(site);
  }

  /** Notes on the signs that some products were not found. Call it when nothing is left to request. */
  notesOnUnfoundProducts(redact: Redact): Note[] {
    return [...this.scopes].flatMap(([inputUrl, { site: name, url }]) => {
      const site = this.siteAt(name);
      const shortfalls = [...site.listings.shortfalls(inputUrl)].filter((count) => !isCoveredBySitemap(count, site));
      const reasons = shortfalls.slice(0, MOST_SHORTFALLS_NOTED).map(describeShortfall);
      const cards = site.queue.abandonedCards;
      if (cards > 0)
        reasons.push(`${cards} links that look like products were left, after many like them gave no new one.`);
      return reasons.map((reason): Note => ({ kind: 'incomplete', inputUrl, host: url.host, reason: redact(reason) }));
    });
  }

  /** Only a few URLs of a site are in the frontier at a time, so that each choice uses all that is known by then. */
  release(site: Site): void {
    const window = this.parts.input.maxConcurrencyPerHost + SPARE_LINKS;
    for (let link = site.take(window); link; link = site.take(window)) {
      const job = this.jobOf(link);
      this.links.set(job, link);
      const decision = this.cardTaker?.decide(site, job, link) ?? 'load';
      if (decision === 'load' && this.parts.enqueue(job)) continue;
      if (decision === 'take') site.noteTakenCard(link);
      else this.links.delete(job);
      site.finish(link);
      if (decision === 'postpone') site.postpone(link);
    }
    this.cardTaker?.review(site, site.isIdle);
  }

  private jobOf({ url, inputUrl, kind }: CandidateLink): Job {
    const request = { url, inputUrl, userData: this.starts.get(inputUrl)?.userData ?? null };
    if (isSitemapKind(kind)) return { kind: 'sitemap', key: `sitemap ${inputUrl} ${url}`, ...request };
    // A page that is outside one start category may be asked for again under another.
    return { kind: 'found', key: isUnconfirmedKind(kind) ? `probe ${inputUrl} ${url}` : url, ...request };
  }
}

/** A listing's missing products do not matter if the sitemap led to at least as many as the listing should have. */
function isCoveredBySitemap({ found, stated }: ListingCount, { listedProducts }: Site): boolean {
  return listedProducts >= Math.max(stated, found + 1);
}

function describeShortfall({ url, found, stated }: ListingCount): string {
  return stated > 0
    ? `The listing ${url} says that it has ${stated} products, and ${found} were found.`
    : `The listing ${url} has further pages that only its scripts can open.`;
}
