import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { type Availability, type Field, MARKUP_SOURCES, type Source } from '../../model/fields.js';
import { identityOf } from '../../page/identity.js';
import type { Button } from '../../page/layout/buttons.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { leadsElsewhere } from '../../page/layout/tiles.js';
import { Zone } from '../../page/layout/zones.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { noPriceSignsOf, placeOfNotice } from '../../sources/heuristic/price-absence.js';
import { isUnavailable } from '../../values/availability.js';
import { anyOf, PRODUCT_PATH_WORDS } from '../../values/code-words.js';
import { isOnlyWording } from '../../values/wording.js';
import { candidatesFor } from '../decide.js';
import { isSelling } from '../price/claims.js';

export type ProductSigns = Record<
  | 'selectorPrice'
  | 'markupWithOffer'
  | 'markupAlone'
  | 'markupIdentifier'
  | 'state'
  | 'openGraphPrice'
  | 'openGraphType'
  | 'clearPrice'
  | 'loosePrice'
  | 'priceAtHeading'
  | 'buyButton'
  | 'buyForm'
  | 'soldOutNotice'
  | 'inStockNotice'
  | 'labelledIdentifier'
  | 'idInAddress'
  | 'productSections'
  | 'productPath'
  | 'namedPicture'
  | 'namedByTitle'
  | 'reducedPrice'
  | 'priceWithheld'
  | 'quantityField'
  | 'productWithoutPrice',
  boolean
>;

export interface ProductEvidence {
  signs: ProductSigns;
  /** Where the product's price, its buy button or a notice in their place first stands among the pieces of text. */
  place: number;
  /** The name that markup or state gives it. */
  declaredName: string | undefined;
  /** The price that markup gives it. */
  declaredPrice: string | undefined;
}

/** How far from the heading each may stand, in pieces of text. */
const REACH = { button: 150, clearPrice: 40, loosePrice: 8 } as const;
/** A page with no more pieces of text than this may be waiting for its scripts. */
const FULL_PAGE = 60;
/** A page with this many quantity fields is a listing. */
const QUANTITY_FIELDS_OF_LISTING = 5;
/** A nearly empty page with more amounts than this is not taken for one product's price range. */
const MOST_AMOUNTS_OF_RANGE = 2;
const LONGEST_SECTION_TITLE = 30;
const VARIANTS_SAMPLED = 3;
/** How well a heading must match the page's title to count as its name. */
const NAMES_THE_PAGE = 0.35;
const PRODUCT_PATH = new RegExp(
  `/${anyOf(PRODUCT_PATH_WORDS, 'produ[ck]t[osy]|pdp|ip|artikel|listing')}/[^/]|[?&](products?_?id|pid)=`,
  'i',
);

export function isSparse(page: Page): boolean {
  return layoutOf(page).pieces.length <= FULL_PAGE;
}

