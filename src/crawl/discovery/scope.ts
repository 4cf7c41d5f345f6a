import { getDomain, getDomainWithoutSuffix } from 'tldts';
import type { PageOutline } from '../../extract/outline/page-outline.js';
import { isHomePage, segmentsOf, withoutTracking } from '../../page/urls.js';
import { isLocaleSegment, listingOf, siteOf } from './url-forms.js';

/** What one start URL covers, in catalogue mode. Plain JSON. */
export interface Scope {
  /** A whole shop, a category and its pages, the URLs of a sitemap, or one product and its variants. */
  kind: 'shop' | 'category' | 'sitemap' | 'product';
  /** Where the start URL led. */
  url: string;
  /** The language or country that the path starts with, if the shop's other pages do too. */
  locale?: string;
  /** The path prefixes of the same shop in other languages and countries. */
  otherLocales?: string[];
}

const SHOP_SUBDOMAIN = /^(shop|store|boutique|tienda|webshop)\./;

export function scopeOfPage(given: URL, loaded: URL, outline: PageOutline | null, isProduct: boolean): Scope {
  const url = withoutTracking(loaded).href;
  // A category that redirects to the home page is gone, and the user did not ask for the whole shop.
  if (!isHomePage(given)) return { kind: isProduct ? 'product' : 'category', url };
  const [own] = segmentsOf(loaded);
  const alternates = (outline?.alternateUrls ?? [])
    .map((href) => new URL(href))
    .filter((alternate) => siteOf(alternate) === siteOf(loaded))
    .map((alternate) => segmentsOf(alternate)[0] ?? '');
  const otherLocales = [...new Set(alternates)].filter((prefix) => prefix !== own && isLocaleSegment(prefix));
  return { kind: 'shop', url, otherLocales, ...(isLocaleSegment(own) && { locale: own }) };
}

/** A scope's rules. */
export class Territory {
  readonly kind: Scope['kind'];
  readonly url: URL;
  readonly site: string;
  private readonly listing: string;
  private readonly folder: string;

  constructor(private readonly scope: Scope) {
    this.kind = scope.kind;
    this.url = new URL(scope.url);
    this.site = siteOf(this.url);
    this.listing = listingOf(this.url);
    this.folder = `${listingOf(new URL(this.url.pathname, this.url)).replace(/(\/index)?\.\w{3,4}$/, '')}/`;
  }

  /** Whether a URL belongs to the shop, in the market that the start URL chose. */
  isOnShop(url: URL): boolean {
    const site = siteOf(url);
    if (site !== this.site && site.replace(SHOP_SUBDOMAIN, '') !== this.site) return false;
    const { locale, otherLocales = [] } = this.scope;
    if (!locale && otherLocales.length === 0) return true;
    const [first] = segmentsOf(url);
    if (!isLocaleSegment(first) || first === locale) return true;
    return !otherLocales.includes(first) && !(locale && first !== 'dp' && first !== 'pd');
  }

  /** Shops send single pages to a country's subdomain or domain too. */
  mayRedirectTo(url: URL): boolean {
    if (siteOf(url) === this.site) return true;
    const options = { allowPrivateDomains: true };
    if (!getDomain(url.hostname, options)) return false;
    return getDomainWithoutSuffix(url.hostname, options) === getDomainWithoutSuffix(this.url.hostname, options);
  }

  /** Whether the links of the page at this URL are part of what the user asked for. */
  covers(url: URL): boolean {
    if (this.kind !== 'category') return this.kind === 'shop' && this.isOnShop(url);
    if (this.isCategoryItself(url)) return true;
    const bare = `${listingOf(new URL(url.pathname, url)).replace(/(\/index)?\.\w{3,4}$/, '')}/`;
    if (!bare.startsWith(this.folder) || isHomePage(this.url)) return false;
    // A category that is chosen by its query, as in `index.php?cat=5`, or a filter that the user chose.
    const chosen = new URL(`http://${this.listing}`).searchParams;
    return [...chosen].every(([name, value]) => url.searchParams.getAll(name).includes(value));
  }

  isCategoryItself(url: URL): boolean {
    return listingOf(url) === this.listing;
  }
}
