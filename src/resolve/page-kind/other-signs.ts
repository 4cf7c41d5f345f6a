import type { Element } from 'domhandler';
import { wordOverlap } from '../../identity/names.js';
import { isHomePage } from '../../identity/same-page.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { cssPathOf } from '../../page/tree.js';
import { visibleAmountsOf } from '../../sources/heuristic/price-ranking.js';
import type { Declarations } from '../../sources/proposals.js';
import { anyOf, CATEGORY_PATH_WORDS } from '../../values/code-words.js';
import { wordsOf } from '../../values/text.js';
import { hasWording } from '../../values/wording.js';
import { namesListing, namesSidePage } from './address-signs.js';
import { isOfferInCard } from './offer-in-card.js';
import { isSparse, type ProductEvidence } from './product-signs.js';

/** A declared name that overlaps the heading less than this names something else. */
const LEAST_NAME_OVERLAP = 0.4;
const LONGEST_CONTROL_TEXT = 40;

export type OtherSigns = Record<
  | 'cardsComeFirst'
  | 'offerInCard'
  | 'listingAddress'
  | 'sidePageAddress'
  | 'manyButtons'
  | 'likeOffers'
  | 'markupOfCard'
  | 'listingControls'
  | 'listingMarkup'
  | 'nextPage'
  | 'otherPath'
  | 'articleMarkup'
  | 'unconfirmedMarkup'
  | 'homePage'
  | 'featuredProduct',
  boolean
>;

const FEWEST_CARDS = 3;
/** The amounts of one buy box are at most this many pieces of text apart. */
const OFFER_SIZE = 5;
const MANY_BUTTONS = 5;
/** A listing's controls are looked for within this many pieces of text from the heading. */
const CONTROLS_REACH = 40;
const ARTICLE_TYPES = [
  'article',
  'newsarticle',
  'blogposting',
  'review',
  'recipe',
  'techarticle',
  'jobposting',
  'discussionforumposting',
];
const LISTING_TYPES = ['collectionpage', 'searchresultspage', 'offercatalog'];
const NON_SHOP_SEGMENT = anyOf(
  'blogs?|news|magazine?|guides?|search|tags?|pricing|donate|careers|jobs|forums?|threads',
);
const LISTING_SEGMENT = anyOf(CATEGORY_PATH_WORDS, 'product-categor(?:y|ies|ie|ia)|brands?');
const OTHER_PATH = new RegExp(`/${NON_SHOP_SEGMENT}(/|$)|/${LISTING_SEGMENT}(/[^/]*)?/?$`, 'i');

