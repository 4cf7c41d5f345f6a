import type { MoneyRole } from '../../model/fields.js';
import type { Amount } from '../../page/layout/amounts.js';
import { Zone } from '../../page/layout/zones.js';
import { findWording, hasWording, isOnlyWording, type Topic } from '../../values/wording.js';
import type { PriceContext } from './price-context.js';
import { isNamedSelling, roleByName } from './price-names.js';

/** What an amount's own words and class names say about it. */
export interface Meaning {
  role: MoneyRole;
  /** Called regular, list or old without being crossed out: so it is, but only beside a lower price. */
  isCalledRegular: boolean;
  isCalledSelling: boolean;
  /** The role rests on a class name or on words in another element, which may speak of something else. */
  isRoleDoubtful: boolean;
  /** It has a label that says nothing known, so it is some other figure more often than not. */
  hasOtherLabel: boolean;
  /** "From £18": the low end of a range. */
  isFrom: boolean;
  taxIncluded: boolean | null;
}

export interface RankedAmount extends Meaning {
  shown: Amount;
  context: PriceContext;
  score: number;
  /** Taken for a regular price only because a lower one stands beside it, which may not be everyone's. */
  isGuessedRegular: boolean;
}

const ROLE_OF_LABEL: [Topic, MoneyRole | 'called-regular'][] = [
  ['threshold', 'shipping'],
  ['shipping', 'shipping'],
  ['fee', 'shipping'],
  ['instalment', 'instalment'],
  ['member', 'member'],
  ['unit', 'unit'],
  ['saving', 'saving'],
  ['regular', 'called-regular'],
  ['selling', 'selling'],
];

/** "Price incl. shipping" */
const INCLUDED = /\bin[ck]l?\p{L}*\.?\s$/iu;
const SHIPPING_COMPOUND = /(versand|verzend|frakt|fragt|toimitus)\p{L}+\s?:/iu;

/** A label speaks for the amount only from close by. */
const LABEL_REACH = 32;
const SUFFIX_REACH = 3;

export function meaningOf(amount: Amount, context: PriceContext): Meaning {
  const said =
    roleBySign(amount, context) ?? roleBySuffix(context) ?? roleByLabel(context.before) ?? roleByCaption(context);
  const named = roleByName(context.ownNames);
  const isStruck = (amount.piece.zones & Zone.struck) !== 0;
  const told =
    said && said !== 'called-regular' && (said !== 'selling' || named !== 'called-regular')
      ? said
      : (named ?? said ?? 'selling');
  const isCalledRegular = told === 'called-regular' || (told === 'selling' && said === 'called-regular');
  const role = told === 'called-regular' ? 'selling' : told;
  const from = findWording(context.before.slice(-LABEL_REACH), 'from');
  return {
    role: isStruck && (role === 'selling' || role === 'saving') ? 'regular' : role,
    isCalledRegular,
    isRoleDoubtful:
      !isStruck && (role !== said || (!/\p{L}/u.test(amount.before + amount.after) && !/[:：+]$/.test(context.before))),
    hasOtherLabel:
      isForOnePayment(context) ||
      (!said && !from && /\p{L}{4}/u.test(context.before) && !hasWording(context.before, 'priceLabel')),
    isCalledSelling: !isCalledRegular && (said === 'selling' || isNamedSelling(context.ownNames)),
    isFrom: from !== null && context.before.slice(-LABEL_REACH).length - from.end <= SUFFIX_REACH,
    taxIncluded: taxOf(context),
  };
}

/** Its label is more than the word "price" and a note on tax. */
export function isQualified({ hasOtherLabel, isFrom, taxIncluded, context: { before } }: RankedAmount): boolean {
  if (hasOtherLabel || isFrom || taxIncluded !== null) return hasOtherLabel;
  return hasWording(before, 'priceLabel') && !isOnlyWording(before, 'priceLabel');
}

/** Anyone can pay it, so it may lead, but it does not make the price beside it a regular one. */
function isForOnePayment({ before, after, followsHigherAmount }: PriceContext): boolean {
  const words = `${before.slice(-LABEL_REACH)} ${after.slice(0, LABEL_REACH)}`;
  return followsHigherAmount && hasWording(words, 'paymentMethod');
}

