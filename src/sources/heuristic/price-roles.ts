import type { MoneyRole } from '../../model/fields.js';
import type { Amount } from '../../page/layout/amounts.js';
import { Zone } from '../../page/layout/zones.js';
import { type ConditionRole, readCondition } from '../../values/price-conditions.js';
import { findWording, hasWording, isOnlyWording, type Topic } from '../../values/wording.js';
import type { PriceContext } from './price-context.js';
import { LABEL_REACH, roleByLabel, SUFFIX_REACH } from './price-label-roles.js';
import { isNamedSelling, roleByName } from './price-names.js';

/** What an amount's own words and class names say about it. */
export interface Meaning {
  role: MoneyRole;
  /**
   * Labelled regular, list or old, but not crossed out. It is a regular price only if a lower price stands beside it.
   */
  isCalledRegular: boolean;
  isCalledSelling: boolean;
  /** The role rests on a class name or on words in another element, which may speak of something else. */
  isRoleDoubtful: boolean;
  /** Its label has no known price word. Such an amount is usually some other figure. */
  hasOtherLabel: boolean;
  /**
   * The condition that its words set, such as membership, or `waived` for "without club card". The condition becomes
   * its role only if a higher price stands beside it.
   */
  condition: ConditionRole | 'waived' | null;
  /** "From £18": the low end of a range. */
  isFrom: boolean;
  taxIncluded: boolean | null;
}

export interface ReadAmount extends Meaning {
  shown: Amount;
  context: PriceContext;
  /**
   * How strongly its label and styling present it as a price. This decides which of two neighbouring amounts is the
   * main one.
   */
  prominence: number;
  /**
   * It was taken for a regular price only because a lower one stands beside it. That lower price may have a condition.
   */
  isGuessedRegular: boolean;
}

/**
 * What may stand between an amount and the name of a charge: nothing, a particle such as "de", or one long word that is
 * not "including" or "excluding".
 */
