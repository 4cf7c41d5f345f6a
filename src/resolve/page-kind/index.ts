import { isHomePage } from '../../identity/same-page.js';
import type { DescribedProduct } from '../../model/candidate.js';
import { FITTED_WEIGHTS, type KindSign } from '../../model/fitted-weights.js';
import { toProbability, weigh } from '../../model/linear-model.js';
import type { NotAProduct, PageKind } from '../../model/record.js';
import { layoutOf } from '../../page/layout/layout.js';
import { isChallenge, isNotFoundPage, isShell, runsScripts } from '../../page/obstacles.js';
import type { Page } from '../../page/page.js';
import type { Findings } from '../../sources/index.js';
import { findOtherSigns, type OtherSigns } from './other-signs.js';
import { findProductSigns, isSparse, type ProductSigns } from './product-signs.js';

type Signs = ProductSigns & OtherSigns;
type KindSigns = Signs & { always: true; bareShell: boolean; awaitsScripts: boolean };

/** These signs are too rare in the labelled pages to fit weights for, so their weights are fixed. */
export const RULED_KIND_WEIGHTS: Record<Exclude<keyof KindSigns, KindSign | 'awaitsScripts'>, number> = {
  selectorPrice: 8,
  listingAddress: -4,
  offerInCard: -14,
  sidePageAddress: -14,
};
/** A page with no price is sent to a browser if its probability of being a product's is at least this. */
const WORTH_RENDERING = 0.15;
/** The probability from which a page counts as a product's. */
const LEAST_PRODUCT_PROBABILITY = 0.5;
/** Sorting and filtering controls mark a listing only on a page with at least this many amounts. */
const FEWEST_AMOUNTS_OF_LISTING = 3;
// biome-ignore format: a list of names
const OFFER_SIGNS = ['selectorPrice', 'markupWithOffer', 'markupAlone', 'state', 'openGraphPrice', 'soldOutNotice', 'loosePrice', 'clearPrice'] as const;

/** The evidence for and against a page being about one product for sale. */
export function findKindSigns(page: Page, own: DescribedProduct[], { declared }: Findings): KindSigns {
  const product = findProductSigns(page, own);
  const { state, openGraphPrice } = product.signs;
  // A page that scripts have yet to fill has only embedded state or meta tags to show that it is a product's.
  const bareShell = (state || openGraphPrice) && isSparse(page);
  const awaitsScripts =
    product.place === Infinity &&
    !OFFER_SIGNS.some((sign) => product.signs[sign]) &&
    (runsScripts(page) || isShell(page));
  return { always: true, bareShell, awaitsScripts, ...product.signs, ...findOtherSigns(page, product, declared) };
}

/** Says what the page is instead, when it is not the page of one product. */
export function findOtherKind(page: Page, own: DescribedProduct[], findings: Findings): NotAProduct | null {
  const signs = findKindSigns(page, own, findings);
  const probability = toProbability(weigh<KindSign>(signs, FITTED_WEIGHTS.pageKind) + weigh(signs, RULED_KIND_WEIGHTS));
  const found = Object.keys(signs).filter((sign) => sign !== 'always' && signs[sign as keyof KindSigns]);
  findings.notes.push(
    `The probability of a product page is ${probability.toFixed(2)} (${found.join(', ') || 'no signs'}).`,
  );
  return (
    findObstacle(page, signs) ?? (isProductPage(signs, probability) ? null : nameOtherKind(page, signs, probability))
  );
}

/**
 * A page whose scripts have yet to fill in its offer gives no record, however probable it is that it is a product's.
 */
export function isProductPage({ awaitsScripts }: { awaitsScripts?: unknown }, probability: number): boolean {
  return probability >= LEAST_PRODUCT_PROBABILITY && !awaitsScripts;
}

export function findObstacle(page: Page, signs: Signs): NotAProduct | null {
  const isOnSale = signs.selectorPrice || ((signs.clearPrice || signs.markupWithOffer) && signs.buyButton);
  if (!isOnSale && !signs.markupWithOffer && isChallenge(page))
    return refuse('blocked', 'The page is a challenge or a refusal from bot defence.');
  if (!isOnSale && !signs.clearPrice && isNotFoundPage(page))
    return refuse('not-found', 'The page says that it was not found.');
  return null;
}

function nameOtherKind(page: Page, signs: Signs, probability: number): NotAProduct {
  if (signs.articleMarkup) return refuse('other', 'The page is an article.');
  if (signs.sidePageAddress) return refuse('other', "The page holds a product's reviews or questions.");
  if (signs.offerInCard || signs.listingAddress) return refuse('listing', 'The page lists products.');
  if (
    signs.cardsComeFirst ||
    signs.listingMarkup ||
    (signs.listingControls && layoutOf(page).amounts.length >= FEWEST_AMOUNTS_OF_LISTING)
  ) {
    return refuse('listing', 'The page lists several products.');
  }
  if (isShell(page)) return refuse('needs-browser', 'The page is an empty shell that scripts fill in.');
  if (isHomePage(page.url)) return refuse('other', 'The page is a home page.');
  if (probability >= WORTH_RENDERING && !signs.loosePrice && !signs.clearPrice && runsScripts(page)) {
    return refuse('needs-browser', 'The page looks like a product, but scripts have yet to fill in its price.');
  }
  return refuse('other', 'Nothing on the page offers one product for sale.');
}

function refuse(pageKind: PageKind, reason: string): NotAProduct {
  return { status: 'not-a-product', reason, pageKind };
}
