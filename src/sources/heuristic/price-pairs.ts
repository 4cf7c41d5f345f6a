import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { closest, contains, UpTo } from '../../page/tree.js';
import { currenciesOfSign } from '../../values/currency.js';
import { amountRatio, compareAmounts, HIGHEST_TAX_RATIO, isWithTax } from '../../values/money.js';
import { hasWording, isOnlyWording } from '../../values/wording.js';
import { markSavings, statesReduction } from './price-reductions.js';
import { isQualified, type ReadAmount } from './price-roles.js';

/** Two amounts this close, in pieces of text, are read as one statement. */
const BESIDE = 4;
/** No sale takes off more than nine tenths. */
const DEEPEST_DISCOUNT = 10;
const MORE_PROMINENT = 1.5;
const FAR_MORE_PROMINENT = 2.5;
const ROUNDING = 0.01;
const HALF_PRICE = 2;
const FEWEST_PARTS = 2;
const RANGE_WORD = /^\s*([-–—~〜～]|to|through|bis|à|a|tot|do|до)\s*$/i;
/** Hidden text between two amounts may put them this many times further apart than `BESIDE`. */
const SPREAD_FACTOR = 3;
const LONGEST_PLAIN_LABEL = 12;
/** Each amount is compared with this many amounts after it. */
const FOLLOWING_COMPARED = 3;

/**
 * Decides how neighbouring amounts relate: old and new price, net and gross, a range, and so on. They must be in the
 * page's order.
 */
export function relateNeighbours(layout: Layout, amounts: ReadAmount[]): void {
  markSavings(layout, amounts);
  for (const [index, first] of amounts.entries()) {
    const next = amounts[index + 1];
    if (first.role !== 'selling' && first.role !== 'converted' && next?.role === 'selling' && restates(first, next))
      [next.role, next.isRoleDoubtful] = ['converted', false];
    for (const second of amounts.slice(index + 1, index + 1 + FOLLOWING_COMPARED)) {
      const areRivals =
        first.role === 'selling' && second.role === 'selling' && first.shown.amount !== second.shown.amount;
      if (areRivals && areBeside(layout, first, second)) relate(layout, first, second);
    }
  }
}

/** Whether the next amount repeats the first in another currency, as in "10 € (19,56 лв.)" or "10 € / 19,56 лв.". */
function restates({ shown: first }: ReadAmount, { shown: next, context }: ReadAmount): boolean {
  return next.first - first.last <= 2 && /^(\([^)]*|[/|=≈~])$/.test(context.before) && areOtherCurrencies(first, next);
}

export function areOtherCurrencies({ currencyRaw: first }: Amount, { currencyRaw: second }: Amount): boolean {
  if (!first || !second || first === second) return false;
  return !currenciesOfSign(first).some((code) => currenciesOfSign(second).includes(code));
}

export function areBeside(layout: Layout, { shown: a }: ReadAmount, { shown: b }: ReadAmount): boolean {
  const [first, second] = a.first <= b.first ? [a, b] : [b, a];
  if (second.first - first.last > SPREAD_FACTOR * BESIDE || layout.stepsBetween(first.last, second.first) > BESIDE + 1)
    return false;
  return ((a.piece.zones ^ b.piece.zones) & (Zone.hidden | Zone.related | Zone.dialog)) === 0;
}

function relate(layout: Layout, first: ReadAmount, second: ReadAmount): void {
  if (areOtherCurrencies(first.shown, second.shown)) {
    // A price is followed by its conversion to another currency.
    if (first.prominence > second.prominence - FAR_MORE_PROMINENT) second.role = 'converted';
    return;
  }
  // `RSD` and `din.` are one currency, but `$` beside `US$` is another dollar.
  const signs = [first, second].map(({ shown }) => shown.currencyRaw);
  const isOtherDollar = signs[0] !== signs[1] && /[A-Z].*[$£¥]|[$£¥].*[A-Z]/.test(signs.join(''));
  const rises = compareAmounts(first.shown.amount, second.shown.amount) < 0;
  const [lower, higher] = rises ? [first, second] : [second, first];
  // A number with no currency sign beside a price is seldom money, unless its label or position marks it as the old
  // price.
  if (
    isOtherDollar ||
    (signs[0] !== signs[1] && signs.includes(null) && !higher.isCalledRegular && !standsAsOldPrice(higher, lower))
  )
    return;
  const ratio = amountRatio(higher.shown.amount, lower.shown.amount);
  const between = textBetween(layout, first, second);
  if (rises && RANGE_WORD.test(between)) [first.isFrom, second.role] = [true, 'range'];
  else if (isSuperseded(first, second)) [first.role, first.isGuessedRegular] = ['regular', true];
  else if (isInstalmentRow(lower, ratio)) [lower.role, lower.isRoleDoubtful] = ['instalment', false];
  else if (ratio < HIGHEST_TAX_RATIO && areNetAndGross(lower, higher)) {
    // The first amount is the main one, unless the page displays the second more prominently.
    const isHeavier =
      second.prominence > first.prominence + MORE_PROMINENT ||
      (second.context.isEmphasised && !first.context.isEmphasised);
    const lighter = isPlayedDown(first) || (!isPlayedDown(second) && isHeavier) ? first : second;
    // Japanese shops must show what is paid, tax included, and many still print the net amount larger.
    const follower = /税込/.test(higher.context.before + higher.context.after) ? lower : lighter;
    follower.role = follower === lower ? 'net' : 'gross';
  } else if (
    higher.isCalledRegular &&
    !(lower.isCalledRegular && lower.prominence < higher.prominence - MORE_PROMINENT)
  ) {
    // Beside a "normal price", the lower one may be for card holders only.
    [higher.role, higher.isGuessedRegular] = ['regular', !lower.isCalledSelling && isQualified(lower)];
  } else if (isUnitPriceOf(lower, higher, ratio)) [lower.role, lower.isRoleDoubtful] = ['unit', false];
  else if (ratio < DEEPEST_DISCOUNT && isPlainPair(lower, higher, between))
    [higher.role, higher.isGuessedRegular] = ['regular', !statesReduction(layout, lower, higher)];
}

