import type { Input } from '../../config/input.js';
import { linkTarget } from '../../extract/outline/page-links.js';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import { sessionParametersOf } from '../../identity/parameters.js';
import { isHomePage } from '../../identity/same-page.js';
import { siteOf } from '../../identity/shop.js';
import type { OutcomeName } from '../../model/outcome.js';
import type { ProductRecord } from '../../model/record.js';
import { resolveUrl } from '../../page/urls.js';
import type { Robots } from '../gate/robots.js';
import type { Job } from '../jobs/job.js';
import type { CandidateLink } from './link-queue.js';
import { LinkRules } from './link-rules.js';
import { followListing } from './listing-links.js';
import { classifyLinks, type ListingPage, type ListingReading } from './listing-page.js';
import { type FollowedLink, linksOfProduct } from './product-links.js';
import { type FoundLink, isUnconfirmedKind, type PageReport, type PageYield } from './report.js';
import { Scope, type StoredScope, scopeOfPage } from './scope.js';
import type { Site } from './site.js';
import { type Sitemap, USUAL_SITEMAP_PATHS } from './sitemap.js';
import type { UrlFilter } from './url-filter.js';

/** A loaded page as discovery sees it. */
export interface VisitedPage {
  loadedUrl: URL;
  reading: Pick<CrawlReading, 'outline' | 'variantUrls'> & ListingReading;
  /** Present for a product. `id` is that of the stored record, which a duplicate's own may not be. */
  product?: { id: string; record: ProductRecord; isDuplicate: boolean };
}

/** What discovery knows so far. */
export interface DiscoveryState {
  scopeOf(job: Pick<Job, 'inputUrl'>): Scope | undefined;
  /** The link that led to a job; none for a start URL. */
  linkOf(job: Job): CandidateLink | undefined;
  siteAt(site: string): Site;
  /** A start URL that covers the whole site. */
  wholeShopAt(site: string): string | undefined;
}

/** Writes the `PageReport` of a page, a sitemap or a failed request: what it gave, and which URLs it leads to. */
export class Reporter {
  constructor(
    private readonly state: DiscoveryState,
    private readonly parts: { input: Input; filter: UrlFilter; robots: Robots },
  ) {}

  /** The products and further pages that a page links to. Nothing is recorded about the page. */
  preview(job: Job, page: VisitedPage): ListingPage | null {
    const scope = job.kind === 'start' ? this.open(startScopeOf(job, page)) : this.state.scopeOf(job);
    const { outline } = page.reading;
    return outline && scope ? classifyLinks(outline, page.reading, this.rulesOf(scope)) : null;
  }

  /** Whether a page that a category linked to outside its list turns out not to belong to that category. */
  isOutside(job: Job, { loadedUrl, reading }: VisitedPage, isProduct: boolean): boolean {
    const [link, scope] = [this.state.linkOf(job), this.state.scopeOf(job)];
    if (!link || !scope || !isUnconfirmedKind(link.kind) || scope.isInCategory(loadedUrl)) return false;
    // A product that answered 304 has no page to check, and was in scope when an earlier run stored it.
    if (isProduct && !reading.outline) return false;
    const { addresses } = this.state.siteAt(scope.site);
    const ownKeys = [loadedUrl.href, reading.outline?.canonicalUrl ?? job.url].map((own) =>
      addresses.keyOf(new URL(own)),
    );
    const parents = (reading.outline?.links ?? [])
      .flatMap(({ href, zone }) => (zone === 'breadcrumbs' ? new URL(href) : []))
      .filter((crumb) => !isHomePage(crumb) && !ownKeys.includes(addresses.keyOf(crumb)));
    if (parents.some((parent) => scope.isInCategory(parent))) return false;
    return parents.length > 0 || !(isProduct ? link.mayBeProduct : link.kind === 'tile');
  }

