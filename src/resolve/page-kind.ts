import type { Candidate, DescribedProduct } from '../model/candidate.js';
import { type Availability, MARKUP_SOURCES } from '../model/fields.js';
import type { NotAProduct, PageKind } from '../model/record.js';
import { identityOf } from '../page/identity.js';
import { type Layout, layoutOf } from '../page/layout/layout.js';
import { leadsElsewhere } from '../page/layout/tiles.js';
import { Zone } from '../page/layout/zones.js';
import { isChallenge, isNotFoundPage, isShell } from '../page/obstacles.js';
import type { Page } from '../page/page.js';
import { isHomePage } from '../page/urls.js';
import type { Findings } from '../sources/index.js';
import type { Declarations } from '../sources/proposals.js';
import { isUnavailable } from '../values/availability.js';
import { hasWording, isOnlyWording, type Topic } from '../values/wording.js';
import { candidatesFor } from './decide.js';
import { isSelling } from './price-claims.js';

/** Evidence for and against a page being about one product for sale. */
const WEIGHTS = {
  markupWithOffer: 4,
  markupAlone: 1.5,
  markupIdentifier: 1,
  state: 2.5,
  selectorPrice: 6,
  openGraphPrice: 2.5,
  openGraphType: 1,
  clearPrice: 2,
  loosePrice: 1,
  priceAtHeading: 1,
  buyButton: 1.5,
  soldOutNotice: 1.5,
  inStockNotice: 0.5,
  labelledIdentifier: 1,
  idInAddress: 1,
  productSections: 0.5,
  productPath: 0.5,
  unconfirmedMarkup: -2,
  cardsComeFirst: -3.5,
  manyButtons: -1.5,
  listingControls: -1,
  listingMarkup: -2,
  articleMarkup: -3,
  homePage: -3,
} as const;
const ENOUGH = 3;
const FEWEST_CARDS = 3;
const MANY_BUTTONS = 5;
/** In pieces of text: a page with fewer may be waiting for its scripts. */
const FULL_PAGE = 60;
/** In pieces of text from the heading. */
const BUTTON_REACH = 150;

const ARTICLE_TYPES = ['article', 'newsarticle', 'blogposting', 'review', 'recipe', 'techarticle'];
const LISTING_TYPES = ['collectionpage', 'searchresultspage', 'offercatalog'];
const PRODUCT_PATH =
  /\/(products?|produ[ck]t[eosy]?|produit|prodotto|p|dp|ip|itm|item|artikel|goods|listing)\/[^/]|[?&](products?_?id|pid)=/i;

/** Says what the page is instead, when it is not the page of one product. */
export function findOtherKind(page: Page, own: DescribedProduct[], { declared, notes }: Findings): NotAProduct | null {
  const layout = layoutOf(page);
  const facts = gatherFacts(page, layout, own, declared);
  const found = (Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[]).filter((fact) => facts[fact]);
  const score = found.reduce((sum, fact) => sum + WEIGHTS[fact], 0);
  notes.push(`Evidence of a product page: ${score}, where ${ENOUGH} is enough (${found.join(', ') || 'none'}).`);
  const isOnSale = facts.selectorPrice || ((facts.clearPrice || facts.markupWithOffer) && facts.buyButton);
  if (!isOnSale && !facts.markupWithOffer && isChallenge(page))
    return refuse('blocked', 'The page is a challenge or a refusal from bot defence.');
  if (!isOnSale && !facts.clearPrice && isNotFoundPage(page))
    return refuse('not-found', 'The page says that it was not found.');
  // State alone is all that a shell has to show.
  if (score >= ENOUGH || (facts.state && score >= WEIGHTS.state && layout.pieces.length <= FULL_PAGE)) return null;
  if (facts.cardsComeFirst || facts.listingMarkup || (facts.listingControls && layout.amounts.length >= FEWEST_CARDS)) {
    return refuse('listing', 'The page lists several products.');
  }
  if (!facts.articleMarkup && isShell(page))
    return refuse('needs-browser', 'The page is an empty shell that scripts fill in.');
  const mayLackOnlyPrice = !facts.articleMarkup && !facts.homePage && score >= 1.5 && !facts.loosePrice;
  if (mayLackOnlyPrice && page.externalScriptCount + page.scripts.length > 0) {
    return refuse('needs-browser', 'The page looks like a product, but scripts have yet to fill in its price.');
  }
  if (facts.homePage) return refuse('other', 'The page is a home page.');
  return refuse(
    'other',
    facts.articleMarkup ? 'The page is an article.' : 'Nothing on the page offers one product for sale.',
  );
}

function refuse(pageKind: PageKind, reason: string): NotAProduct {
  return { status: 'not-a-product', reason, pageKind };
}