function textBetween(layout: Layout, { shown: first }: ReadAmount, { shown: second }: ReadAmount): string {
  if (first.last >= second.first) return first.after;
  const pieces = layout.pieces.slice(first.last + 1, second.first).filter(({ zones }) => !(zones & Zone.hidden));
  return [first.after, ...pieces.map(({ text }) => text), second.before].join(' ').trim();
}

/**
 * Whether the two are one price without and with tax. "Incl. VAT" on the higher amount alone is not enough, since a
 * regular price often has that note too.
 */
function areNetAndGross(lower: ReadAmount, higher: ReadAmount): boolean {
  if (lower.taxIncluded === false) return higher.taxIncluded ?? !higher.isCalledRegular;
  return (
    lower.taxIncluded === null &&
    higher.taxIncluded === true &&
    !higher.isCalledRegular &&
    (/^\(/.test(higher.context.before) ||
      (hasWording(higher.context.before, 'taxIncluded') && isWithTax(lower.shown.amount, higher.shown.amount)))
  );
}

/** In a chain of reductions such as "$120 $90 Sale: $108", the labelled amount is the one to pay. */
function isSuperseded({ context }: ReadAmount, { context: next }: ReadAmount): boolean {
  return (
    context.before === '' &&
    context.followsHigherAmount &&
    /[:：]$/.test(next.before) &&
    isOnlyWording(next.before, 'selling')
  );
}

/** A row of a table of instalments: their number, the amount of one, and the total. */
function isInstalmentRow({ context }: ReadAmount, ratio: number): boolean {
  const count = /^\d\d?$/.test(context.before) ? Number(context.before) : 0;
  return count >= FEWEST_PARTS && ratio >= count - ROUNDING && ratio <= count * HIGHEST_TAX_RATIO;
}

function isPlayedDown({ context }: ReadAmount): boolean {
  return context.ownNames.some((names) => /-ex\b|\b(small|sm|secondary|muted)\b/.test(names));
}

/** "100 g = 1 €" on either side of the price; "($2 each)" and "$2/ea" after it. */
function isUnitPriceOf(lower: ReadAmount, higher: ReadAmount, ratio: number): boolean {
  const hasUnit = ({ context }: ReadAmount): boolean => /^(\/\s?\p{L}|each\b)/iu.test(context.after);
  if (lower.isCalledSelling || /[=(]$/.test(higher.context.before)) return false;
  if (lower.context.before.endsWith('=')) return true;
  const isPart = lower.context.before.endsWith('(') || (ratio >= FEWEST_PARTS && hasUnit(lower) && !hasUnit(higher));
  return isPart && lower.shown.first >= higher.shown.first && lower.taxIncluded === null;
}

/** Whether the higher amount has no currency sign, stands right before the price, and is less than twice as much. */
function standsAsOldPrice({ shown: higher }: ReadAmount, { shown: lower }: ReadAmount): boolean {
  return (
    !higher.currencyRaw && higher.last + 1 === lower.first && amountRatio(higher.amount, lower.amount) < HALF_PRICE
  );
}

/** "50 ml" and "100 ml", or a word after the higher amount alone, make it another offer and not an old price. */
function areDifferentOffers({ context: lower }: ReadAmount, { context: higher }: ReadAmount): boolean {
  const isSize = (label: string): boolean => /^\d[\d.,]*\s?\p{L}{1,3}$/u.test(label);
  const hasOwnWords = lower.note.text === '' && higher.note.isAttached && /\p{L}{3}/u.test(higher.note.text);
  const areListed = lower.box.name === 'li' && higher.box.name === 'li';
  return (isSize(lower.before) && isSize(higher.before)) || (hasOwnWords && areListed);
}

/**
 * Whether two amounts stand together with no words between them. The higher one is then assumed to be crossed out by
 * CSS.
 */
function isPlainPair(lower: ReadAmount, higher: ReadAmount, between: string): boolean {
  if (higher.isCalledSelling && !lower.isCalledSelling) return false;
  if (lower.shown.piece.control !== higher.shown.piece.control || lower.shown.piece.zones & Zone.option) return false;
  if (
    !lower.isCalledSelling &&
    (lower.hasOtherLabel || lower.context.before.length > LONGEST_PLAIN_LABEL || /\p{L}{3}/u.test(between))
  )
    return false;
  if (areDifferentOffers(lower, higher)) return false;
  // A caption that only the second amount has, such as "for members", marks it as a different offer.
  const isCaptioned =
    lower.taxIncluded === null && /^\p{Ll}{2}/u.test(lower.context.caption) && !higher.context.caption;
  if (isCaptioned && !lower.isCalledSelling && lower.context.followsHigherAmount) return false;
  return (
    lower.prominence > higher.prominence - MORE_PROMINENT &&
    closest(lower.context.box, (part) => contains(part, higher.shown.element), UpTo.grandparent) !== null
  );
}