  ofPage(job: Job, page: VisitedPage): PageReport {
    const { loadedUrl, reading, product } = page;
    const stored = job.kind === 'start' ? startScopeOf(job, page) : undefined;
    const { inputUrl, scope } = stored
      ? { ...job, scope: this.open(stored) }
      : this.widestScopeOf(job, product !== undefined);
    const rules = this.rulesOf(scope);
    const conventions = product ? undefined : learnUrlConventions(page, rules.site);
    const report = { ...this.reportOf(job, 'nothing-new'), inputUrl, scope: stored, ...conventions };
    if (!product && this.isOutside(job, page, false)) return { ...report, isOutside: true };

    const { links, ...learnt } = product
      ? this.readProduct(job, page, product, rules)
      : this.readListing(job, page, rules);
    const found = links.flatMap(({ url, kind, details }): FoundLink[] => {
      if (!rules.site.isNewLink(url, kind, inputUrl)) return [];
      // The ledger stores these details, so cards are included only under `depth: "prices"`, which needs them.
      if (this.parts.input.depth !== 'prices') delete details?.card;
      return [details ? [url.href, kind, details] : [url.href, kind]];
    });
    if (stored?.kind === 'shop') found.push(...this.firstSitemaps(loadedUrl));
    // A duplicate does not mark its other addresses as visited, since a killed process could still lose the original's
    // row. A variant's canonical link is left out too, since it may name a sibling that has not been read yet.
    const canonical = product && report.kind !== 'variant' ? reading.outline?.canonicalUrl : null;
    const sameAs = product?.isDuplicate ? [] : [loadedUrl.href, ...(canonical ? [canonical] : [])];
    return { ...report, ...learnt, found, sameAs: sameAs.filter((url) => url !== job.url) };
  }

  /** Reports a product that was read from its card. Products from a feed do not pass through discovery. */
  ofCard(job: Job, { id, name }: ProductRecord, canonical: URL): PageReport | undefined {
    if (!this.state.linkOf(job)) return undefined;
    const product = { id, names: name ? [name] : [], hadCard: true };
    return { ...this.reportOf(job, 'product'), product, sameAs: canonical.href === job.url ? [] : [canonical.href] };
  }

  ofSitemap(job: Job, loadedUrl: URL, { pages, sitemaps }: Sitemap): PageReport {
    // A sitemap that the user names may be kept on another host than its shop.
    const isElsewhere = pages.length > 0 && !pages.some((page) => siteOf(new URL(page)) === siteOf(loadedUrl));
    const stored: StoredScope | undefined =
      job.kind === 'start' ? { kind: 'sitemap', url: isElsewhere ? (pages[0] as string) : loadedUrl.href } : undefined;
    const rules = this.rulesOf(stored ? this.open(stored) : (this.state.scopeOf(job) as Scope));
    const found: FoundLink[] = sitemaps.map((url) => [url, 'sitemap']);
    for (const page of pages) {
      const url = linkTarget(page, loadedUrl);
      if (url && rules.admits(url, { isListed: true }))
        found.push([url.href, rules.isRuledOutAsProduct(url) ? 'link' : 'listed']);
    }
    return { ...this.reportOf(job, 'new-products'), scope: stored, found };
  }

  /** For a job that gave nothing to read. `reached` is where its redirects had led. */
  ofMiss(job: Job, reached: URL, outcome: OutcomeName): PageReport {
    const report = this.reportOf(job, outcome === 'notAProduct' ? 'nothing-new' : 'unread');
    const url = new URL(job.url);
    if (isUnconfirmedKind(report.kind)) return { ...report, isOutside: true };
    if (outcome === 'blocked') return report;
    // A shop whose home page is broken, or needs a browser that is not there, may still have a sitemap.
    if (job.kind === 'start' && isHomePage(url)) {
      return { ...report, scope: scopeOfPage(url, reached, null, false), found: this.firstSitemaps(reached) };
    }
    const needsSitemap = report.kind === 'guess' && !this.state.siteAt(siteOf(url)).hasSitemap;
    const next = needsSitemap && USUAL_SITEMAP_PATHS[USUAL_SITEMAP_PATHS.indexOf(url.pathname) + 1];
    return next ? { ...report, found: [[new URL(next, url).href, 'guess']] } : report;
  }

  private readProduct(
    job: Job,
    { reading }: VisitedPage,
    { id, record, isDuplicate }: NonNullable<VisitedPage['product']>,
    rules: LinkRules,
  ): Partial<PageReport> & { links: FollowedLink[] } {
    const names = [...new Set([record.name ?? [], this.state.linkOf(job)?.name ?? []].flat())];
    const product = {
      id,
      names,
      number: record.productId ?? undefined,
      hadCard: this.state.linkOf(job)?.name !== undefined,
    };
    return { yield: isDuplicate ? 'duplicate' : 'product', product, links: linksOfProduct(reading, rules) };
  }