export function findProductSigns(page: Page, own: DescribedProduct[]): ProductEvidence {
  const layout = layoutOf(page);
  const from = (...sources: readonly Source[]): DescribedProduct[] =>
    own.filter(({ source }) => sources.includes(source));
  const [markup, state, visible] = [from(...MARKUP_SOURCES), from('embedded-state'), from('heuristic')];
  const shown = candidatesFor('price', visible).find(({ role }) => role === 'selling' || role === 'guess');
  const shownPlace =
    shown && layout.amounts.find(({ raw, element }) => raw === shown.raw && !layout.isAboutOthers(element))?.first;
  const button = findOwnButton(page, layout);
  const hasOffer = has(markup, 'price') || has(markup, 'availability');
  const isNamedByTitle = layout.titleMatch >= NAMES_THE_PAGE;
  const isSoldOut = ({ value }: Candidate): boolean => isUnavailable(value as Availability);
  const soldOutNotice = has(visible, 'availability', isSoldOut);
  const isInAddress = ({ value }: Candidate): boolean => identityOf(page).hasIdInUrl(String(value));
  const hasProductAddress = PRODUCT_PATH.test(page.url.pathname + page.url.search);
  const productSections = hasProductSections(layout);
  const signs: ProductSigns = {
    selectorPrice: has(from('selector'), 'price'),
    markupWithOffer: hasOffer,
    markupAlone: !hasOffer && (has(markup, 'name') || has(markup, 'lowPrice')),
    markupIdentifier: isNumbered(markup),
    state: has(state, 'price', (price) => isSelling(price) && !price.weak) || has(state, 'sku', ({ weak }) => !weak),
    openGraphPrice: has(from('open-graph'), 'price', isSelling),
    openGraphType: /^(og:)?product(\.item)?$/i.test(page.meta.get('og:type')?.[0] ?? ''),
    clearPrice: shown !== undefined && !shown.weak,
    loosePrice: shown?.weak === true,
    priceAtHeading:
      shownPlace !== undefined &&
      (isNamedByTitle || isSparse(page)) &&
      layout.distanceFromHeading(shownPlace) <= (shown?.weak ? REACH.loosePrice : REACH.clearPrice),
    buyButton: button !== undefined,
    buyForm: button !== undefined && (visible.some(({ pickers }) => pickers?.length) || hasQuantityField(page, layout)),
    quantityField: button === undefined && hasQuantityField(page, layout),
    namedByTitle: isNamedByTitle,
    priceWithheld: isNamedByTitle && shown === undefined && !!noPriceSignsOf(page).priceWithheld,
    reducedPrice: has(visible, 'regularPrice'),
    productWithoutPrice: isNamedByTitle && shown === undefined && hasProductAddress && productSections,
    soldOutNotice,
    inStockNotice: has(visible, 'availability', (stock) => !stock.weak && !isSoldOut(stock)),
    labelledIdentifier: isNumbered(visible),
    idInAddress: has(own, 'productId', isInAddress) || has(own, 'sku', isInAddress),
    productSections,
    productPath: hasProductAddress,
    namedPicture:
      has(visible, 'image') && isNamedByTitle && (shown !== undefined || button !== undefined || soldOutNotice),
  };
  // A price range in markup usually means a category. On a nearly empty page it counts as the product's offer.
  if (isSparse(page) && has(markup, 'lowPrice') && layout.amounts.length <= MOST_AMOUNTS_OF_RANGE)
    [signs.markupWithOffer, signs.markupAlone] = [true, false];
  return {
    signs,
    place: Math.min(
      shownPlace ?? Infinity,
      button?.index ?? Infinity,
      (isNamedByTitle && shown === undefined && placeOfNotice(page)) || Infinity,
    ),
    declaredName: candidatesFor('name', [...markup, ...state])[0]?.value as string | undefined,
    declaredPrice: candidatesFor('price', markup).find(isSelling)?.value as string | undefined,
  };
}

function has(
  products: DescribedProduct[],
  field: Field,
  test: (candidate: Candidate) => boolean = () => true,
): boolean {
  return products.some((product) =>
    candidatesFor(field, [product, ...product.variants.slice(0, VARIANTS_SAMPLED)]).some(test),
  );
}

function isNumbered(products: DescribedProduct[]): boolean {
  return has(products, 'sku') || has(products, 'gtin') || has(products, 'mpn');
}

/** A "Buy now" link to another page is an advertisement, unless it leads to the basket. */
function findOwnButton(page: Page, layout: Layout): Button | undefined {
  return layout.buttons.find(({ index, isHidden, kind, element: { name, attribs } }) => {
    const isAdvert =
      name === 'a' &&
      leadsElsewhere(attribs.href, page) &&
      !/cart|basket|checkout|add|buy|korb|panier/i.test(attribs.href ?? '');
    return !isHidden && !isAdvert && kind !== 'notify' && layout.distanceFromHeading(index) <= REACH.button;
  });
}

function hasQuantityField(page: Page, layout: Layout): boolean {
  const fields = elementsNamed(page, 'input', 'select').filter(({ attribs }) =>
    /qty|quantity/i.test(attribs.name ?? ''),
  );
  return (
    fields.length < QUANTITY_FIELDS_OF_LISTING &&
    fields.some(
      (field) => !layout.isAboutOthers(field) && layout.distanceFromHeading(layout.placeOf(field)) <= REACH.button,
    )
  );
}

function hasProductSections(layout: Layout): boolean {
  return layout.pieces.some(
    ({ text, zones, element }) =>
      text.length <= LONGEST_SECTION_TITLE &&
      !(zones & (Zone.related | Zone.option | Zone.reviews)) &&
      (!(zones & Zone.frame) || element.attribs.href?.startsWith('#')) &&
      (isOnlyWording(text, 'description') || isOnlyWording(text, 'specifications')),
  );
}