const OPENS_CHARGE = /^[\s(–—-]*((d[eio]|of|d')\s?|(?!in[ck]|ex[ck]|zuz)\p{L}{6,}\s)?$/iu;

export function meaningOf(amount: Amount, context: PriceContext): Meaning {
  const labelled = readCondition(context.before.slice(-2 * LABEL_REACH));
  const condition =
    labelled ?? readCondition(context.note.text) ?? readCondition(context.above) ?? context.conditionOfChoice;
  const said =
    roleBySign(amount, context) ??
    roleBySuffix(context) ??
    roleByLabel(context.before, labelled) ??
    roleByCaption(context) ??
    (condition === 'waived' ? 'selling' : null);
  const byName = roleByName(context.ownNames);
  const named = condition === 'waived' && byName && byName !== 'unit' ? null : byName;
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
    condition,
    isCalledRegular,
    isRoleDoubtful:
      !isStruck &&
      (role !== said ||
        (!/\p{L}/u.test(amount.before + amount.after) &&
          !context.note.text.startsWith('/') &&
          !/[:：+]$/.test(context.before))),
    hasOtherLabel:
      condition === 'payment-method' ||
      (!said && !from && /\p{L}{4}/u.test(context.before) && !hasWording(context.before, 'priceLabel')),
    isCalledSelling: !isCalledRegular && (said === 'selling' || isNamedSelling(context.ownNames)),
    isFrom: from !== null && context.before.slice(-LABEL_REACH).length - from.end <= SUFFIX_REACH,
    taxIncluded: taxOf(context),
  };
}

/** Its label is more than the word "price" and a note on tax. */
export function isQualified({ hasOtherLabel, isFrom, taxIncluded, context: { before } }: ReadAmount): boolean {
  if (hasOtherLabel || isFrom || taxIncluded !== null) return hasOtherLabel;
  return hasWording(before, 'priceLabel') && !isOnlyWording(before, 'priceLabel');
}

function roleBySign(amount: Amount, { before, after, note, followsLowerAmount }: PriceContext): MoneyRole | null {
  // "-$5" is a saving. A dash followed by a space is only a separator, and one after a lower amount makes a range.
  if (!followsLowerAmount && /^\(?[-−]$/.test(amount.before)) return 'saving';
  if (/^[x×]\s?\d/.test(after)) return 'instalment';
  if (/(^|[\s(])\+\s?$/.test(before)) return chargeIn(`${before} ${note.text}`) ?? 'fee';
  if (/\d\s?[x×]\s?(\p{L}{1,3}\s?)?$/u.test(before)) return 'instalment';
  return null;
}

function roleBySuffix({ after, suffix, note }: PriceContext): MoneyRole | null {
  const opensWith = (text: string, topic: Topic): boolean =>
    (findWording(text.slice(0, LABEL_REACH), topic)?.start ?? Infinity) <= SUFFIX_REACH;
  if (after === '') return null;
  // In an element of its own, "Pay in 4" or "Klarna" is an advertisement below the price.
  const isAttached = suffix !== '' || /^(\/|(per|pro|par|por|al|a|im)\s)/.test(after);
  if (isAttached && opensWith(after, 'instalment')) return 'instalment';
  if (isAttached && opensWith(after, 'unit')) return 'unit';
  const charge = note.isAttached ? chargeOpening(note.text) : null;
  if (charge) return charge;
  if (opensWith(suffix, 'threshold')) return 'shipping';
  // "+ shipping" and ", free delivery" follow the price itself.
  if (!/^\p{L}/u.test(suffix)) return null;
  if (findWording(suffix, 'shipping')?.start === 0) return 'shipping';
  return findWording(suffix, 'saving')?.start === 0 ? 'saving' : null;
}

function chargeIn(words: string): MoneyRole | undefined {
  return (['deposit', 'shipping', 'fee'] as const).find((topic) => hasWording(words, topic));
}

/** "3,30 € Pfand" and "$5 refundable deposit" name the amount, where "4,99 € plus deposit" follows the price. */
function chargeOpening(note: string): MoneyRole | undefined {
  return (['deposit', 'fee'] as const).find((topic) => {
    const start = findWording(note, topic)?.start;
    return (
      start !== undefined &&
      OPENS_CHARGE.test(note.slice(0, start)) &&
      !hasWording(note, 'without') &&
      !/\bin[ck]l/i.test(note)
    );
  });
}

/** A label below its amount, or after it. */
function roleByCaption({ caption, note, followsHigherAmount }: PriceContext): MoneyRole | 'called-regular' | null {
  for (const words of [caption, note.text]) {
    if (words === '' || /[:：]$/.test(words)) continue;
    if ((followsHigherAmount || note.isAttached) && opensWithLowestRecent(words, followsHigherAmount)) return 'earlier';
    if (isOnlyWording(words, 'regular')) return 'called-regular';
    const price = findWording(words, 'priceLabel');
    const rest = price ? words.slice(0, price.start) + words.slice(price.end) : words;
    if (isOnlyWording(words, 'member') || isOnlyWording(rest, 'member')) return 'member';
  }
  return null;
}

/**
 * After the first price, "lowest price in 30 days" may describe the current price. It labels an earlier price only
 * after a dash or a higher amount.
 */
function opensWithLowestRecent(words: string, followsHigherAmount: boolean): boolean {
  return hasWording(words, 'lowestRecent') && (followsHigherAmount || /^[–—-]/.test(words));
}

function taxOf({ before, after, ownNames }: PriceContext): boolean | null {
  for (const text of [after.slice(0, 2 * LABEL_REACH), before.slice(-LABEL_REACH)]) {
    const [included, excluded] = [findWording(text, 'taxIncluded'), findWording(text, 'taxExcluded')];
    if (included || excluded) return (included?.start ?? Infinity) < (excluded?.start ?? Infinity);
  }
  const names = ownNames.join(' ');
  if (/\b(ex|exc|excl|excluding|without|no)-?(vat|tax|gst)\b|\bnetto?\b|\b(vat|tax)-?excl/.test(names)) return false;
  return /\b(inc|incl|including|with)-?(vat|tax|gst)\b|\b(gross|brutto)\b|\b(vat|tax)-?incl/.test(names) ? true : null;
}