  private readListing(
    job: Job,
    { reading }: VisitedPage,
    rules: LinkRules,
  ): Partial<PageReport> & { links: FollowedLink[] } {
    const via = this.state.linkOf(job);
    const { outline, listing } = reading;
    // A card or variant link may lead to a listing, such as a brand's page. It is explored only in a whole-shop crawl,
    // or if it lies under the start category.
    const isStray = via?.kind === 'variant' || (via?.kind === 'card' && !rules.scope.isInCategory(new URL(job.url)));
    if (!outline || (isStray && rules.scope.kind !== 'shop' && !this.isUnderCategory(outline, rules)))
      return { links: [] };
    const page = classifyLinks(outline, reading, rules);
    const { links, gave, key, added } = followListing(page, via, rules);
    const next = URL.parse(listing?.nextPageUrl ?? '');
    // "50,000 products" on a home page counts the whole shop, and not the few cards that the page shows.
    const isShopWideCount = isHomePage(page.url) && page.pages.length === 0 && !outline.hasScriptedPager;
    // Two addresses of a category may share their further pages, whose products are then counted for the first address.
    const isPagedElsewhere = !via?.listing && next !== null && !rules.site.isNewLink(next, 'link', job.inputUrl);
    const stated = via?.kind === 'view' || isShopWideCount || isPagedElsewhere ? null : listing?.statedCount;
    const hasUnreadPages = outline.hasScriptedPager && page.pages.length === 0 && page.cardCount > 0;
    // The stated total includes the cards that the globs rule out and each colour's own card, so all cards are counted.
    const isNewPage = via?.kind !== 'view' && (added > 0 || page.products.length === 0);
    const progress = { key, added: isNewPage ? Math.max(added, page.cardCount) : added };
    return {
      links,
      yield: gave,
      listing: { ...progress, stated: stated ?? undefined, ...(hasUnreadPages && { hasUnreadPages }) },
    };
  }

  /**
   * Whether the page's breadcrumbs lead to the start category. A subcategory's tile with a price, such as "from €9", is
   * taken for a card, and its page must still be explored.
   */
  private isUnderCategory({ links }: NonNullable<CrawlReading['outline']>, { scope }: LinkRules): boolean {
    return links.some(({ href, zone }) => zone === 'breadcrumbs' && scope.isInCategory(new URL(href)));
  }

  /**
   * The widest scope that a job belongs to. A product found under a category also belongs to the whole shop, if that is
   * a start URL too.
   */
  private widestScopeOf(job: Job, isProduct: boolean): { inputUrl: string; scope: Scope } {
    const own = this.state.scopeOf(job) as Scope;
    const inputUrl = (isProduct && this.state.wholeShopAt(own.site)) || job.inputUrl;
    return { inputUrl, scope: this.state.scopeOf({ inputUrl }) ?? own };
  }

  private firstSitemaps(url: URL): FoundLink[] {
    const named = this.parts.robots.sitemapsOf(url).flatMap((href) => resolveUrl(href, url) ?? []);
    const usual = new URL(USUAL_SITEMAP_PATHS[this.parts.input.respectRobotsTxt ? 1 : 0] as string, url);
    return [...named.map(({ href }): FoundLink => [href, 'sitemap']), [usual.href, 'guess']];
  }

  private open(stored: StoredScope): Scope {
    return new Scope(stored, this.state.siteAt(siteOf(new URL(stored.url))).addresses);
  }

  private rulesOf(scope: Scope): LinkRules {
    return new LinkRules(this.state.siteAt(scope.site), scope, this.parts.filter);
  }

  private reportOf(job: Job, gave: PageYield): PageReport {
    return {
      url: job.url,
      inputUrl: job.inputUrl,
      kind: this.state.linkOf(job)?.kind,
      yield: gave,
      redirects: job.attempt?.redirects || undefined,
    };
  }
}

function startScopeOf(job: Job, { loadedUrl, reading, product }: VisitedPage): StoredScope {
  return scopeOfPage(new URL(job.url), loadedUrl, reading.outline, product !== undefined);
}

/**
 * Learns the site's session parameters and page numbering, which are needed before this page's links can be compared.
 * Returns what was new, for the report.
 */
function learnUrlConventions({ loadedUrl, reading }: VisitedPage, { addresses }: Site): Partial<PageReport> {
  const links = (reading.outline?.links ?? []).map(({ href }) => new URL(href));
  const names = [...sessionParametersOf(links.filter((link) => siteOf(link) === siteOf(loadedUrl)))];
  const fresh = names.filter((name) => !addresses.sessionParameters.has(name));
  for (const name of fresh) addresses.sessionParameters.add(name);
  const next = URL.parse(reading.listing?.nextPageUrl ?? '');
  const countsPagesFromZero = (next && addresses.leadsToPageOne(loadedUrl, next)) || undefined;
  if (countsPagesFromZero) addresses.countsPagesFromZero = true;
  return { sessionParameters: fresh.length > 0 ? fresh : undefined, countsPagesFromZero };
}
