import type { Element } from 'domhandler';
import type { Card } from '../model/listing.js';
import type { Amount } from '../page/layout/amounts.js';
import type { Layout } from '../page/layout/layout.js';
import { Zone } from '../page/layout/zones.js';
import { textOf } from '../page/text.js';
import { readAmountRoles } from '../sources/heuristic/price-marks.js';
import { statesReduction } from '../sources/heuristic/price-reductions.js';
import { isQualified, type ReadAmount } from '../sources/heuristic/price-roles.js';
import { amountRatio, compareAmounts, HIGHEST_TAX_RATIO } from '../values/money.js';
import { CONDITION_ROLES } from '../values/price-conditions.js';
import { hasWording } from '../values/wording.js';

export interface CardPrice {
  price: Amount | null;
  regular: Amount | null;
  gap: Card['priceGap'];
  /** Every amount on the card, whatever it is. */
  amounts: Amount[];
}

/** A card with more amounts than this shows a table of variants or of quantities. */
const MOST_AMOUNTS = 24;
/** An amount with more text than this around it is part of a description. */
const LONGEST_LABELS = 60;
/** The zones of a card that shoppers do not see at a glance. */
export const UNSEEN = Zone.hidden | Zone.dialog | Zone.option;

/** The one amount on a card that anyone pays for the product, by the roles that amounts have on a product's page. */
export function readCardPrice(layout: Layout, card: Element, name: string | null): CardPrice {
  const stated = amountsIn(layout, card).filter((index) => isStatedAsPrice(layout, index, card, name));
  const indexes = withoutOtherOffers(layout, stated);
  const amounts = indexes.map((index) => layout.amounts[index] as Amount);
  const without = (gap: Card['priceGap']): CardPrice => ({ price: null, regular: null, gap, amounts });
  if (amounts.every(({ amount }) => amount === '0')) return without('not-shown');
  if (amounts.length > MOST_AMOUNTS || saysPriceIsWithheld(layout, card, name)) return without('doubt');

  const all = readAmountRoles(layout, indexes, { element: card, name });
  const described = all.filter(({ shown }) => shown.amount !== '0');
  const selling = findSelling(layout, described);
  if (selling.some(({ isFrom }) => isFrom) || described.some(({ role }) => role === 'range')) return without('range');
  const [price] = selling;
  if (!price || selling.some(({ shown }) => shown.amount !== price.shown.amount)) return without('doubt');
  const higher = described.filter((other) => other.role === 'regular' && isBelow(price, other));
  if (higher.some((end) => isRangeTo(layout, price.shown, end.shown))) return without('range');
  if (isCardPriceDoubtful(price, all, higher)) return without('doubt');
  return { price: price.shown, regular: higher[0]?.shown ?? null, gap: null, amounts };
}

/** Whether the amount is visible, and is not part of the name or the description. */
function isStatedAsPrice(layout: Layout, index: number, card: Element, name: string | null): boolean {
  const { piece, raw } = layout.amounts[index] as Amount;
  const isInName = /\p{L}{3}/u.test(piece.text.replace(raw, '')) && !!name?.includes(piece.text);
  const isInProse = piece.text.length - raw.length > LONGEST_LABELS;
  return !isInName && !isInProse && !(piece.zones & ~layout.zonesOf(card) & UNSEEN);
}

/**
 * Drops the amounts in links or buttons that follow the price and have words of their own, such as "More options from
 * $458".
 */
function withoutOtherOffers(layout: Layout, indexes: number[]): number[] {
  const controlOf = (index = -1): Element | null => layout.amounts[index]?.piece.control ?? null;
  if (controlOf(indexes[0])) return indexes;
  return indexes.filter((index) => {
    const control = controlOf(index);
    const words = control ? textOf(control, { limit: LONGEST_LABELS }) : '';
    return !/\p{L}{4}/u.test(words) || hasWording(words, 'buy');
  });
}

function saysPriceIsWithheld(layout: Layout, card: Element, name: string | null): boolean {
  return layout.pieces
    .slice(layout.placeOf(card), layout.placeAfter(card))
    .some(
      ({ text, zones }) =>
        !(zones & UNSEEN) && text.length <= LONGEST_LABELS && text !== name && hasWording(text, 'priceOnRequest'),
    );
}

/** The places in `layout.amounts` of a card's amounts. */
export function amountsIn(layout: Layout, card: Element): number[] {
  const [start, end] = [layout.placeOf(card), layout.placeAfter(card)];
  let [low, high] = [0, layout.amounts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((layout.amounts[middle] as Amount).piece.index < start) low = middle + 1;
    else high = middle;
  }
  const indexes: number[] = [];
  for (let at = low; (layout.amounts[at]?.piece.index ?? end) < end; at++) indexes.push(at);
  return indexes;
}

