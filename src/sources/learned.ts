import type { Candidate, DescribedProduct } from '../model/candidate.js';
import type { LearnedLayout, PricePlace } from '../model/shop-profile.js';
import type { Amount } from '../page/layout/amounts.js';
import { type Layout, layoutOf } from '../page/layout/layout.js';
import type { Piece } from '../page/layout/pieces.js';
import {
  isInView,
  type PlacedAmount,
  placedAmountsOf,
  roughPlaceOf,
  rowLabelBefore,
  templatePathOf,
  withWords,
} from '../page/layout/places.js';
import type { Page } from '../page/page.js';
import { readStockWording } from '../values/availability.js';
import { compareAmounts } from '../values/money.js';
import { Proposals } from './proposals.js';

/** The values that a page shows at the places learned from the shop's other pages. */
export interface LearnedReading {
  product: DescribedProduct;
  support: PricePlace['support'];
  /** Amounts beside the price at places that no page used for learning had. This page may use another template. */
  unfamiliarAmounts: string[];
}

/** An amount within this many pieces of text from the price counts as beside it. */
const BESIDE_PRICE = 8;
const LONGEST_TEXT = 80;
const CODE_AT_END = /^(.*[:：#]\s*|.*\s|)(\S+)$/;
const SUPPORTS: PricePlace['support'][] = ['proven', 'seen', 'borrowed'];

/**
 * The amount at the best learned place that the page has. It is `null` if two equally good places show different
 * amounts.
 */
export function findLearnedPrice(
  page: Page,
  { prices }: LearnedLayout,
): (PlacedAmount & PricePlace) | null | undefined {
  const present = placedAmountsOf(page).flatMap((amount) =>
    prices.filter(({ place }) => place === amount.place).map((place) => ({ ...amount, ...place })),
  );
  const [best, ...others] = present.sort(
    (a, b) => a.rank - b.rank || SUPPORTS.indexOf(a.support) - SUPPORTS.indexOf(b.support),
  );
  return others.some(({ rank, shown }) => rank === best?.rank && shown.amount !== best.shown.amount) ? null : best;
}

/** Whether the layout could find a price, exactly or roughly, on a page that has its amounts at these places. */
export function mayFindPrice({ prices }: LearnedLayout, amountPlaces: readonly string[]): boolean {
  const loosely = (place: string): string => roughPlaceOf(place) ?? place;
  const shown = new Set(amountPlaces.map(loosely));
  return prices.some(({ place }) => shown.has(loosely(place)));
}

/** `null` when the page shows no price where the layout expects one. */
export function readLearned(page: Page, learned: LearnedLayout): LearnedReading | null {
  const price = findLearnedPrice(page, learned);
  if (!price || price.shown.amount === '0') return null;
  const layout = layoutOf(page);
  const proposals = new Proposals(page, 'learned', []);
  const product = proposals.product('body', 'own');
  const currency = learned.currencies[signOf(page, price.shown)];
  proposals.addShownAmount(product, 'price', { ...price.shown, currencyRaw: null }, price.place, { currency });
  proposals.add(product, 'currency', currency, price.place);

  const others = placedAmountsOf(page).filter(({ shown }) => shown.amount !== price.shown.amount);
  const regular = others.find(
    ({ place, shown }) => learned.regularPrices.includes(place) && compareAmounts(shown.amount, price.shown.amount) > 0,
  );
  if (regular) proposals.addShownAmount(product, 'regularPrice', regular.shown, regular.place);
  const sku = onlyValue(layout, learned.skus, skuAt);
  if (sku) proposals.add(product, 'sku', sku.value, sku.place);
  const stock = onlyValue(layout, learned.stock, stockAt);
  if (stock) proposals.add(product, 'availability', stock.value, stock.place);

  const unfamiliarAmounts = others.filter(
    ({ place, shown }) =>
      !learned.amounts.includes(place) && Math.abs(layout.stepsBetween(price.shown.first, shown.first)) <= BESIDE_PRICE,
  );
  return { product, support: price.support, unfamiliarAmounts: unfamiliarAmounts.map(({ shown }) => shown.amount) };
}

/** The amounts at roughly the learned place of the price, and those beside them at places that were never learned. */
export function readRoughly(page: Page, learned: LearnedLayout): Candidate[] {
  const layout = layoutOf(page);
  const taught = learned.prices.filter(({ support }) => support !== 'borrowed');
  const rough = new Set(taught.flatMap(({ place }) => roughPlaceOf(place) ?? []));
  const unknown = placedAmountsOf(page).filter(
    ({ place }) => !learned.amounts.includes(place) || taught.some((known) => known.place === place),
  );
  const near = unknown.filter(({ place }) => rough.has(roughPlaceOf(place) ?? ''));
  const isBeside = ({ shown }: PlacedAmount): boolean =>
    near.some((other) => Math.abs(layout.stepsBetween(other.shown.first, shown.first)) <= BESIDE_PRICE);
  const proposals = new Proposals(page, 'learned', []);
  return unknown.filter(isBeside).flatMap((amount) => {
    const traits = { role: near.includes(amount) ? 'selling' : 'secondary' } as const;
    const shown = { ...amount.shown, currencyRaw: null };
    return proposals.addShownAmount({ candidates: [] }, 'price', shown, amount.place, traits) ?? [];
  });
}

/**
 * The key under which a currency is learned. It includes the locale, since one host may use `$` for several markets.
 */
export function signOf(page: Page, { currencyRaw }: Amount): string {
  return `${page.locale ?? ''} ${currencyRaw ?? ''}`;
}

export interface PlacedText {
  place: string;
  value: string;
}

/** The piece's last word, as in "SKU: AB-12". */
export function skuAt(layout: Layout, { text, element, index }: Piece): PlacedText | undefined {
  const [, words = '', value] = CODE_AT_END.exec(text) ?? [];
  return value
    ? { place: withWords(templatePathOf(element), words || rowLabelBefore(layout, index)), value }
    : undefined;
}

/** Only the first class goes into the place, since later ones change with the stock, as in `stock out-of-stock`. */
export function stockAt(_: Layout, { text, element }: Piece): PlacedText | undefined {
  const value = readStockWording(text);
  return value ? { place: templatePathOf(element, 1), value } : undefined;
}

/** The value at the given places, if the page has just one there. */
export function onlyValue(layout: Layout, places: string[], read: typeof skuAt): PlacedText | undefined {
  const tags = new Set(places.map((place) => /(?:^| > )([\w-]+)[^ ]*(?: ".*)?$/.exec(place)?.[1]));
  const found = layout.pieces.flatMap((piece) => {
    if (!tags.has(piece.element.name) || piece.text.length > LONGEST_TEXT || !isInView(layout, piece)) return [];
    const placed = read(layout, piece);
    return placed && places.includes(placed.place) ? placed : [];
  });
  return found.every(({ value }) => value === found[0]?.value) ? found[0] : undefined;
}
