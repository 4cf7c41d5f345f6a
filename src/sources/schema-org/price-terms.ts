import type { MoneyRole } from '../../model/fields.js';
import { layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { parseMarkupAmount } from '../../values/price-text.js';
import { type Item, itemsOf, literalOf, localName, propertyTextOf } from './item.js';

/** What an offer's or a price specification's amount is. Nobody is charged a `notional` one today. */
export type Terms = MoneyRole | 'notional';

/**
 * Extraction has no clock, so that a saved page always gives the same result. Dates before this one are known to be
 * past. For later dates, the visible page decides which price applies.
 */
const KNOWN_PAST = '2026-12-01';
const ONE_PIECE = /^(c62|h87|ea|each|pcs?|piece|stk)$/i;
const PERIOD = /^(ann|mon|wee|day|hur|year|month|week|hour)(s|ly)?$/i;

/** The condition under which a whole offer holds. Its first specification may state the least quantity for it. */
export function conditionOfOffer(offer: Item): MoneyRole | undefined {
  if (offer.properties.has('validformembertier')) return 'member';
  if (isLease(offer)) return 'instalment';
  return [offer, ...itemsOf(offer, 'pricespecification').slice(0, 1)].some(needsSeveral) ? 'tier' : undefined;
}

export function termsOfSpecification(specification: Item): Terms {
  const has = (name: string): boolean => specification.properties.has(name);
  const priceType = priceTypeOf(specification);
  const component = localName(propertyTextOf(specification, 'pricecomponenttype') ?? '');
  if (/minimum\s?advertised|^map$|invoice/.test(priceType)) return 'notional';
  if (/list|strike|msrp|srp|regular|rrp/.test(priceType)) return 'regular';
  if (specification.types.some((type) => /delivery|payment/.test(type)) || /fee$/.test(component)) return 'shipping';
  if (has('validformembertier') || has('membershippointsearned') || component === 'subscription') return 'member';
  if (has('billingduration') || /installment|downpayment/.test(component) || isLease(specification))
    return 'instalment';
  if (needsSeveral(specification)) return 'tier';
  const [quantity] = itemsOf(specification, 'referencequantity');
  // With a `valueReference` (100 ml), the quantity is the pack's (750 ml), and so is the price.
  if (quantity?.properties.has('valuereference')) return 'selling';
  const unit = propertyTextOf(quantity ?? specification, 'unitcode', 'unittext');
  if (!unit || ONE_PIECE.test(unit)) return 'selling';
  return PERIOD.test(unit) ? 'instalment' : 'unit';
}

export function priceTypeOf(specification: Item): string {
  return localName(propertyTextOf(specification, 'pricetype') ?? '');
}

export function isSecondHand(offer: Item): boolean {
  return /used|refurb|damaged/i.test(propertyTextOf(offer, 'itemcondition') ?? '');
}

function isLease(item: Item): boolean {
  return item.properties.has('leaselength') || /leaseout$/i.test(propertyTextOf(item, 'businessfunction') ?? '');
}

function needsSeveral(item: Item): boolean {
  return itemsOf(item, 'eligiblequantity').some(
    (quantity) => Number(propertyTextOf(quantity, 'minvalue', 'value')) > 1,
  );
}

/**
 * Of several prices for one thing, those that have ended (`earlier`) or not begun (`notional`). One always stays,
 * since many shops never renew the date on a price that still holds.
 */
export function findOutOfDate(rivals: readonly Item[], page: Page): Map<Item, Terms> {
  const outOfDate = new Map<Item, Terms>();
  const periods = rivals.map((item) => ({ item, ...periodOf(item) }));
  if (periods.length < 2 || new Set(periods.map(({ start, end }) => `${start} ${end}`)).size === 1) return outOfDate;
  const shown = periods.filter(({ item }) => isShownAsPayable(item, page));
  const running = periods.filter(({ start, end }) => start < KNOWN_PAST && end >= KNOWN_PAST);
  const [current] = [...shown, ...running, ...periods.toSorted((a, b) => b.end.localeCompare(a.end))];
  for (const { item, start, end } of periods) {
    if (!current || item === current.item || (start === current.start && end === current.end)) continue;
    const isUnseen = !shown.some((period) => period.item === item);
    if (!isUnseen) continue;
    if (end < KNOWN_PAST || (shown.length > 0 && end < current.end)) outOfDate.set(item, 'earlier');
    else if (start >= KNOWN_PAST && start > current.start) outOfDate.set(item, 'notional');
  }
  return outOfDate;
}

/** The days on which an offer starts and ends, as ISO dates, which can be compared as strings. */
function periodOf(item: Item): { start: string; end: string } {
  const dayOf = (...names: string[]): string | undefined =>
    /^\d{4}-\d\d-\d\d/.exec(propertyTextOf(item, ...names) ?? '')?.[0];
  return { start: dayOf('validfrom') ?? '0000', end: dayOf('validthrough', 'pricevaliduntil') ?? '9999' };
}

export function amountOfOffer(item: Item, page: Page): string | undefined {
  const price = [item, ...itemsOf(item, 'pricespecification')]
    .map((holder) => literalOf(holder, 'price'))
    .find(Boolean);
  if (!price || typeof price.text === 'boolean') return undefined;
  return parseMarkupAmount(price.text, { locale: page.locale ?? undefined })?.amount;
}

/** Whether the product's own part of the visible page has the item's price, not crossed out. */
export function isShownAsPayable(item: Item, page: Page): boolean {
  const wanted = amountOfOffer(item, page);
  const layout = layoutOf(page);
  return layout.amounts.some(
    ({ amount, piece, element }) =>
      amount === wanted && !(piece.zones & (Zone.struck | Zone.hidden)) && !layout.isAboutOthers(element),
  );
}
