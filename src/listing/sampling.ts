import type { ProductSummary } from '../model/product-summary.js';
import type { ProductRecord, Variant } from '../model/record.js';
import { isUnavailable } from '../values/availability.js';
import { amountRatio, compareAmounts, HIGHEST_TAX_RATIO } from '../values/money.js';

export const FEWEST_SAMPLES = 5;
const PRODUCTS_PER_SAMPLE = 200;

export function sampleSizeFor(products: number): number {
  return Math.min(products, Math.max(FEWEST_SAMPLES, Math.round(products / PRODUCTS_PER_SAMPLE)));
}

/** The kinds of product whose prices and stock go wrong in different ways. */
export type SampleKind = 'variants' | 'sale' | 'sold-out' | 'plain';

export function sampleKindOf(summary: ProductSummary): SampleKind {
  if (summary.variants.length > 0) return 'variants';
  if (isUnavailable(summary.availability)) return 'sold-out';
  return summary.regularPrice ? 'sale' : 'plain';
}

/**
 * The places of all products in the order in which to sample them: the kinds take turns, and each kind's first few
 * are spread over its whole length. `offset`, from 0 to 1, moves the choice, so that each run checks other products.
 */
export function sampleOrderOf(kinds: readonly string[], offset: number): number[] {
  const byKind = new Map<string, number[]>();
  for (const [place, kind] of kinds.entries()) {
    byKind.set(kind, byKind.get(kind) ?? []);
    byKind.get(kind)?.push(place);
  }
  const lists = [...byKind.values()].map((places) => spread(places, offset));
  const order: number[] = [];
  for (let turn = 0; order.length < kinds.length; turn++)
    for (const list of lists) order.push(...list.slice(turn, turn + 1));
  return order;
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Reorders the places in steps of about 0.618 of their number, so that any first few are spread evenly. */
function spread(places: number[], offset: number): number[] {
  const { length } = places;
  const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));
  let step = Math.round(length * GOLDEN_RATIO);
  while (commonDivisor(step, length) !== 1) step++;
  return places.map((_, turn) => places[(Math.floor(offset * length) + turn * step) % length] as number);
}

type Offer = Pick<Variant, 'price' | 'regularPrice' | 'currency' | 'availability'>;

/**
 * How the prices from a feed or a card differ from the page's, worded as the end of a sentence. A value that either
 * lacks is not a difference.
 */
export function findPriceDifference(listed: ProductRecord, page: ProductRecord): string | null {
  const there = `on ${page.url}`;
  return (
    pairWithPageOffers(listed, page)
      .map(([offer, own]) => comparePrices(offer, own, there))
      .find(Boolean) ?? null
  );
}

export function findStockDifference(listed: ProductRecord, page: ProductRecord): string | null {
  for (const [{ availability: said }, { availability: shown }] of pairWithPageOffers(listed, page)) {
    if (said && shown && isUnavailable(said) !== isUnavailable(shown))
      return `says ${said}, but the stock on ${page.url} is ${shown} (perhaps a stale cache)`;
  }
  return null;
}

function pairWithPageOffers(listed: ProductRecord, page: ProductRecord): [Offer, Offer][] {
  const variantsOnPage = new Map(page.variants.map((variant) => [variant.id, variant]));
  const ofVariants = listed.variants.flatMap((variant): [Offer, Offer][] => {
    const own = variantsOnPage.get(variant.id);
    return own ? [[variant, own]] : [];
  });
  return [[listed, page], ...ofVariants];
}

/** Under `variants: rows`, each row has an id, so the feed must list the very variants that the page does. */
export function findVariantDifference(listed: ProductRecord, page: ProductRecord): string | null {
  const idsOf = ({ variants }: ProductRecord): string =>
    variants
      .map(({ id }) => id)
      .sort()
      .join();
  return idsOf(listed) === idsOf(page) ? null : `lists other variants than there are on ${page.url}`;
}

function comparePrices(listed: Offer, page: Offer, there: string): string | null {
  const money = (amount: string, { currency }: Offer): string => `${amount} ${currency ?? ''}`.trim();
  if (listed.currency && page.currency && listed.currency !== page.currency)
    return `is in ${listed.currency}, but the price ${there} is in ${page.currency}, as for another market`;
  if (listed.price && page.price && compareAmounts(listed.price, page.price) !== 0) {
    const ratio = amountRatio(page.price, listed.price);
    const cause = Math.max(ratio, 1 / ratio) < HIGHEST_TAX_RATIO ? 'tax, another market' : 'another market';
    return `says ${money(listed.price, listed)}, but the price ${there} is ${money(page.price, page)} (${cause} or a stale cache)`;
  }
  if (listed.regularPrice && page.regularPrice && compareAmounts(listed.regularPrice, page.regularPrice) !== 0)
    return `gives a regular price of ${listed.regularPrice}, but the one ${there} is ${page.regularPrice}`;
  return null;
}
