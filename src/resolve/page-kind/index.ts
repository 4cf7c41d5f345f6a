import { isHomePage } from '../../identity/same-page.js';
import type { DescribedProduct } from '../../model/candidate.js';
import type { NotAProduct, PageKind } from '../../model/record.js';
import { layoutOf } from '../../page/layout/layout.js';
import { isChallenge, isNotFoundPage, isShell, runsScripts } from '../../page/obstacles.js';
import type { Page } from '../../page/page.js';
import type { Findings } from '../../sources/index.js';
import { findOtherSigns, type OtherSigns } from './other-signs.js';
import { findProductSigns, isSparse, type ProductSigns } from './product-signs.js';

type Signs = ProductSigns & OtherSigns;

/** The evidence for and against a page being about one product for sale. */
const WEIGHTS: Record<keyof Signs, number> = {
  selectorPrice: 6,
  markupWithOffer: 4,
  state: 2.5,
  openGraphPrice: 2.5,
  clearPrice: 2,
  markupAlone: 1.5,
  buyButton: 1.5,
  soldOutNotice: 1.5,
  markupIdentifier: 1,
  openGraphType: 1,
  loosePrice: 1,
  priceAtHeading: 1,
  buyForm: 1,
  labelledIdentifier: 1,
  idInAddress: 1,
  inStockNotice: 0.5,
  productSections: 0.5,
  productPath: 0.5,
  namedPicture: 0.5,
  listingControls: -1,
  nextPage: -1,
  manyButtons: -1.5,
  otherPath: -1.5,
  unconfirmedMarkup: -2,
  listingMarkup: -2,
  articleMarkup: -3,
  homePage: -3,
  cardsComeFirst: -3.5,
  listingAddress: -3.5,
  featuredProduct: -6,
  offerInCard: -9,
  sidePageAddress: -9,
};
const ENOUGH = 3;
/** With this much and no price, a page is worth showing to a browser. */
const WORTH_RENDERING = 1.5;

/** Says what the page is instead, when it is not the page of one product. */
export function findOtherKind(page: Page, own: DescribedProduct[], { declared, notes }: Findings): NotAProduct | null {
  const product = findProductSigns(page, own);
  const signs: Signs = { ...product.signs, ...findOtherSigns(page, product, declared) };
  const found = (Object.keys(WEIGHTS) as (keyof Signs)[]).filter((sign) => signs[sign]);
  const score = found.reduce((sum, sign) => sum + WEIGHTS[sign], 0);
  notes.push(`Evidence of a product page: ${score}, where ${ENOUGH} is enough (${found.join(', ') || 'none'}).`);

  const isOnSale = signs.selectorPrice || ((signs.clearPrice || signs.markupWithOffer) && signs.buyButton);
  if (!isOnSale && !signs.markupWithOffer && isChallenge(page))
    return refuse('blocked', 'The page is a challenge or a refusal from bot defence.');
  if (!isOnSale && !signs.clearPrice && isNotFoundPage(page))
    return refuse('not-found', 'The page says that it was not found.');
  // State, or meta tags, are all that a shell has to show.
  if (score >= ENOUGH || ((signs.state || signs.openGraphPrice) && score >= WEIGHTS.state && isSparse(page)))
    return null;
  return nameOtherKind(page, signs, score);
}

function nameOtherKind(page: Page, signs: Signs, score: number): NotAProduct {
  if (signs.articleMarkup) return refuse('other', 'The page is an article.');
  if (signs.sidePageAddress) return refuse('other', "The page holds a product's reviews or questions.");
  if (signs.offerInCard || signs.listingAddress) return refuse('listing', 'The page lists products.');
  if (signs.cardsComeFirst || signs.listingMarkup || (signs.listingControls && layoutOf(page).amounts.length > 2)) {
    return refuse('listing', 'The page lists several products.');
  }
  if (isShell(page)) return refuse('needs-browser', 'The page is an empty shell that scripts fill in.');
  if (isHomePage(page.url)) return refuse('other', 'The page is a home page.');
  if (score >= WORTH_RENDERING && !signs.loosePrice && !signs.clearPrice && runsScripts(page)) {
    return refuse('needs-browser', 'The page looks like a product, but scripts have yet to fill in its price.');
  }
  return refuse('other', 'Nothing on the page offers one product for sale.');
}

function refuse(pageKind: PageKind, reason: string): NotAProduct {
  return { status: 'not-a-product', reason, pageKind };
}
