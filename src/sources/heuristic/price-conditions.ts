import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { amountRatio, compareAmounts } from '../../values/money.js';
import { readCondition } from '../../values/price-conditions.js';
import { hasWording } from '../../values/wording.js';
import { areOtherCurrencies } from './price-pairs.js';
import type { ReadAmount } from './price-roles.js';

/** In pieces of text: how far apart two amounts of one buy box can be. */
export const PRICE_BOX = 14;
/** The most words that a condition such as "with club card" has. A longer text is an advertisement. */
const LONGEST_CONDITION = 3;
const APART = Zone.hidden | Zone.related | Zone.dialog | Zone.option;
/** No club or coupon price is this many times lower than the plain price, so such an amount is something else. */
const DEEPEST_CONDITION = 8;

export function shareBox(layout: Layout, { shown: a }: ReadAmount, { shown: b }: ReadAmount): boolean {
  return (
    Math.abs(layout.stepsBetween(a.first, b.first)) <= PRICE_BOX && ((a.piece.zones ^ b.piece.zones) & APART) === 0
  );
}

/** Gives a role to each amount whose words set it apart from a plain price in the same box. */
export function markConditions(layout: Layout, amounts: ReadAmount[]): void {
  for (const amount of amounts) {
    // A "member's price" that equals the crossed-out regular price is open to everyone, so it has no condition.
    const isSameAsRegular = (other: ReadAmount): boolean =>
      other.role === 'regular' && other.shown.amount === amount.shown.amount && shareBox(layout, amount, other);
    if (amount.role === amount.condition && amounts.some(isSameAsRegular))
      [amount.role, amount.condition] = ['selling', null];
    const isLabelled = amount.isRoleDoubtful && amount.role === amount.condition;
    if (isLabelled && !hasHigherInBox(layout, amount, amounts) && isAdvertisement(layout, amount, amounts))
      amount.role = 'selling';
  }
  const payable = amounts.filter(({ role }) => role === 'selling');
  for (const amount of payable) {
    const { condition, context } = amount;
    const others = (): ReadAmount[] =>
      payable.filter((other) => other !== amount && other.role === 'selling' && shareBox(layout, amount, other));
    if (condition && condition !== 'waived') {
      const plain = others().filter((other) => isPlainPriceFor(other, amount));
      // A cash price may be followed by the total of the instalments. That total is not a price without conditions.
      if (
        condition === 'payment-method' &&
        plain.length > 0 &&
        plain.every((other) => isCreditPriceAfter(other, amount, amounts))
      ) {
        for (const other of plain) [other.role, other.isRoleDoubtful] = ['payment-method', false];
        [amount.condition, amount.hasOtherLabel, amount.isCalledSelling] = ['waived', false, true];
        continue;
      }
      if (plain.length === 0) {
        if (isAdvertisement(layout, amount, amounts)) amount.condition = null;
        continue;
      }
      amount.role = condition;
      amount.isRoleDoubtful = condition === 'payment-method' || !context.note.isAttached;
      for (const other of plain) other.isCalledRegular = false;
    } else if (isEstimate(amount) && others().some((other) => areOtherCurrencies(amount.shown, other.shown))) {
      [amount.role, amount.isRoleDoubtful] = ['converted', false];
    } else if (isTotalWithDeposit(amount) && others().length > 0) {
      [amount.role, amount.isRoleDoubtful] = ['total', false];
    }
  }
}

/** "Extra 10% off with code" beside the only price offers a further reduction, and is no condition on that price. */
function isAdvertisement(layout: Layout, amount: ReadAmount, amounts: ReadAmount[]): boolean {
  const { above, before, note } = amount.context;
  const words = [before, note.text, above].find((text) => readCondition(text)) ?? '';
  if (words.includes('%') || hasWording(words, 'saving') || hasWording(words, 'free')) return true;
  if (amount.role === 'tier') return false;
  if (hasHigherInBox(layout, amount, amounts) || hasWording(words, 'priceLabel') || /^\p{Ll}/u.test(words))
    return false;
  return /\d/.test(words) || words.split(' ').length > LONGEST_CONDITION;
}

function hasHigherInBox(layout: Layout, amount: ReadAmount, amounts: ReadAmount[]): boolean {
  return amounts.some(
    (other) =>
      (other.role === 'selling' || other.role === 'regular') &&
      compareAmounts(other.shown.amount, amount.shown.amount) > 0 &&
      shareBox(layout, amount, other),
  );
}

function isPlainPriceFor(other: ReadAmount, conditional: ReadAmount): boolean {
  const [plain, lower] = [other.shown, conditional.shown];
  if (other.condition && other.condition !== 'waived') return false;
  if (compareAmounts(plain.amount, lower.amount) <= 0 || areOtherCurrencies(plain, lower)) return false;
  if (amountRatio(plain.amount, lower.amount) > DEEPEST_CONDITION) return false;
  // An amount with a class such as `old-price` and no label is probably crossed out by CSS, so nobody pays it.
  const isOnlyNamedOld = other.isCalledRegular && !/\p{L}/u.test(other.context.before + other.context.note.text);
  return !isOnlyNamedOld && (conditional.context.note.isAttached || !other.isCalledRegular);
}

function isCreditPriceAfter(price: ReadAmount, cash: ReadAmount, amounts: ReadAmount[]): boolean {
  const { shown, context } = price;
  const next = amounts[amounts.indexOf(price) + 1];
  const hasInstalments =
    next?.role === 'instalment' &&
    next.shown.first <= shown.last + 1 &&
    /^\p{Ll}/u.test(context.before || context.after);
  const words = `${context.before} ${context.after}`;
  return (
    shown.first > cash.shown.first && (hasInstalments || /\d\s?[x×]/.test(words) || hasWording(words, 'instalment'))
  );
}

function isEstimate({ context: { before, note } }: ReadAmount): boolean {
  const isNoted = note.isAttached && hasWording(note.text, 'estimate') && !hasWording(note.text, 'shipping');
  return /[≈~]\s?$/.test(before) || hasWording(before, 'estimate') || isNoted;
}

function isTotalWithDeposit({ context: { before } }: ReadAmount): boolean {
  return hasWording(before, 'deposit') && !hasWording(before, 'without');
}
