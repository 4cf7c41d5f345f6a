import { linkTarget } from '../../extract/outline/page-links.js';
import type { PageOutline } from '../../extract/outline/page-outline.js';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import type { Card } from '../../model/listing.js';
import type { LinkRules, ParsedLink } from './link-rules.js';

export interface ProductLink {
  url: URL;
  card?: Card;
}

/** The links of a page that is not a product, sorted by where they lead. */
export interface ListingPage {
  url: URL;
  /** The products of its own list. */
  products: ProductLink[];
  /** How many cards that list has, including those whose links may not be followed. */
  cardCount: number;
  /** The products in its side boxes, carousels and lesser lists. */
  sideProducts: ParsedLink[];
  /** Its other pages. */
  pages: URL[];
  /** The same list in another order or size, or filtered. */
  views: URL[];
  others: ParsedLink[];
}

export type ListingReading = Pick<CrawlReading, 'listedUrls'> & Partial<Pick<CrawlReading, 'listing'>>;

export function classifyLinks(outline: PageOutline, reading: ListingReading, rules: LinkRules): ListingPage {
  const { addresses } = rules.site;
  const url = new URL(outline.url);
  const targetOf = (href: string | null | undefined): URL[] => {
    const target = linkTarget(href ?? undefined, url);
    return target && rules.admits(target, { isListed: true }) ? [target] : [];
  };
  const { cards = [], sideUrls = [], otherListUrls = [], nextPageUrl } = reading.listing ?? {};
  const sideHrefs = new Set([...sideUrls, ...otherListUrls].flatMap(targetOf).map(({ href }) => href));
  const sideHandles = new Set([...sideHrefs].map((href) => rules.site.products.handleOf(new URL(href))));
  const products = new Map<string, ProductLink>();
  for (const card of cards) {
    for (const target of targetOf(card.url))
      if (rules.trustsCard(target)) products.set(target.href, { url: target, card });
  }
  const cardPatterns = new Set([...products.values()].map((product) => rules.site.patternOf(product.url)));
  const listing: ListingPage = {
    url,
    products: [],
    cardCount: cards.length,
    sideProducts: [],
    pages: [],
    views: [],
    others: [],
  };
  listing.pages.push(...[nextPageUrl, ...outline.scriptedPageUrls].flatMap(targetOf));

  const [key, number] = [addresses.keyOf(url), addresses.pageNumberOf(url)];
  // Where categories and products are addressed alike, only the page that a link leads to can tell which it is.
  const ownPattern = rules.scope.kind === 'category' && rules.site.patternOf(url);
  const mayBeSubcategory = (link: ParsedLink): boolean => rules.site.patternOf(link.url) === ownPattern;
  for (const link of rules.admitted(outline.links)) {
    const { href } = link.url;
    if (products.has(href)) continue;
    const isSameList = addresses.keyOf(link.url) === key;
    if (link.purpose === 'next' || (isSameList && addresses.pageNumberOf(link.url) !== number))
      listing.pages.push(link.url);
    else if (link.zone === 'earlier') {
      if (cardPatterns.has(rules.site.patternOf(link.url)) || rules.looksLikeProduct(link)) products.set(href, link);
    } else if (sideHrefs.has(href)) listing.sideProducts.push(link);
    else if (addresses.isViewOf(link.url, url)) listing.views.push(link.url);
    else if (link.place === 'in-card' || !rules.looksLikeProduct(link) || mayBeSubcategory(link))
      listing.others.push(link);
    else if (cards.length === 0 && link.zone === 'content' && !sideHandles.has(rules.site.products.handleOf(link.url)))
      products.set(href, link);
    else listing.sideProducts.push(link);
  }
  // Structured data may list products that the page has not rendered yet. Their URLs may lack the cards' parameters, so
  // they are compared by handle.
  const handles = new Set(
    [...products.values(), ...listing.sideProducts].map((link) => rules.site.products.handleOf(link.url)),
  );
  for (const target of reading.listedUrls.flatMap(targetOf)) {
    if (!handles.has(rules.site.products.handleOf(target)) && rules.trustsCard(target))
      products.set(target.href, { url: target });
  }
  return { ...listing, products: [...products.values()] };
}