/** What marks a page as a listing, an article or a home page, whatever product markup it carries. */
export function findOtherSigns(page: Page, evidence: ProductEvidence, declared: Declarations): OtherSigns {
  const { signs, place, declaredName, declaredPrice } = evidence;
  const layout = layoutOf(page);
  const cards = findCardPlaces(layout);
  const openGraphType = page.meta.get('og:type')?.[0]?.toLowerCase();
  const isDeclared = (types: string[]): boolean => types.some((type) => declared.types.has(type));
  const isOffered =
    signs.clearPrice || signs.loosePrice || signs.buyButton || signs.soldOutNotice || signs.inStockNotice;
  // A listing that marks itself up as a product takes the price of one of its cards, so a price that no card shows is
  // the page's own.
  const hasPriceOfItsOwn =
    (signs.markupIdentifier || signs.openGraphType) &&
    !!declaredPrice &&
    !layout.amounts.some(({ amount }) => amount === declaredPrice);
  // A product page may show its accessories first. It is told from a listing by having an item number of its own.
  const isOneProduct =
    hasPriceOfItsOwn ||
    ((signs.clearPrice || signs.loosePrice || signs.soldOutNotice) &&
      (signs.labelledIdentifier || (signs.idInAddress && signs.productSections)));
  const isHome = isHomePage(page.url) && (!page.canonicalUrl || isHomePage(page.canonicalUrl));
  const isUnderOtherHeading =
    !!declaredName &&
    !!layout.name &&
    wordOverlap(new Set(wordsOf(declaredName)), new Set(wordsOf(layout.name))) < LEAST_NAME_OVERLAP;
  return {
    cardsComeFirst:
      (cards[place === Infinity && !signs.markupWithOffer && !signs.state ? 0 : FEWEST_CARDS - 1] ?? Infinity) <
        place && !isOneProduct,
    offerInCard: isOfferInCard(page, evidence),
    listingAddress: namesListing(page.url),
    sidePageAddress: namesSidePage(page.url),
    markupOfCard: isUnderOtherHeading && (cards[FEWEST_CARDS - 1] ?? Infinity) < place && !isOneProduct,
    likeOffers: !signs.markupWithOffer && !signs.state && hasSimilarOffers(page),
    manyButtons:
      !signs.clearPrice &&
      layout.buttons.filter(({ isHidden, kind }) => !isHidden && kind === 'buy').length >= MANY_BUTTONS,
    listingControls: hasListingControls(layout),
    listingMarkup:
      isDeclared(LISTING_TYPES) ||
      openGraphType === 'product.group' ||
      (declared.listedUrls.length >= FEWEST_CARDS && !signs.markupWithOffer && !signs.buyButton),
    nextPage: page.links.some(({ attribs }) => attribs.rel === 'next' && /page|[?&]p=/i.test(attribs.href ?? '')),
    otherPath: OTHER_PATH.test(page.url.pathname) && !/\/products?\/[^/]/.test(page.url.pathname),
    // Blog software gives every page `og:type` "article", including the pages of its shop.
    articleMarkup:
      (isDeclared(ARTICLE_TYPES) || (openGraphType === 'article' && !signs.markupWithOffer && !signs.clearPrice)) &&
      !(signs.clearPrice && signs.buyButton),
    // Services and reviews mark themselves up as products to get stars in search results.
    unconfirmedMarkup: signs.markupWithOffer && !isOffered && !hasPriceOfItsOwn && !isSparse(page),
    homePage: isHome && !isSparse(page),
    featuredProduct: isHome && (isUnderOtherHeading || cards.length >= FEWEST_CARDS),
  };
}

/** The places of the first product cards below the heading. */
function findCardPlaces(layout: Layout): number[] {
  const start = layout.heading ? layout.placeOf(layout.heading) : 0;
  const places = new Map<Element, number>();
  for (const { element, piece } of layout.amounts) {
    const card = piece.index < start || piece.zones & (Zone.hidden | Zone.dialog) ? null : layout.tiles.tileOf(element);
    if (card && !places.has(card)) places.set(card, piece.index);
    if (places.size >= FEWEST_CARDS) break;
  }
  return [...places.values()];
}

/**
 * Whether the best amount is one of several that share a template and lie well apart, as in a table of plans or a range
 * of models.
 */
function hasSimilarOffers(page: Page): boolean {
  const [best, ...others] = visibleAmountsOf(page).ranked;
  if (!best || best.signs.chosen || best.signs.underOwnName) return false;
  const layout = layoutOf(page);
  const path = cssPathOf(best.amount.shown.element);
  const alike = others.filter(
    ({ amount: { shown, role }, signs }) =>
      role === best.amount.role &&
      !(shown.piece.zones & (Zone.hidden | Zone.related | Zone.option)) &&
      !signs.inChoice &&
      Math.abs(layout.stepsBetween(best.amount.shown.first, shown.first)) > OFFER_SIZE &&
      cssPathOf(shown.element) === path,
  );
  return new Set([best, ...alike].map(({ amount }) => amount.shown.amount)).size >= FEWEST_CARDS;
}

function hasListingControls(layout: Layout): boolean {
  const away = Zone.frame | Zone.reviews | Zone.related | Zone.breadcrumbs;
  return layout.pieces.some(
    ({ text, zones, index }) =>
      !(zones & away) &&
      text.length <= LONGEST_CONTROL_TEXT &&
      layout.distanceFromHeading(index) <= CONTROLS_REACH &&
      hasWording(text, 'listing'),
  );
}
