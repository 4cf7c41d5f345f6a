import type { Input } from '../../config/input.js';
import type { PageReading } from '../../extract/page-reading.js';
import { trustedCanonicalUrl } from '../../page/identity.js';
import { resolveUrl, withoutTracking } from '../../page/urls.js';
import type { Robots } from '../gate/robots.js';
import type { Job, Start } from '../job.js';
import type { Prospect } from './backlog.js';
import {
  type Followed,
  type LinkContext,
  type Listing,
  linksOfListing,
  linksOfProduct,
  readListing,
} from './follow-links.js';
import { isFileLink, isShopperLink } from './forbidden-links.js';
import { isSitemapLead, type Lead, type Lesson, type Verdict } from './lesson.js';
import { linkTarget } from './page-links.js';
import { type Scope, scopeOfPage, Territory } from './scope.js';
import { Shop } from './shop.js';
import { type Sitemap, USUAL_SITEMAP_PATHS } from './sitemap.js';
import type { UrlFilter } from './url-filter.js';
import { namesProducts, shapeOf, siteOf } from './url-forms.js';

/** A loaded page as discovery sees it. */
export interface Sighting {
  loadedUrl: URL;
  reading: Pick<PageReading, 'page' | 'variantUrls' | 'listedUrls'>;
  /** Present for a product. */
  product?: { id: string; isRepeat: boolean };
}

export interface DiscoveryParts {
  input: Input;
  filter: UrlFilter;
  robots: Robots;
  /** Gives `false` if the job is not needed or not allowed. */
  enqueue(job: Job): boolean;
}

/** Catalogue mode: turns each job's result into a lesson, and hands the crawl the URLs that are worth asking for. */
export class Discovery {
  private readonly starts = new Map<string, Start>();
  private readonly territories = new Map<string, Territory>();
  private readonly shops = new Map<string, Shop>();
  /** For each site, a start URL that covers all of it. */
  private readonly wholeShops = new Map<string, string>();
  private readonly prospects = new Map<Job, Prospect>();

  constructor(private readonly parts: DiscoveryParts) {}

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

  /** The products and further pages that a page links to, without learning from it. */
  preview(job: Job, { loadedUrl, reading }: Sighting): Listing | null {
    const territory =
      job.kind === 'start' ? new Territory(this.scopeOf(job, { loadedUrl, reading })) : this.territoryOf(job);
    return reading.page && territory
      ? readListing(reading.page, reading.listedUrls, this.contextOf(job, territory))
      : null;
  }

  lessonOfPage(job: Job, sighting: Sighting): Lesson {
    const { loadedUrl, reading, product } = sighting;
    const scope = job.kind === 'start' ? this.scopeOf(job, sighting) : undefined;
    const { inputUrl, territory } = scope ? { ...job, territory: new Territory(scope) } : this.widest(job, loadedUrl);
    const context = this.contextOf(job, territory);
    const { links, isFruitful } = product
      ? linksOfProduct(reading, context)
      : this.followListing(job, sighting, context);
    const found = links.flatMap(([url, lead]): Found => (context.shop.isNews(url, lead) ? [[url.href, lead]] : []));
    if (scope?.kind === 'shop') found.push(...this.firstSitemaps(loadedUrl));
    const lesson = { ...this.lessonOf(job, isFruitful ? 'fruitful' : 'barren'), inputUrl, scope, found };
    if (!product) return { ...lesson, sameAs: [loadedUrl.href] };
    // A repeat must not stand in for its original, whose row a kill could yet undo.
    if (product.isRepeat) return { ...lesson, verdict: 'repeat', productId: product.id };
    const canonical = reading.page && trustedCanonicalUrl(reading.page);
    const sameAs = [loadedUrl.href, ...(canonical && lesson.lead !== 'variant' ? [canonical.href] : [])];
    return { ...lesson, verdict: 'product', productId: product.id, sameAs: sameAs.filter((url) => url !== job.url) };
  }