function findSelling(layout: Layout, amounts: ReadAmount[]): ReadAmount[] {
  // Beside an amount with a currency sign, a bare number is a count of points or of reviews.
  const selling = prefer(
    amounts.filter((amount) => amount.role === 'selling' && !hasCondition(amount)),
    ({ shown }) => shown.currencyRaw !== null,
  );
  const [first, second] = selling;
  // BigCommerce calls every price `withoutTax`, which does not make the list price beside it the gross one.
  const net = amounts.find(
    ({ role, context }) => role === 'net' && !hasWording(`${context.before} ${context.after}`, 'taxExcluded'),
  );
  if (first?.isCalledRegular && !second && net) {
    first.role = 'regular';
    return [net];
  }
  if (selling.length === 2 && first && second) {
    const [lower, higher] = isBelow(first, second) ? [first, second] : [second, first];
    if (isGrossOf(second, first)) return [second];
    if (statesReduction(layout, lower, higher)) {
      higher.role = 'regular';
      return [lower];
    }
  }
  // PrestaShop puts a lone price in a `product-price-and-shipping`.
  const [only] = amounts;
  if (amounts.length === 1 && only?.role === 'shipping' && only.isRoleDoubtful && isNamedOnlyAsPrice(only))
    return [only];
  // A price that is crossed out only in favour of a member's is still what everyone else pays.
  const isForMembers = ({ role, isRoleDoubtful }: ReadAmount): boolean => CONDITION_ROLES.has(role) && !isRoleDoubtful;
  const isStillPaid = ({ role, isCalledSelling }: ReadAmount): boolean =>
    role === 'regular' && (amounts.some(isForMembers) || (isCalledSelling && amounts.some(hasCondition)));
  return first ? selling : amounts.filter(isStillPaid);
}

/** Anyone can choose a way of paying, so that is no condition. */
function hasCondition({ condition }: ReadAmount): boolean {
  return !!condition && condition !== 'waived' && condition !== 'payment-method';
}

/**
 * Whether two amounts are joined as a range, as in "$8 to $11". Their roles miss that in a list that is hidden until
 * scripts have run.
 */
function isRangeTo({ pieces }: Layout, low: Amount, high: Amount): boolean {
  return high.first === low.last + 2 && /^([-–—~]|to|bis|à)$/i.test(pieces[low.last + 1]?.text ?? '');
}

function isNamedOnlyAsPrice({ context: { before, ownNames } }: ReadAmount): boolean {
  return !hasWording(before, 'shipping') && /(^| )(product-)?price( |$)/.test(ownNames[0] ?? '');
}

function prefer(amounts: ReadAmount[], test: (amount: ReadAmount) => boolean): ReadAmount[] {
  return amounts.some(test) ? amounts.filter(test) : amounts;
}

/** Whether the second amount is the first with tax, as in "¥1,000 with tax ¥1,100". */
function isGrossOf(gross: ReadAmount, net: ReadAmount): boolean {
  return (
    hasWording(gross.context.before, 'taxIncluded') &&
    isBelow(net, gross) &&
    amountRatio(gross.shown.amount, net.shown.amount) < HIGHEST_TAX_RATIO
  );
}

function isCardPriceDoubtful(price: ReadAmount, all: ReadAmount[], higher: ReadAmount[]): boolean {
  // An unknown label on the lower of two amounts may be a condition.
  if (isQualified(price) && !price.isCalledSelling && higher.some(({ isGuessedRegular }) => isGuessedRegular))
    return true;
  // It is a doubt if an amount labelled as the selling price was guessed to be the old one, or a lower one is crossed
  // out.
  if (higher.some(({ isGuessedRegular, isCalledSelling }) => isGuessedRegular && isCalledSelling)) return true;
  if (all.some((other) => other.role === 'regular' && other.shown.amount !== '0' && isBelow(other, price))) return true;
  // The sale price beside a "regular price" may be zero, or be taken for a saving by a class like `discount-value`.
  const mayBeLower = (other: ReadAmount): boolean =>
    other.shown.amount === '0'
      ? other.role === 'selling'
      : other.isRoleDoubtful && other.role === 'saving' && isBelow(other, price);
  return price.isCalledRegular && all.some(mayBeLower);
}

function isBelow(a: ReadAmount, b: ReadAmount): boolean {
  return compareAmounts(a.shown.amount, b.shown.amount) < 0;
}
