import type { PageLink } from '../../extract/outline/page-links.js';
import { isHomePage } from '../../identity/same-page.js';
import { withoutParameters } from '../../identity/url-parts.js';
import { namesSidePage } from '../../resolve/page-kind/address-signs.js';
import { isActingLink, isCommandLink } from './acting-links.js';
import { isFileLink } from './forbidden-links.js';
import { isMarketParameter } from './market.js';
import type { Scope } from './scope.js';
import type { Site } from './site.js';
import type { UrlFilter } from './url-filter.js';
import { namesProducts } from './url-patterns.js';

export type ParsedLink = Omit<PageLink, 'href'> & { url: URL };

/** Which links may be followed under one start URL, and which of them seem to lead to products. */
export class LinkRules {
  constructor(
    readonly site: Site,
    readonly scope: Scope,
    private readonly filter: UrlFilter,
  ) {}

  /**
   * Whether the URL may be asked for at all: it is on the shop, the globs allow it, and it does nothing for a shopper.
   * `isListed` is for the address of a card or in a sitemap.
   */
  admits(url: URL, { isListed = false } = {}): boolean {
    const { scope, filter } = this;
    if (!scope.isOnShop(url) || isFileLink(url) || filter.refusal(url)) return false;
    // A side page, such as a product's reviews, has no links that the product's own page lacks.
    if (!isListed && namesSidePage(url)) return false;
    const acts = isListed ? isCommandLink : isActingLink;
    if (acts(url.search ? withoutParameters(url, (name, value) => scope.isOwnMarket(name, value)) : url)) return false;
    return !(this.isRuledOutAsProduct(url) && namesProducts(this.site.patternOf(url)));
  }

  /** The links that may be followed. Besides its URL, a link's purpose and its place on the page are checked. */
  admitted(links: readonly PageLink[]): ParsedLink[] {
    // On a page that only asks for a language, the language links are the only way into the shop.
    const isLanguageChoice = links.every(({ purpose }) => purpose === 'language');
    return links.flatMap(({ href, ...link }) => {
      if (link.purpose === 'action' || (link.purpose === 'language' && !isLanguageChoice)) return [];
      const url = new URL(href);
      return this.admits(url) && (isLanguageChoice || !this.switchesMarket(url, link)) ? { ...link, url } : [];
    });
  }

  /** The site config has `productUrlGlobs`, and they do not match. */
  isRuledOutAsProduct(url: URL): boolean {
    return this.filter.matchesProductGlobs(url) === false;
  }

  /** Whether a card's link is to be taken for a product's. */
  trustsCard(url: URL): boolean {
    return (
      this.filter.matchesProductGlobs(url) ??
      (this.site.queue.trustsCards(this.site.patternOf(url)) && !isHomePage(url))
    );
  }

  /**
   * Whether a link outside any card leads to a product. The globs decide if there are any. Otherwise the link must
   * stand in the page's body and have the URL pattern of products.
   */
  looksLikeProduct({ url, zone }: ParsedLink): boolean {
    const isInBody = zone !== 'frame' && zone !== 'breadcrumbs';
    return (
      this.filter.matchesProductGlobs(url) ??
      (isInBody && this.site.queue.isProductPattern(this.site.patternOf(url)) && this.trustsCard(url))
    );
  }

  /** Whether the link switches the market, as `?language=de` does on a shop whose other links name no language. */
  private switchesMarket(url: URL, { zone }: Omit<PageLink, 'href'>): boolean {
    if (!url.search || (zone === 'content' && namesProducts(this.site.patternOf(url)))) return false;
    return [...url.searchParams].some(
      ([name, value]) => isMarketParameter(name) && !this.scope.isOwnMarket(name, value),
    );
  }
}
