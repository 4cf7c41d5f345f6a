import type { Candidate } from '../../model/candidate.js';
import { joinCells, type OtherPrice } from '../../model/field-values.js';
import { fieldRow, type MoneyRole } from '../../model/fields.js';
import { collapseSpace } from '../../values/text.js';
import { type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';

const KIND_OF_ROLE: Partial<Record<MoneyRole, OtherPrice['kind']>> = {
  member: 'member',
  coupon: 'coupon',
  subscription: 'subscription',
  tier: 'quantity',
  'payment-method': 'payment-method',
  'trade-in': 'trade-in',
  cashback: 'cashback',
  instalment: 'instalment',
  deposit: 'deposit',
  net: 'net',
  gross: 'gross',
  earlier: 'earlier',
};

/**
 * The amounts that the role stage has explained as this product's price on other terms. The visible ones go first,
 * since only they have the page's wording.
 */
export function decideOtherPrices(prices: Candidate[], taken: unknown[], rules: Rules): Decision {
  const { most, longest } = fieldRow('otherPrices');
  const listed = new Map<string, { candidate: Candidate; item: string }>();
  for (const candidate of prices.toSorted(
    (a, b) => Number(b.source === 'heuristic') - Number(a.source === 'heuristic'),
  )) {
    const { role, value, weak, isWithdrawn, label = '' } = candidate;
    const kind = role && KIND_OF_ROLE[role];
    if (!kind || weak || isWithdrawn || taken.includes(value) || listed.has(String(value))) continue;
    listed.set(String(value), {
      candidate,
      item: joinCells(kind, String(value), collapseSpace(label).slice(0, longest)),
    });
  }
  const found = [...listed.values()].slice(0, most);
  const candidates = found.slice(0, 1).map(
    ({ candidate: { source, location, raw } }): Candidate => ({
      field: 'otherPrices',
      value: found.map(({ item }) => item),
      raw,
      source,
      location,
    }),
  );
  return decide('otherPrices', { candidates }, rules);
}