function roleBySign(amount: Amount, { before, after, followsLowerAmount }: PriceContext): MoneyRole | null {
  // A dash that stands apart separates, and after a lower amount it makes a range.
  if (!followsLowerAmount && /^\(?[-−]$/.test(amount.before)) return 'saving';
  if (/^[x×]\s?\d/.test(after)) return 'instalment';
  if (/(^|[\s(])\+\s?$/.test(before)) return 'shipping';
  if (/\d\s?[x×]\s?(\p{L}{1,3}\s?)?$/u.test(before)) return 'instalment';
  return null;
}

function roleBySuffix({ after, suffix, followsHigherAmount }: PriceContext): MoneyRole | null {
  const opensWith = (text: string, topic: Topic): boolean =>
    (findWording(text.slice(0, LABEL_REACH), topic)?.start ?? Infinity) <= SUFFIX_REACH;
  if (after === '') return null;
  // In an element of its own, "Pay in 4" or "Klarna" is an advertisement below the price.
  const isAttached = suffix !== '' || /^(\/|(per|pro|par|por|al|a|im)\s)/.test(after);
  if (isAttached && opensWith(after, 'instalment')) return 'instalment';
  if (isAttached && opensWith(after, 'unit')) return 'unit';
  // "with code" goes on from the amount, where "Members save more" starts afresh.
  if (followsHigherAmount && /^\p{Ll}/u.test(after) && opensWith(after, 'member')) return 'member';
  // "+ shipping" and ", free delivery" follow the price itself.
  if (!/^\p{L}/u.test(suffix)) return null;
  if (findWording(suffix, 'member')?.start === 0) return 'member';
  if (findWording(suffix, 'shipping')?.start === 0) return 'shipping';
  return findWording(suffix, 'saving')?.start === 0 ? 'saving' : null;
}

/** A label below its amount. */
function roleByCaption({ caption, followsHigherAmount }: PriceContext): MoneyRole | 'called-regular' | null {
  if (caption === '' || /[:：]$/.test(caption)) return null;
  if (followsHigherAmount && hasWording(caption, 'lowestRecent')) return 'earlier';
  if (isOnlyWording(caption, 'regular')) return 'called-regular';
  const price = findWording(caption, 'priceLabel');
  const rest = price ? caption.slice(0, price.start) + caption.slice(price.end) : caption;
  return isOnlyWording(caption, 'member') || isOnlyWording(rest, 'member') ? 'member' : null;
}

/** Of several labels, the one that ends nearest the amount; of two that end together, the longer. */
function roleByLabel(before: string): MoneyRole | 'called-regular' | null {
  if (!/\p{L}/u.test(before)) return null;
  if (hasWording(before, 'lowestRecent')) return 'earlier';
  const label = before.slice(-2 * LABEL_REACH);
  let best: { role: MoneyRole | 'called-regular'; start: number; end: number } | null = null;
  for (const [topic, role] of ROLE_OF_LABEL) {
    const found = findWording(label, topic);
    if (!found || label.length - found.end > LABEL_REACH) continue;
    // "Free delivery" is a promise, not the label of a cost.
    if (topic === 'shipping' && (isPromise(label) || INCLUDED.test(label.slice(0, found.start)))) continue;
    // "Save 20%" and "Delivery in 2 days" have their figure already.
    if ((topic === 'saving' || topic === 'shipping') && hasOwnFigure(label, found)) continue;
    // "Member price" and "shipping cost" end in a word that alone would mean the selling price.
    const endsLabel = best && found.start > best.start && found.start - best.end <= 1;
    if (role === 'selling' && endsLabel && best?.role !== 'called-regular') continue;
    if (!best || found.end > best.end || (found.end === best.end && found.start < best.start))
      best = { role, ...found };
  }
  // Languages that join words have endless compounds of "shipping".
  return best?.role ?? (SHIPPING_COMPOUND.test(label) && !isPromise(label) ? 'shipping' : null);
}

function hasOwnFigure(label: string, { start, end }: { start: number; end: number }): boolean {
  return !/[:：(]$/.test(label) && (/\d/.test(label.slice(end)) || /%\s?$/.test(label.slice(0, start)));
}

function isPromise(label: string): boolean {
  return (hasWording(label, 'free') || /frei\b/.test(label)) && !hasWording(label, 'from');
}

function taxOf({ before, after, ownNames }: PriceContext): boolean | null {
  for (const text of [after.slice(0, 2 * LABEL_REACH), before.slice(-LABEL_REACH)]) {
    const [included, excluded] = [findWording(text, 'taxIncluded'), findWording(text, 'taxExcluded')];
    if (included || excluded) return (included?.start ?? Infinity) < (excluded?.start ?? Infinity);
  }
  const names = ownNames.join(' ');
  if (/\b(ex|exc|excl|excluding|without|no)-?(vat|tax|gst)\b|\bnetto?\b/.test(names)) return false;
  return /\b(inc|incl|including|with)-?(vat|tax|gst)\b|\b(gross|brutto)\b/.test(names) ? true : null;
}