  lessonOfSitemap(job: Job, loadedUrl: URL, { pages, sitemaps }: Sitemap): Lesson {
    // A sitemap that the user names may be kept on another host than its shop.
    const isElsewhere = pages.length > 0 && !pages.some((page) => siteOf(new URL(page)) === siteOf(loadedUrl));
    const scope: Scope | undefined =
      job.kind === 'start' ? { kind: 'sitemap', url: isElsewhere ? (pages[0] as string) : loadedUrl.href } : undefined;
    const territory = scope ? new Territory(scope) : (this.territoryOf(job) as Territory);
    const { admits, matchesProductGlobs } = this.contextOf(job, territory);
    const found: Found = sitemaps.map((url) => [url, 'sitemap']);
    for (const page of pages) {
      const url = linkTarget(page, loadedUrl);
      if (url && admits(url)) found.push([url.href, matchesProductGlobs(url) === false ? 'link' : 'listed']);
    }
    return { ...this.lessonOf(job, 'fruitful'), scope, found };
  }

  /** For a job that gave nothing to read. A usual path without a sitemap leads to the next. */
  lessonOfMiss(job: Job, verdict: Verdict): Lesson {
    const lesson = this.lessonOf(job, verdict);
    const url = new URL(job.url);
    const next = lesson.lead === 'guess' && USUAL_SITEMAP_PATHS[USUAL_SITEMAP_PATHS.indexOf(url.pathname) + 1];
    return next ? { ...lesson, found: [[new URL(next, url).href, 'guess']] } : lesson;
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

  private followListing(job: Job, { loadedUrl, reading }: Sighting, context: LinkContext): Followed {
    const { territory, lead } = context;
    const listing = reading.page && readListing(reading.page, reading.listedUrls, context);
    const isSubcategory = listing?.links.some(
      ({ url, zone }) => zone === 'breadcrumbs' && territory.isCategoryItself(url),
    );
    const isCovered =
      job.kind === 'start' || lead === 'next' || lead === 'listed' || territory.covers(loadedUrl) || isSubcategory;
    return listing && isCovered ? linksOfListing(loadedUrl, listing, context) : { links: [], isFruitful: false };
  }

  /** A page that a category led to is also part of the whole shop, when that is a start URL too. */
  private widest(job: Job, url: URL): { inputUrl: string; territory: Territory } {
    const own = this.territoryOf(job) as Territory;
    const inputUrl = this.wholeShops.get(own.site) ?? job.inputUrl;
    const whole = this.territories.get(inputUrl);
    return !own.covers(url) && whole?.covers(url)
      ? { inputUrl, territory: whole }
      : { inputUrl: job.inputUrl, territory: own };
  }

  private firstSitemaps(url: URL): Found {
    const named = this.parts.robots.sitemapsOf(url).flatMap((href) => resolveUrl(href, url) ?? []);
    if (named.length > 0) return named.map(({ href }) => [href, 'sitemap']);
    return [[new URL(USUAL_SITEMAP_PATHS[this.parts.input.respectRobotsTxt ? 1 : 0] as string, url).href, 'guess']];
  }

  private scopeOf(job: Job, { loadedUrl, reading, product }: Sighting): Scope {
    return scopeOfPage(new URL(job.url), loadedUrl, reading.page, product !== undefined);
  }

  private contextOf(job: Job, territory: Territory): LinkContext {
    const { filter } = this.parts;
    const isOtherProduct = (url: URL): boolean =>
      filter.matchesProductGlobs(url) === false && namesProducts(shapeOf(url));
    return {
      shop: this.shopAt(territory.site),
      territory,
      lead: this.leadOf(job),
      admits: (url) =>
        territory.isOnShop(url) &&
        !isFileLink(url) &&
        !isShopperLink(url) &&
        !filter.refusal(url) &&
        !isOtherProduct(url),
      matchesProductGlobs: (url) => filter.matchesProductGlobs(url),
    };
  }

  private lessonOf(job: Job, verdict: Verdict): Lesson {
    return { url: job.url, inputUrl: job.inputUrl, lead: this.leadOf(job), verdict };
  }

  private shopAt(site: string): Shop {
    const shop = this.shops.get(site) ?? new Shop();
    this.shops.set(site, shop);
    return shop;
  }
}

type Found = NonNullable<Lesson['found']>;
