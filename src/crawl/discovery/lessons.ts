import type { Input } from '../../config/input.js';
import { linkTarget } from '../../extract/outline/page-links.js';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import type { OutcomeName } from '../../model/outcome.js';
import { isHomePage, resolveUrl } from '../../page/urls.js';
import type { Robots } from '../gate/robots.js';
import type { Job } from '../jobs/job.js';
import {
  type Followed,
  type LinkContext,
  type Listing,
  linksOfListing,
  linksOfProduct,
  readListing,
} from './follow-links.js';
import { isFileLink, isShopperLink } from './forbidden-links.js';
import type { Lead, Lesson, Verdict } from './lesson.js';
import { type Scope, scopeOfPage, Territory } from './scope.js';
import type { Shop } from './shop.js';
import { type Sitemap, USUAL_SITEMAP_PATHS } from './sitemap.js';
import type { UrlFilter } from './url-filter.js';
import { namesProducts, shapeOf, siteOf } from './url-forms.js';

/** A loaded page as discovery sees it. */
export interface Sighting {
  loadedUrl: URL;
  reading: Pick<CrawlReading, 'outline' | 'variantUrls' | 'listedUrls'>;
  /** Present for a product. */
  product?: { id: string; isRepeat: boolean };
}

/** What discovery knows so far. */
export interface Atlas {
  territoryOf(job: Pick<Job, 'inputUrl'>): Territory | undefined;
  leadOf(job: Job): Lead | undefined;
  shopAt(site: string): Shop;
  /** A start URL that covers the whole site. */
  wholeShopAt(site: string): string | undefined;
}

type Found = NonNullable<Lesson['found']>;

/** Says what a page, a sitemap or a miss teaches, and which URLs it leads to. */
export class Lessons {
  constructor(
    private readonly atlas: Atlas,
    private readonly parts: { input: Input; filter: UrlFilter; robots: Robots },
  ) {}

  /** The products and further pages that a page links to, without learning from it. */
  preview(job: Job, { loadedUrl, reading }: Sighting): Listing | null {
    const territory =
      job.kind === 'start' ? new Territory(this.scopeOf(job, { loadedUrl, reading })) : this.atlas.territoryOf(job);
    return reading.outline && territory
      ? readListing(reading.outline, reading.listedUrls, this.contextOf(job, territory))
      : null;
  }

  ofPage(job: Job, sighting: Sighting): Lesson {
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
    const canonical = reading.outline?.canonicalUrl;
    const sameAs = [loadedUrl.href, ...(canonical && lesson.lead !== 'variant' ? [canonical] : [])];
    return { ...lesson, verdict: 'product', productId: product.id, sameAs: sameAs.filter((url) => url !== job.url) };
  }

  ofSitemap(job: Job, loadedUrl: URL, { pages, sitemaps }: Sitemap): Lesson {
    // A sitemap that the user names may be kept on another host than its shop.
    const isElsewhere = pages.length > 0 && !pages.some((page) => siteOf(new URL(page)) === siteOf(loadedUrl));
    const scope: Scope | undefined =
      job.kind === 'start' ? { kind: 'sitemap', url: isElsewhere ? (pages[0] as string) : loadedUrl.href } : undefined;
    const territory = scope ? new Territory(scope) : (this.atlas.territoryOf(job) as Territory);
    const { admits, matchesProductGlobs } = this.contextOf(job, territory);
    const found: Found = sitemaps.map((url) => [url, 'sitemap']);
    for (const page of pages) {
      const url = linkTarget(page, loadedUrl);
      if (url && admits(url)) found.push([url.href, matchesProductGlobs(url) === false ? 'link' : 'listed']);
    }
    return { ...this.lessonOf(job, 'fruitful'), scope, found };
  }

  /** For a job that gave nothing to read. `reached` is where its redirects had led. */
  ofMiss(job: Job, reached: URL, outcome: OutcomeName): Lesson {
    const lesson = this.lessonOf(job, outcome === 'notAProduct' ? 'barren' : 'unknown');
    const url = new URL(job.url);
    if (outcome === 'blocked') return lesson;
    // A shop whose home page is broken, or needs a browser that is not there, may still have a sitemap.
    if (job.kind === 'start' && isHomePage(url)) {
      return { ...lesson, scope: scopeOfPage(url, reached, null, false), found: this.firstSitemaps(reached) };
    }
    const isSought = lesson.lead === 'guess' && !this.atlas.shopAt(siteOf(url)).hasSitemap;
    const next = isSought && USUAL_SITEMAP_PATHS[USUAL_SITEMAP_PATHS.indexOf(url.pathname) + 1];
    return next ? { ...lesson, found: [[new URL(next, url).href, 'guess']] } : lesson;
  }

  private followListing(job: Job, { loadedUrl, reading }: Sighting, context: LinkContext): Followed {
    const { territory, lead } = context;
    const listing = reading.outline && readListing(reading.outline, reading.listedUrls, context);
    const isSubcategory = listing?.links.some(
      ({ url, zone }) => zone === 'breadcrumbs' && territory.isCategoryItself(url),
    );
    const isCovered =
      job.kind === 'start' || lead === 'next' || lead === 'listed' || territory.covers(loadedUrl) || isSubcategory;
    return listing && isCovered ? linksOfListing(loadedUrl, listing, context) : { links: [], isFruitful: false };
  }

  /** A page that a category led to is also part of the whole shop, when that is a start URL too. */
  private widest(job: Job, url: URL): { inputUrl: string; territory: Territory } {
    const own = this.atlas.territoryOf(job) as Territory;
    const inputUrl = this.atlas.wholeShopAt(own.site) ?? job.inputUrl;
    const whole = this.atlas.territoryOf({ inputUrl });
    return !own.covers(url) && whole?.covers(url)
      ? { inputUrl, territory: whole }
      : { inputUrl: job.inputUrl, territory: own };
  }

  private firstSitemaps(url: URL): Found {
    const named = this.parts.robots.sitemapsOf(url).flatMap((href) => resolveUrl(href, url) ?? []);
    const usual = new URL(USUAL_SITEMAP_PATHS[this.parts.input.respectRobotsTxt ? 1 : 0] as string, url);
    return [...named.map(({ href }): Found[number] => [href, 'sitemap']), [usual.href, 'guess']];
  }

  private scopeOf(job: Job, { loadedUrl, reading, product }: Sighting): Scope {
    return scopeOfPage(new URL(job.url), loadedUrl, reading.outline, product !== undefined);
  }

  private contextOf(job: Job, territory: Territory): LinkContext {
    const { filter } = this.parts;
    const isOtherProduct = (url: URL): boolean =>
      filter.matchesProductGlobs(url) === false && namesProducts(shapeOf(url));
    return {
      shop: this.atlas.shopAt(territory.site),
      territory,
      lead: this.atlas.leadOf(job),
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
    return { url: job.url, inputUrl: job.inputUrl, lead: this.atlas.leadOf(job), verdict };
  }
}
