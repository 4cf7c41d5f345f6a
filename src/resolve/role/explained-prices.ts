import type { Candidate } from '../../model/candidate.js';
import type { Field, MoneyRole } from '../../model/fields.js';
import { amountRatio, compareAmounts, HIGHEST_TAX_RATIO } from '../../values/money.js';
import { candidatesFor, type Excuse, type Subjects } from '../decide.js';
import { amountOf, areInOtherCurrencies, isSelling, statedAmounts } from '../price/claims.js';
import { isCredible, isPlainlyShown, type Rules } from '../rules.js';

/** What a labelled amount beside the main price can be, when another source takes it for the price. */
const EXPLAINING_ROLES: ReadonlySet<MoneyRole | undefined> = new Set([
  'net',
  'gross',
  'member',
  'coupon',
  'subscription',
  'payment-method',
  'trade-in',
  'cashback',
  'deposit',
  'unit',
  'instalment',
  'tier',
  'earlier',
  'range',
]);
const MOST_COMPARED = 20;

/**
 * Finds the claimed prices that the rest of the page gives another role, so that only selling prices compete:
 * markup that equals the crossed-out price is a regular price, whatever it calls itself.
 */
export function findExplainedPrices(claims: Candidate[], subjects: Subjects, rules: Rules): Map<Candidate, Excuse> {
  const excused = new Map<Candidate, Excuse>();
  if (claims.every(({ value }) => value === claims[0]?.value)) return excused;
  const amounts = statedAmounts(subjects);
  const distinct = new Map(claims.map((claim) => [`${claim.source} ${claim.value}`, claim]));
  const leads = [...distinct.values()].slice(0, MOST_COMPARED);
  // The price that the page plainly leads with is never given another role.
  const plainlyShown = claims.find(isPlainlyShown)?.value;
  const byValue = new Map<unknown, Excuse>();
  for (const claim of leads.filter(({ value }) => value !== plainlyShown)) {
    for (const lead of leads) {
      const excuse = lead.value !== claim.value && !byValue.has(lead.value) && explain(claim, lead, amounts, subjects);
      if (excuse) byValue.set(claim.value, { ...excuse, isDissent: true });
    }
  }
  // Once an amount is explained, for example as the old price, that holds for every source that gives it.
  for (const claim of claims) {
    const excuse = byValue.get(claim.value);
    if (excuse && !rules.isTrusted(claim)) excused.set(claim, excuse);
  }
  return excused;
}

/** Why `claim` differs from `lead`, according to the source of `lead`. */
function explain(claim: Candidate, lead: Candidate, amounts: Candidate[], subjects: Subjects): Excuse | undefined {
  const isSeen = lead.source === 'heuristic';
  const sameAmounts = amounts.filter(({ source, value }) => source === lead.source && value === claim.value);
  const isAbove = compareAmounts(amountOf(claim), amountOf(lead)) > 0;
  const supporters = amounts.filter((other) => other.value === claim.value && isSelling(other));
  const isRegular = sameAmounts.some(
    ({ field, weak }) => field === 'regularPrice' && (!weak || (!supporters.some(isCredible) && !lead.caveat)),
  );
  if (isAbove && (isSeen || isCredible(lead)) && isRegular) return { code: 'regular-price', detail: lead.source };
  const labelled = sameAmounts.find(({ role, weak }) => EXPLAINING_ROLES.has(role) && !weak);
  if (labelled && (!lead.weak || labelled.role === 'net')) return { code: 'labelled-amount', detail: labelled.role };
  if (isSeen && !lead.weak && sameAmounts.some((other) => areInOtherCurrencies(other, claim)))
    return { code: 'converted-price' };

  const statedWith = (field: Field, { source }: Candidate): unknown =>
    candidatesFor(field, subjects).find((other) => other.source === source)?.value;
  const isAnalytics = isCredible(lead) && supporters.every(({ source, weak }) => source === 'embedded-state' && weak);
  // Meta tags keep the seller's currency where the page shows the visitor's.
  if (isCredible(lead) && !supporters.some(isCredible)) {
    const [claimed, led] = [statedWith('currency', claim), statedWith('currency', lead)];
    if (claimed && led && claimed !== led) return { code: isAnalytics ? 'analytics-currency' : 'converted-price' };
  }
  if (isAbove || amountRatio(amountOf(lead), amountOf(claim)) > HIGHEST_TAX_RATIO) return undefined;
  if (isAnalytics) return { code: 'analytics-net' };
  const isMarkedNet = statedWith('taxIncluded', claim) === false && statedWith('taxIncluded', lead) === true;
  return isMarkedNet ? { code: 'marked-net' } : undefined;
}
