import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { compareAmounts } from '../../values/money.js';
import { candidatesFor, type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';
import type { ResolvedVariant } from '../variants/resolve-variants.js';
import { amountOf } from './claims.js';
import { sourcesInOtherCurrency } from './currency.js';

/**
 * The price range, taken from the variants' own prices, or else from the range that the page states, or else from its
 * offers.
 */
export function decideRange(
  descriptions: readonly DescribedProduct[],
  variants: ResolvedVariant[],
  { price, currency }: Record<'price' | 'currency', Decision>,
  rules: Rules,
): Record<'lowPrice' | 'highPrice', Decision> {
  const sure = variants.flatMap(({ decisions }) =>
    decisions.price.conflict === 'hard' || decisions.currency.winner?.value !== currency.winner?.value
      ? []
      : (decisions.price.winner?.lead ?? []),
  );
  const foreign = sourcesInOtherCurrency(currency);
  const inCurrency = descriptions.filter(({ source }) => !foreign.has(source));
  const lead = price.winner?.lead;
  const offers = candidatesFor('price', descriptions).filter(
    ({ role, currency }) => role === 'other-offer' && lead && currency === lead.currency,
  );
  const prices = sure.length > 0 || offers.length === 0 || !lead ? sure : [lead, ...offers];

  const decideBound = (field: 'lowPrice' | 'highPrice', direction: 1 | -1): Decision => {
    const stated = sure.length > 0 && sure.length === variants.length ? [] : candidatesFor(field, inCurrency);
    const isBeyond = (a: Candidate, b: Candidate): boolean => compareAmounts(amountOf(a), amountOf(b)) * direction > 0;
    const extreme = prices.reduce<Candidate | undefined>(
      (best, next) => (!best || isBeyond(next, best) ? next : best),
      undefined,
    );
    // A range that leaves out the price itself is stale, or in another currency.
    const fitting = stated.filter((bound) => [extreme, lead].every((inner) => !inner || !isBeyond(inner, bound)));
    return decide(field, { candidates: fitting.length > 0 || !extreme ? fitting : [{ ...extreme, field }] }, rules);
  };
  return { lowPrice: decideBound('lowPrice', -1), highPrice: decideBound('highPrice', 1) };
}
