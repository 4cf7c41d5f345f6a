import type { PageOutline } from '../../extract/outline/page-outline.js';
import { isLocaleSegment } from '../../identity/locale-prefix.js';
import { isHomePage, withoutTracking } from '../../identity/same-page.js';
import { isOnSite, isSisterSite, siteOf } from '../../identity/shop.js';
import { segmentsOf } from '../../identity/url-parts.js';
import type { ListingAddresses } from './listing-address.js';
import { isMarketParameter, type Market, marketOfPage } from './market.js';

/** What one start URL covers, in catalogue mode, as the ledger stores it. */
export interface StoredScope extends Market {
  /** A whole shop, a category and its pages, the URLs of a sitemap, or one product and its variants. */
  kind: 'shop' | 'category' | 'sitemap' | 'product';
  /** Where the start URL led. */
  url: string;
  /** A category's canonical URL, which its subcategories' breadcrumbs may use instead of `url`. */
  canonicalUrl?: string;
}

export function scopeOfPage(given: URL, loaded: URL, outline: PageOutline | null, isProduct: boolean): StoredScope {
  const url = withoutTracking(loaded).href;
  const market = marketOfPage(loaded, outline);
  // A category that redirects to the home page is gone, and the user did not ask for the whole shop.
  if (isHomePage(given) && !isBelowHomePage(given, outline)) return { kind: 'shop', url, ...market };
  if (isProduct) return { kind: 'product', url };
  const canonicalUrl = outline?.canonicalUrl ?? undefined;
  return { kind: 'category', url, canonicalUrl, parameters: market.parameters };
}

/**
 * Whether the page's breadcrumbs lead up to a home page. `/home` and `/it` look like home pages, but may be categories.
 */
function isBelowHomePage(url: URL, outline: PageOutline | null): boolean {
  const depth = segmentsOf(url).length;
  return (outline?.links ?? []).some(({ href, zone }) => {
    const crumb = zone === 'breadcrumbs' && new URL(href);
    return crumb && isHomePage(crumb) && segmentsOf(crumb).length < depth && !/\.\w+$/.test(url.pathname);
  });
}

/** Which pages belong to what the user asked for with one start URL. */
export class Scope {
  readonly kind: StoredScope['kind'];
  readonly url: URL;
  readonly site: string;
  private readonly categoryUrls: URL[];
  /** The keys of the subcategories that were found in other ways than by their addresses. */
  private readonly subcategories = new Set<string>();

  constructor(
    private readonly stored: StoredScope,
    private readonly addresses: ListingAddresses,
  ) {
    this.kind = stored.kind;
    this.url = new URL(stored.url);
    this.site = siteOf(this.url);
    // The canonical link of a filtered category may drop the user's filter, so it is used only for a URL without a
    // query.
    const canonical = this.url.search ? null : URL.parse(stored.canonicalUrl ?? '');
    this.categoryUrls = canonical ? [this.url, canonical] : [this.url];
  }

  /** Whether a URL belongs to the shop, in the market that the start URL chose. */
  isOnShop(url: URL): boolean {
    if (!isOnSite(url, this.site) || this.changesMarket(url)) return false;
    const { locale, otherLocales = [] } = this.stored;
    if (!locale && otherLocales.length === 0) return true;
    const [first] = segmentsOf(url);
    return !isLocaleSegment(first) || first === locale || (!locale && !otherLocales.includes(first));
  }

  /** Whether the parameter chooses the language or currency that the start URL has already. */
  isOwnMarket(name: string, value: string): boolean {
    return this.stored.parameters?.[name] === value;
  }

  /** Redirects to a sister site are allowed, since shops send single pages to a country's subdomain or domain. */
  mayRedirectTo(url: URL): boolean {
    return isSisterSite(url, this.url);
  }

  /** Whether the URL is that of the start category, or is known to be under it. */
  isInCategory(url: URL): boolean {
    if (this.kind !== 'category') return false;
    const key = this.addresses.keyOf(url);
    return (
      this.subcategories.has(key) ||
      this.categoryUrls.some((own) => this.addresses.keyOf(own) === key || this.addresses.isUnder(url, own))
    );
  }

  addSubcategory(key: string): void {
    if (this.kind === 'category') this.subcategories.add(key);
  }

  private changesMarket({ search, searchParams }: URL): boolean {
    const own = this.stored.parameters;
    if (!search || !own) return false;
    return [...searchParams].some(([name, value]) => isMarketParameter(name) && name in own && own[name] !== value);
  }
}
