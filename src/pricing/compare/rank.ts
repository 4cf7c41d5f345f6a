import type { OwnProduct } from '../../config/own-products/schema.js';
import type { ComparedOffer, ComparisonRow, NotRanked } from '../../model/comparison.js';
import type { Availability } from '../../model/fields.js';
import { compareAmounts, formatAmount, percentAbove } from '../../values/money.js';

export type Found = Pick<ComparisonRow, 'offers' | 'missedUrls'>;

/** A page that says nothing of its stock counts as in stock, since many speak of it only once there is none. */
const NOT_IN_STOCK = new Set<Availability | null>([
  'OutOfStock',
  'Discontinued',
  'PreOrder',
  'PreSale',
  'BackOrder',
  'Reserved',
]);
/** Where these are used, shops show prices before tax. Elsewhere they show them with it. */
const SHOWN_BEFORE_TAX = new Set<string | null>(['USD', 'CAD']);

export function rankOffers(
  own: OwnProduct,
  { offers, missedUrls }: Found,
  assumedCurrency: string | null,
): ComparisonRow {
  const currency = own.currency ?? assumedCurrency;
  const judged = offers
    .map((offer) => {
      const notRanked = offer.notRanked ?? whyNotRanked(offer, own, currency);
      // A large list has hundreds of thousands of offers, so only those that change are copied.
      return notRanked === offer.notRanked ? offer : { ...offer, notRanked };
    })
    .sort(
      (a, b) =>
        Number(a.notRanked !== null) - Number(b.notRanked !== null) ||
        compareAmounts(a.price ?? '0', b.price ?? '0') ||
        (a.url < b.url ? -1 : 1),
    );
  const ranked = judged.filter(({ notRanked }) => notRanked === null);
  const cheaperHosts = new Set(ranked.filter((offer) => isCheaper(offer, own.price)).map(({ host }) => host));
  const [cheapest] = ranked;
  return {
    sku: own.sku,
    name: own.name ?? null,
    price: formatAmount(own.price, currency),
    currency,
    cheapestPrice: cheapest?.price ?? null,
    cheapestHost: cheapest?.host ?? null,
    cheapestUrl: cheapest?.url ?? null,
    gapPercent: cheapest?.price ? percentAbove(own.price, cheapest.price) : null,
    rank: cheapest ? cheaperHosts.size + 1 : null,
    offers: judged,
    missedUrls,
  };
}

export function isCheaper({ price, notRanked }: ComparedOffer, ownPrice: string): boolean {
  return notRanked === null && price !== null && compareAmounts(price, ownPrice) < 0;
}

function whyNotRanked(offer: ComparedOffer, own: OwnProduct, currency: string | null): NotRanked | null {
  if (offer.condition !== null && offer.condition !== 'New') return 'not-new';
  if (NOT_IN_STOCK.has(offer.availability)) return 'not-in-stock';
  if (offer.price === null || Number(offer.price) === 0) return 'no-price';
  if (currency === null || offer.currency !== currency) return 'other-currency';
  const isUsuallyIncluded = !SHOWN_BEFORE_TAX.has(currency);
  return (offer.taxIncluded ?? isUsuallyIncluded) === (own.taxIncluded ?? isUsuallyIncluded) ? null : 'other-tax-basis';
}

/** The currency of products that state none: that of the list's other rows, else of most offers. `null` on a tie. */
export function assumeCurrency(products: readonly OwnProduct[], found: readonly Found[]): string | null {
  const stated = products.flatMap(({ currency }) => currency ?? []);
  const met =
    stated.length > 0 ? stated : found.flatMap(({ offers }) => offers.flatMap(({ currency }) => currency ?? []));
  const counts = new Map<string, number>();
  for (const currency of met) counts.set(currency, (counts.get(currency) ?? 0) + 1);
  const [first, second] = [...counts].sort((a, b) => b[1] - a[1]);
  return first && first[1] !== second?.[1] ? first[0] : null;
}
