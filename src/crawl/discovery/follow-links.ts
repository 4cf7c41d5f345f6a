import { linkTarget, type PageLink as PlainLink } from '../../extract/outline/page-links.js';
import type { PageOutline } from '../../extract/outline/page-outline.js';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import { isHomePage, resolveUrl } from '../../page/urls.js';
import type { Lead } from './lesson.js';
import type { Territory } from './scope.js';
import type { Shop } from './shop.js';
import { isPlain, listingOf, nameOf, shapeOf, slugOf } from './url-forms.js';

type PageLink = Omit<PlainLink, 'href'> & { url: URL };

export interface LinkContext {
  shop: Shop;
  territory: Territory;
  /** How the page itself was found; absent for a start URL. */
  lead: Lead | undefined;
  /** Whether a link may be followed at all: the shop, the globs, and nothing that acts for a shopper. */
  admits(url: URL): boolean;
  /** What the site config's `productUrlGlobs` say; `null` without any. */
  matchesProductGlobs(url: URL): boolean | null;
}

export interface Followed {
  links: [URL, Lead][];
  /** The page shows products that none before it did. */
  isFruitful: boolean;
}

/** The links of a page that is not a product. */
export interface Listing {
  links: PageLink[];
  products: PageLink[];
  /** The further pages of this listing. */
  pages: PageLink[];
}

const SESSION_VALUE = /^(?=.*\d)[\w-]{8,}$/;
const PATHS_TO_SPOT_SESSION = 3;
const MOST_READ_HREFS = 100_000;

export function linksOfProduct(
  { variantUrls, outline }: Pick<CrawlReading, 'variantUrls' | 'outline'>,
  context: LinkContext,
): Followed {
  const { shop, territory, admits } = context;
  const links = variantUrls.flatMap((href): Followed['links'] => {
    const url = resolveUrl(href, territory.url);
    return url && admits(url) ? [[url, 'variant']] : [];
  });
  if (outline && territory.kind === 'shop') {
    const page = { url: new URL(outline.url) };
    if (shop.readHrefs.size > MOST_READ_HREFS) shop.readHrefs.clear();
    for (const { href, ...layout } of outline.links) {
      if (shop.readHrefs.has(href)) continue;
      shop.readHrefs.add(href);
      const link = { ...layout, url: new URL(href) };
      // The product's own options, reviews and pictures. Its variants were named above.
      const isOwn =
        link.url.pathname === page.url.pathname && !page.url.search && nameOf(link.url) === nameOf(page.url);
      if (!isOwn && admits(link.url)) links.push([link.url, isLikelyProduct(link, context) ? 'card' : 'link']);
    }
  }
  return { links, isFruitful: false };
}

export function readListing(outline: PageOutline, listedUrls: string[], context: LinkContext): Listing {
  const page = { url: new URL(outline.url) };
  const { shop, territory, admits } = context;
  const listed = listedUrls.flatMap((href): PageLink[] => {
    const url = linkTarget(href, page.url);
    return url ? [{ url, zone: 'content', card: 'price', isNext: false }] : [];
  });
  const links = [...listed, ...outline.links.map((link) => ({ ...link, url: new URL(link.href) }))].filter(({ url }) =>
    admits(url),
  );
  learnSessionParameters(links, shop.sessionParameters);

  const own = listingOf(page.url, shop.sessionParameters);
  const isOwn = ({ url }: PageLink): boolean => listingOf(url, shop.sessionParameters) === own;
  // A price filter looks like a card, but stays on the listing's path.
  const isFilter = ({ url }: PageLink): boolean =>
    nameOf(url) === nameOf(page.url) && url.pathname === page.url.pathname && !/\.\w+$|^\/$/.test(url.pathname);
  const likely = links.filter((link) => !isOwn(link) && !isFilter(link) && isLikelyProduct(link, context));
  const inContent = likely.filter(({ zone }) => zone === 'content');
  const products = territory.kind === 'shop' || inContent.length === 0 ? likely : inContent;
  return { links, products, pages: links.filter((link) => link.isNext || isOwn(link)) };
}

export function linksOfListing(url: URL, { links, products, pages }: Listing, context: LinkContext): Followed {
  const { shop, territory, lead } = context;
  const { sessionParameters, shown } = shop;
  const shownHere = shown.byListing.get(listingOf(url, sessionParameters)) ?? new Set<string>();
  const slugs = products.map((link) => slugOf(link.url, sessionParameters));
  const goesOn = slugs.some((slug) => !shownHere.has(slug));
  // A filter earns its place only with a product that nothing has named. A category may be the first to show one.
  const isFruitful = products.some(
    (link, n) => !shown.anywhere.has(slugs[n] ?? '') && (isPlain(url, sessionParameters) || !shop.isKnown(link.url)),
  );
  for (const slug of slugs) {
    shownHere.add(slug);
    shown.anywhere.add(slug);
  }
  const paginates = goesOn && (isFruitful || lead !== 'link');
  if (paginates) for (const link of pages) shown.byListing.set(listingOf(link.url, sessionParameters), shownHere);

  const followed: Followed['links'] = products.map((link) => [link.url, 'card']);
  for (const link of pages) followed.push([link.url, paginates ? 'next' : 'link']);
  const hasPrices = products.some(({ card }) => card === 'price');
  const isHome = territory.kind === 'shop' && (!lead || isHomePage(url));
  for (const { url: target, zone, card } of links) {
    if (card === 'price' && context.matchesProductGlobs(target) === false) continue;
    // Without priced cards, a category's content may be subcategories or plain links to products.
    if (!territory.covers(target) && (hasPrices || zone !== 'content' || isHomePage(target))) continue;
    followed.push([target, isHome && isPlain(target, sessionParameters) ? 'menu' : 'link']);
  }
  return { links: followed, isFruitful };
}

function isLikelyProduct({ url, card, zone }: PageLink, { shop, matchesProductGlobs }: LinkContext): boolean {
  const byGlobs = matchesProductGlobs(url);
  if (byGlobs !== null) return byGlobs;
  const shape = shapeOf(url);
  if (!shop.backlog.trustsCards(shape) || (isHomePage(url) && !url.hash)) return false;
  return card !== null || (zone !== 'frame' && zone !== 'breadcrumbs' && shop.backlog.isProductShape(shape));
}

/** A long token that a page puts on its links to several paths is a session, whatever the parameter is called. */
function learnSessionParameters(links: PageLink[], names: Set<string>): void {
  const paths = new Map<string, Set<string>>();
  for (const { url } of links) {
    if (!url.search) continue;
    for (const [name, value] of url.searchParams) {
      if (!SESSION_VALUE.test(value) || /id$|cat|path|collection/i.test(name.replace(/s(ess(ion)?)?_?id$/i, '')))
        continue;
      const carrying = (paths.get(`${name}=${value}`) ?? new Set()).add(url.pathname);
      paths.set(`${name}=${value}`, carrying);
      if (carrying.size >= PATHS_TO_SPOT_SESSION) names.add(name);
    }
  }
}
