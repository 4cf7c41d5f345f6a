import { addAmounts, compareAmounts } from '../../values/money.js';
import { type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';
import type { JoinedVariant } from './join.js';

/**
 * The product's price or regular price with a variant's surcharge added. It is exactly as sure as the product's, so it
 * takes over that one's conflict and doubt.
 */
export function withSurcharge(base: Decision, { surcharge }: JoinedVariant, rules: Rules): Decision {
  const { field, winner } = base;
  const value = winner && surcharge ? addAmounts(winner.value as string, surcharge) : '0';
  if (!winner || compareAmounts(value, '0') <= 0) return decide(field, { candidates: [] }, rules);
  const lead = { ...winner.lead, value, raw: `${winner.lead.raw} + ${surcharge}`, revision: undefined };
  const ballot = { ...winner, value, lead, candidates: [lead] };
  return { ...base, winner: ballot, ballots: [ballot, ...base.ballots.slice(1)], claims: { candidates: [lead] } };
}

/** With a surcharged choice already selected, the page does not say whether its price includes the surcharge. */
export function isBasePriceKnown(variants: readonly JoinedVariant[], selected: JoinedVariant | undefined): boolean {
  return !selected?.surcharge && !variants.some(({ state, surcharge }) => state === 'selected' && surcharge);
}