function gatherFacts(
  page: Page,
  layout: Layout,
  own: DescribedProduct[],
  declared: Declarations,
): Record<keyof typeof WEIGHTS, boolean> {
  const from = (...sources: readonly Candidate['source'][]): DescribedProduct[] =>
    own.filter(({ source }) => sources.includes(source));
  const has = (
    field: Candidate['field'],
    products: DescribedProduct[],
    test = (_: Candidate): boolean => true,
  ): boolean =>
    candidatesFor(
      field,
      products.flatMap((product) => [product, ...product.variants.slice(0, 3)]),
    ).some(test);
  const [markup, state, visible] = [from(...MARKUP_SOURCES), from('embedded-state'), from('heuristic')];
  const shown = candidatesFor('price', visible).find(({ role }) => role === 'selling' || role === 'guess');
  const hasOffer = has('price', markup) || has('availability', markup);
  const button = layout.buttons.find(({ index, isHidden, kind, element }) => {
    const isLink =
      element.name === 'a' &&
      leadsElsewhere(element.attribs.href, page) &&
      !/cart|basket|checkout|add|buy|korb|panier/i.test(element.attribs.href ?? '');
    return !isHidden && !isLink && kind !== 'notify' && layout.distanceFromHeading(index) <= BUTTON_REACH;
  });
  const openGraphType = page.meta.get('og:type')?.[0]?.toLowerCase() ?? '';
  const isDeclared = (types: string[]): boolean => types.some((type) => declared.types.has(type));
  const cards = findCards(layout);
  const shownPlace =
    shown && layout.amounts.find(({ raw, element }) => raw === shown.raw && !layout.isAboutOthers(element))?.first;
  const isClear = shown !== undefined && !shown.weak;
  const isNumbered = (products: DescribedProduct[]): boolean =>
    (['sku', 'gtin', 'mpn'] as const).some((field) => has(field, products));
  const nearButtons = layout.buttons.filter(({ isHidden, kind }) => !isHidden && kind === 'buy');
  const ownPlace = Math.min(shownPlace ?? Infinity, button?.index ?? Infinity);
  return {
    markupWithOffer: hasOffer,
    markupAlone: !hasOffer && (has('name', markup) || has('lowPrice', markup)),
    markupIdentifier: isNumbered(markup),
    state:
      has('price', state, (price) => isSelling(price) && !price.weak) ||
      (has('name', state, ({ weak }) => !weak) && has('sku', state)),
    selectorPrice: has('price', from('selector')),
    openGraphPrice: has('price', from('open-graph'), isSelling),
    openGraphType: /^(og:)?product(\.item)?$/.test(openGraphType),
    clearPrice: isClear,
    loosePrice: shown?.weak === true,
    priceAtHeading:
      shownPlace !== undefined &&
      layout.titleMatch >= 0.35 &&
      layout.distanceFromHeading(shownPlace) <= (isClear ? 40 : 8),
    buyButton: button !== undefined,
    soldOutNotice: has('availability', visible, ({ value }) => isUnavailable(value as Availability)),
    inStockNotice: has('availability', visible, ({ weak, value }) => !weak && !isUnavailable(value as Availability)),
    labelledIdentifier: isNumbered(visible),
    idInAddress: (['productId', 'sku'] as const).some((field) =>
      has(field, own, ({ value }) => identityOf(page).hasIdInUrl(String(value))),
    ),
    productSections: hasSectionTitle(layout, 'description') || hasSectionTitle(layout, 'specifications'),
    productPath: PRODUCT_PATH.test(page.url.pathname + page.url.search),
    // Services and reviews mark themselves up as products to get stars in search results.
    unconfirmedMarkup:
      hasOffer && !shown && !button && layout.pieces.length > FULL_PAGE && !has('availability', visible),
    cardsComeFirst:
      cards.length >= FEWEST_CARDS &&
      (cards[FEWEST_CARDS - 1] as number) < ownPlace &&
      !(isClear && isNumbered(visible)),
    manyButtons: nearButtons.length >= MANY_BUTTONS && !isClear,
    listingControls: hasListingControls(layout),
    listingMarkup:
      isDeclared(LISTING_TYPES) ||
      openGraphType === 'product.group' ||
      (declared.listedUrls.length >= FEWEST_CARDS && !hasOffer && !button),
    articleMarkup:
      (isDeclared(ARTICLE_TYPES) || (openGraphType === 'article' && !hasOffer && !isClear)) && !(isClear && button),
    homePage: isHomePage(page.url) && !page.url.hash && (!page.canonicalUrl || isHomePage(page.canonicalUrl)),
  };
}

function hasSectionTitle(layout: Layout, topic: Topic): boolean {
  return layout.pieces.some(
    ({ text, zones }) => !(zones & Zone.related) && text.length <= 30 && isOnlyWording(text, topic),
  );
}

/** The places of the product cards below the heading, outside sections that are titled as suggestions. */
function findCards(layout: Layout): number[] {
  const start = layout.heading ? layout.placeOf(layout.heading) : 0;
  const places = new Map<unknown, number>();
  for (const { element, piece } of layout.amounts) {
    if (piece.index < start || piece.zones & (Zone.hidden | Zone.dialog) || places.size > 2 * FEWEST_CARDS) continue;
    const card = layout.tiles.tileOf(element);
    if (card && !places.has(card)) places.set(card, piece.index);
  }
  return [...places.values()];
}

function hasListingControls(layout: Layout): boolean {
  const away = Zone.frame | Zone.reviews | Zone.related | Zone.breadcrumbs;
  return layout.pieces.some(
    ({ text, zones, index }) =>
      !(zones & away) && text.length <= 40 && layout.distanceFromHeading(index) <= 40 && hasWording(text, 'listing'),
  );
}
