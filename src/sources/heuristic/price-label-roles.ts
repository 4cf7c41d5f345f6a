import type { MoneyRole } from '../../model/fields.js';
import { CONDITION_ROLES, type ConditionRole } from '../../values/price-conditions.js';
import { findWording, hasWording, type Topic } from '../../values/wording.js';

const ROLE_OF_LABEL: [Topic, MoneyRole | 'called-regular'][] = [
  ['threshold', 'shipping'],
  ['shipping', 'shipping'],
  ['fee', 'fee'],
  ['deposit', 'deposit'],
  ['instalment', 'instalment'],
  ['unit', 'unit'],
  ['saving', 'saving'],
  ['regular', 'called-regular'],
  ['selling', 'selling'],
];

/** "Price incl. shipping" */
const INCLUDED = /\bin[ck]l?\p{L}*\.?\s$/iu;
/**
 * Matches unless a word such as "with" or "total" stands before "deposit", which makes the amount a sum that includes
 * it.
 */
const OPENS_CHARGE_LABEL = /^(?!.*\b(with|mit|met|med|avec|con|com|in[ck]l\p{L}*|total|gesamt)\b)/iu;
const SHIPPING_COMPOUND = /(versand|verzend|frakt|fragt|toimitus)\p{L}+\s?:/iu;

/** A label counts only if it ends within this many characters of the amount. */
export const LABEL_REACH = 32;
export const SUFFIX_REACH = 3;

/**
 * The role that the label before an amount gives it. The phrase that ends nearest the amount wins, and of two that end
 * together, the longer.
 */
export function roleByLabel(
  before: string,
  condition: ConditionRole | 'waived' | null,
): MoneyRole | 'called-regular' | null {
  if (!/\p{L}/u.test(before)) return condition === 'tier' ? condition : null;
  if (hasWording(before, 'lowestRecent')) return 'earlier';
  const label = before.slice(-2 * LABEL_REACH);
  if (condition === 'waived') return 'selling';
  const role = roleOfLastTopic(label);
  // "Save with club card" and "member price" end in words that alone would give another role.
  const isConditional = CONDITION_ROLES.has(condition ?? undefined) && condition !== 'payment-method';
  const isOverruled = !role || role === 'selling' || (role === 'saving' && !endsWith(label, 'saving'));
  return isConditional && isOverruled ? condition : role;
}

function endsWith(label: string, topic: Topic): boolean {
  return label.length - (findWording(label, topic)?.end ?? -Infinity) <= SUFFIX_REACH && !/&|\band\b/.test(label);
}

function roleOfLastTopic(label: string): MoneyRole | 'called-regular' | null {
  let best: { role: MoneyRole | 'called-regular'; start: number; end: number } | null = null;
  for (const [topic, role] of ROLE_OF_LABEL) {
    const found = findWording(label, topic);
    if (!found || label.length - found.end > LABEL_REACH) continue;
    // "Free delivery" is a promise, not the label of a cost.
    if (topic === 'shipping' && (offersFreeShipping(label) || INCLUDED.test(label.slice(0, found.start)))) continue;
    // "Total with deposit" and "price without deposit" are not the deposit.
    if (topic === 'deposit' && !OPENS_CHARGE_LABEL.test(label.slice(0, found.start))) continue;
    // "Save 20%" and "Delivery in 2 days" hold their own number, so they do not label the amount after them.
    if ((topic === 'saving' || topic === 'shipping') && hasOwnFigure(label, found)) continue;
    // "Shipping cost" ends in a word that alone would mean the selling price.
    const endsLabel = best && found.start > best.start && found.start - best.end <= 1;
    if (role === 'selling' && endsLabel && best?.role !== 'called-regular') continue;
    if (!best || found.end > best.end || (found.end === best.end && found.start < best.start))
      best = { role, ...found };
  }
  // German and the Nordic languages form too many compounds, such as "Versandpauschale", to list them all.
  return best?.role ?? (SHIPPING_COMPOUND.test(label) && !offersFreeShipping(label) ? 'shipping' : null);
}

function hasOwnFigure(label: string, { start, end }: { start: number; end: number }): boolean {
  return !/[:：(]$/.test(label) && (/\d/.test(label.slice(end)) || /%\s?\d*\s?$/.test(label.slice(0, start)));
}

function offersFreeShipping(label: string): boolean {
  return (hasWording(label, 'free') || /frei\b/.test(label)) && !hasWording(label, 'from');
}
