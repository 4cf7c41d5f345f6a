import { isHomePage } from '../../identity/same-page.js';
import { withoutParameters } from '../../identity/url-parts.js';
import type { CandidateLink } from './link-queue.js';
import type { LinkRules, ParsedLink } from './link-rules.js';
import type { ListingPage } from './listing-page.js';
import type { FollowedLink } from './product-links.js';
import type { LinkKind, PageYield } from './report.js';
import { namesProducts } from './url-patterns.js';

export interface FollowedListing {
  links: FollowedLink[];
  gave: PageYield;
  /** The key of the listing that the page is a part or a view of. */
  key: string;
  /** How many products the page adds to that listing. */
  added: number;
}

/**
 * Records the products that a listing's page shows, and picks the links to follow from it. `via` is the link that led
 * to the page, and is absent for a start URL.
 */
export function followListing(page: ListingPage, via: CandidateLink | undefined, rules: LinkRules): FollowedListing {
  const { addresses, listings, products } = rules.site;
  const key = via?.listing ?? addresses.keyOf(page.url);
  const shownHere = listings.shownBy(key);
  const sizeBefore = shownHere.size;
  let gave: PageYield = via?.kind === 'view' && page.products.length > 0 ? 'same-products' : 'nothing-new';
  const links: FollowedLink[] = [];
  // Shops copy a view's parameters onto its links, where they make the same products look new.
  const carried = via?.kind === 'view' ? addresses.parametersOfView(page.url, key) : [];
  for (const { url: linked, card } of page.products) {
    const url = withoutParameters(
      linked,
      (name, value) => carried.includes(name) && page.url.searchParams.has(name, value),
    );
    // The name is part of the key, since two products can have one handle, as `/men/scarf` and `/women/scarf` do.
    const shown = `${products.handleOf(url)} ${card?.name ?? ''}`;
    if (gave === 'same-products' && !shownHere.has(shown)) gave = 'nothing-new';
    if (!listings.shownAnywhere.has(shown) && gave !== 'new-products') {
      if (!rules.site.isKnownProduct(url, card?.name ?? undefined)) gave = 'new-products';
      else if (via?.kind !== 'view') gave = 'first-shown';
    }
    if (carried.length === 0 || !shownHere.has(shown))
      links.push({ url: linked, kind: 'card', details: card?.name ? { name: card.name, card } : undefined });
    shownHere.add(shown);
    listings.shownAnywhere.add(shown);
  }
  const added = shownHere.size - sizeBefore;

  const pageKind = kindOfFurtherPages(via?.kind, gave, added, rules);
  if (pageKind) links.push(...page.pages.map((url) => ({ url, kind: pageKind, details: { listing: key } })));
  // Filters combine without end, so a view's links are followed only if it showed new products.
  if (via?.kind === 'view' && gave !== 'new-products') return { links, gave, key, added };
  const isFirstPage = via?.listing === undefined || via.kind === 'view';
  if (isFirstPage) {
    // Sorting or filtering an empty list cannot show a product.
    const views = page.views.filter((url) => page.products.length > 0 || addresses.keyOf(url) !== key);
    links.push(...views.map((url): FollowedLink => ({ url, kind: 'view', details: { listing: key } })));
  }
  const { kind } = rules.scope;
  if (kind === 'shop') links.push(...linksInShop(page, via, rules));
  if (kind === 'category' && isFirstPage && via?.kind !== 'view') links.push(...linksInCategory(page, rules));
  return { links, gave, key, added };
}

/** A listing's pages are followed while they show products that its earlier pages did not. */
function kindOfFurtherPages(
  via: LinkKind | undefined,
  gave: PageYield,
  added: number,
  rules: LinkRules,
): LinkKind | null {
  if (via === 'view') return added > 0 ? 'view' : null;
  if (added === 0 || (via === 'link' && gave === 'nothing-new')) return 'link';
  return gave === 'new-products' || rules.scope.kind !== 'shop' ? 'next' : 'later';
}

function linksInShop(page: ListingPage, via: CandidateLink | undefined, rules: LinkRules): FollowedLink[] {
  const { site } = rules;
  const isHome = !via || isHomePage(page.url);
  const sideProducts = page.sideProducts.filter(({ url }) => rules.trustsCard(url));
  return [
    ...sideProducts.map(({ url }): FollowedLink => ({ url, kind: 'card' })),
    // A link such as `index.php?route=common/home` only leads back to the page that the crawl began with.
    ...page.others
      .filter(({ url }) => !(url.search && isHomePage(url) && page.products.length > 0))
      .map(({ url }): FollowedLink => {
        return { url, kind: isHome && site.addresses.isPlain(url) ? 'section' : site.kindOfPlainLink(url) };
      }),
  ];
}

/**
 * The links to subcategories, and to pages that may prove to be subcategories. Menus and side boxes are left out, since
 * they lead out of the category.
 */
function linksInCategory(page: ListingPage, rules: LinkRules): FollowedLink[] {
  const { scope, site } = rules;
  const hasCards = page.products.length > 0;
  const crumbs = new Set(page.others.filter(({ zone }) => zone === 'breadcrumbs').map(({ url }) => url.href));
  const isElsewhere = (url: URL): boolean => site.addresses.haveFullPaths(url, scope.url) && !scope.isInCategory(url);
  const candidates = page.others.filter(({ url }) => !isHomePage(url) && !crumbs.has(url.href) && !isElsewhere(url));
  const isOwnPattern = (url: URL): boolean => !page.url.search || site.patternOf(url) === site.patternOf(page.url);
  const kindOfCategoryLink = ({ url, zone, place }: ParsedLink): LinkKind | null => {
    if (place === 'in-card') return null;
    if (scope.isInCategory(url))
      return zone === 'content' || !namesProducts(site.patternOf(url)) ? 'subcategory' : null;
    if (place !== 'submenu' && (zone !== 'content' || place === 'sibling')) return null;
    // On a shop with breadcrumbs, being an item in a list of links is too weak a sign of a subcategory.
    const isOffered = place === 'tile' || (place === 'item' && crumbs.size === 0);
    const isLikely = place === 'submenu' || place === 'subcategories' || (isOffered && !hasCards);
    return isLikely && isOwnPattern(url) ? 'tile' : 'probe';
  };
  const links = candidates.flatMap((link): FollowedLink[] => {
    const kind = kindOfCategoryLink(link);
    return kind ? [{ url: link.url, kind, details: hasCards ? undefined : { mayBeProduct: true } }] : [];
  });
  // A category page with several sections has lists besides its main one. A page with no cards and no other links may
  // have its list in what looks like a side box, or its subcategories in a side menu.
  const isBare = !hasCards && links.length === 0;
  const doubtful = [
    ...page.sideProducts.filter(({ zone }) => zone === 'content' || (isBare && zone === 'side')),
    ...candidates.filter(({ zone, place }) => isBare && zone === 'side' && place !== 'sibling'),
  ];
  return [...links, ...doubtful.map(({ url }): FollowedLink => ({ url, kind: 'probe' }))];
}
