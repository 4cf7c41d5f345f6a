import type { Input } from '../../config/input.js';
import { withoutTracking } from '../../page/urls.js';
import type { Robots } from '../gate/robots.js';
import type { Job, Start } from '../jobs/job.js';
import type { Note } from '../jobs/step.js';
import type { Prospect } from './backlog.js';
import { isSitemapLead, type Lead, type Lesson } from './lesson.js';
import { type Atlas, Lessons } from './lessons.js';
import { Territory } from './scope.js';
import { Shop } from './shop.js';
import type { UrlFilter } from './url-filter.js';
import { siteOf } from './url-forms.js';

export interface DiscoveryParts {
  input: Input;
  filter: UrlFilter;
  robots: Robots;
  /** Gives `false` if the job is done or waiting already. */
  enqueue(job: Job): boolean;
}

/** Catalogue mode: keeps what each job's lesson taught, and hands the crawl the URLs that are worth asking for. */
export class Discovery implements Atlas {
  readonly lessons: Lessons;
  private readonly starts = new Map<string, Start>();
  private readonly territories = new Map<string, Territory>();
  private readonly shops = new Map<string, Shop>();
  /** For each site, a start URL that covers all of it. */
  private readonly wholeShops = new Map<string, string>();
  private readonly prospects = new Map<Job, Prospect>();

  constructor(private readonly parts: DiscoveryParts) {
    this.lessons = new Lessons(this, parts);
  }

  get sizeWaiting(): number {
    return [...this.shops.values()].reduce((sum, { backlog }) => sum + backlog.sizeWaiting, 0);
  }

  addStart(start: Start): void {
    if (!this.starts.has(start.inputUrl)) this.starts.set(start.inputUrl, start);
    const url = withoutTracking(new URL(start.inputUrl));
    this.shopAt(siteOf(url)).markTaken(url);
  }

  territoryOf({ inputUrl }: Pick<Job, 'inputUrl'>): Territory | undefined {
    return this.territories.get(inputUrl);
  }

  shopOf(inputUrl: string): Shop {
    return this.shopAt(this.territories.get(inputUrl)?.site ?? siteOf(new URL(inputUrl)));
  }

  leadOf(job: Job): Lead | undefined {
    return this.prospects.get(job)?.lead;
  }

  shopAt(site: string): Shop {
    const shop = this.shops.get(site) ?? new Shop();
    this.shops.set(site, shop);
    return shop;
  }

  wholeShopAt(site: string): string | undefined {
    return this.wholeShops.get(site);
  }

  /** Also for the lessons of an earlier process, whose start URLs may since have left the input. */
  learn(lesson: Lesson): void {
    const { inputUrl, scope } = lesson;
    if (!this.starts.has(inputUrl)) return;
    if (scope) {
      const territory = new Territory(scope);
      this.territories.set(inputUrl, territory);
      if (scope.kind === 'shop' && !this.wholeShops.has(territory.site)) this.wholeShops.set(territory.site, inputUrl);
    }
    this.shopOf(inputUrl).learn(lesson);
  }

  /** Frees a finished job's place, and fills it. */
  finish(job: Job): void {
    const shop = this.shopOf(job.inputUrl);
    const prospect = this.prospects.get(job);
    if (prospect) shop.finish(prospect);
    this.prospects.delete(job);
    this.release(shop);
  }

  releaseAll(): void {
    for (const shop of this.shops.values()) this.release(shop);
  }

  /** For when nothing is left to ask for. */
  notesOnAbandonedLinks(): Note[] {
    return [...this.territories].flatMap(([inputUrl, { site, url }]): Note[] => {
      const links = this.shopAt(site).backlog.abandonedCards;
      const reason = `${links} links that look like products were left, after many like them gave no new one.`;
      return links > 0 ? [{ kind: 'incomplete', inputUrl, host: url.host, reason }] : [];
    });
  }

  /** Only a few URLs of a shop are in the frontier at a time, so that each choice uses all that is known by then. */
  private release(shop: Shop): void {
    const window = this.parts.input.maxConcurrencyPerHost + 2;
    for (let prospect = shop.take(window); prospect; prospect = shop.take(window)) {
      const { url, inputUrl, lead } = prospect;
      const [kind, key] = isSitemapLead(lead)
        ? (['sitemap', `sitemap ${inputUrl} ${url}`] as const)
        : (['found', url] as const);
      const job: Job = { kind, key, url, inputUrl, userData: this.starts.get(inputUrl)?.userData ?? null };
      this.prospects.set(job, prospect);
      if (this.parts.enqueue(job)) continue;
      this.prospects.delete(job);
      shop.finish(prospect);
    }
  }
}
