import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { Field, MoneyRole } from '../../model/fields.js';
import { readCurrency } from '../../sources/proposals.js';
import { amountRatio, compareAmounts, HIGHEST_TAX_RATIO } from '../../values/money.js';
import { type Claims, candidatesFor, type Excuse, type Subjects } from '../decide.js';
import { isCredible, isPlainlyShown, type Rules } from '../rules.js';

/** What a labelled amount beside the main price is, when another source takes it for the price. */
const EXPLAINING_ROLES: Partial<Record<MoneyRole, string>> = {
  net: 'the price without tax',
  member: "a member's or subscriber's price",
  unit: 'the unit price',
  instalment: 'an instalment',
  tier: 'a quantity price',
  earlier: 'the lowest price of the last 30 days',
  range: 'the top of the price range',
};
const IN_ANOTHER_CURRENCY = 'The page shows it as the price in another currency.';

export const amountOf = ({ value }: Candidate): string => value as string;
export const isSelling = ({ role }: Candidate): boolean => role === 'selling';

export function sellingPrices(subjects: Subjects): Candidate[] {
  return candidatesFor('price', subjects).filter(isSelling);
}

/** Prices in every role, and regular prices. */
export function statedAmounts(subjects: Subjects): Candidate[] {
  return [...candidatesFor('price', subjects), ...candidatesFor('regularPrice', subjects)];
}

export function areInOtherCurrencies(a: Candidate, b: Candidate): boolean {
  const [first, second] = [a, b].map(({ currency }) => (currency ? readCurrency(currency) : null));
  return !!first && !!second && !first.otherReadings && !second.otherReadings && first.value !== second.value;
}

/** The price that the visible page leads with. */
export function shownPrice(descriptions: readonly DescribedProduct[]): Candidate | undefined {
  return candidatesFor('price', descriptions).find(
    (candidate) => candidate.source === 'heuristic' && isSelling(candidate),
  );
}

/** A source that lists several offers (sellers, currencies, conditions) votes for the one that the page shows. */
export function promoteShownOffers(descriptions: readonly DescribedProduct[]): void {
  const shown = shownPrice(descriptions);
  if (!shown) return;
  for (const { candidates } of descriptions) {
    const prices = candidatesFor('price', [{ candidates }]);
    const lead = prices.find(isSelling);
    const match = prices.find(
      ({ role, value }) => (role === 'other-offer' || role === 'unit') && value === shown.value,
    );
    if (!match || match.source === 'heuristic' || lead?.value === shown.value || (lead && match.role === 'unit'))
      continue;
    if (lead) lead.role = 'other-offer';
    match.role = 'selling';
    if (!match.currency || !/^[A-Z]{3}$/.test(match.currency)) continue;
    for (const currency of candidatesFor('currency', [{ candidates }])) currency.value = match.currency;
  }
}

export interface PriceClaims extends Claims {
  excused: Map<Candidate, Excuse>;
}

/**
 * Settles the role of each claimed price from the whole page, so that only selling prices compete: markup
 * that equals the crossed-out price is a regular price, whatever it calls itself.
 */
export function settlePriceRoles(claims: PriceClaims, descriptions: Subjects, rules: Rules): void {
  const { candidates, excused } = claims;
  const open = (): Candidate[] =>
    candidates.filter((candidate) => !excused.has(candidate) && !rules.isTrusted(candidate));
  const amounts = statedAmounts(descriptions);

  const standing = candidates.filter((candidate) => !excused.has(candidate));
  const leads = [
    ...new Map(standing.map((candidate) => [`${candidate.source} ${candidate.value}`, candidate])).values(),
  ].slice(0, 20);
  // What the page plainly leads with is explained away by nothing.
  const plainlyShown = standing.find(isPlainlyShown)?.value;
  const explained = new Map<unknown, Excuse>();
  for (const claim of leads.filter(({ value }) => value !== plainlyShown)) {
    for (const lead of leads) {
      const why =
        lead.value !== claim.value && !explained.has(lead.value) && explain(claim, lead, amounts, descriptions);
      if (why)
        explained.set(claim.value, {
          why,
          isDissent: true,
          about: why === IN_ANOTHER_CURRENCY ? 'another-currency' : undefined,
        });
    }
  }
  // What explains a figure explains it for every source that repeats it.
  for (const claim of open()) {
    const excuse = explained.get(claim.value);
    if (excuse) excused.set(claim, excuse);
  }
}

/** Why `claim` differs from `lead`, according to the source of `lead`. */
function explain(claim: Candidate, lead: Candidate, amounts: Candidate[], descriptions: Subjects): string | undefined {
  const isSeen = lead.source === 'heuristic';
  const twins = amounts.filter(({ source, value }) => source === lead.source && value === claim.value);
  const isAbove = compareAmounts(amountOf(claim), amountOf(lead)) > 0;
  const isOnlyWeak = amounts.every((other) => other.value !== claim.value || !isSelling(other) || !isCredible(other));
  const isRegular = twins.some(
    ({ field, weak }) => field === 'regularPrice' && (!weak || (isOnlyWeak && !lead.caveat)),
  );
  if (isAbove && (isSeen || isCredible(lead)) && isRegular) {
    return `It is the regular price that ${isSeen ? 'the page crosses out' : `${lead.source} gives`}.`;
  }
  const labelled = twins.find(({ role, weak }) => role && EXPLAINING_ROLES[role] && !weak);
  if (labelled?.role && (!lead.weak || labelled.role === 'net')) return `It is ${EXPLAINING_ROLES[labelled.role]}.`;
  if (isSeen && !lead.weak && twins.some((twin) => areInOtherCurrencies(twin, claim))) return IN_ANOTHER_CURRENCY;
  const isAnalytics =
    isCredible(lead) &&
    amounts.every(
      ({ value, role, source, weak }) =>
        value !== claim.value || role !== 'selling' || (source === 'embedded-state' && weak),
    );
  const statedWith = (field: Field, { source }: Candidate): unknown =>
    candidatesFor(field, descriptions).find((other) => other.source === source)?.value;
  if (isAnalytics) {
    const [claimed, led] = [statedWith('currency', claim), statedWith('currency', lead)];
    if (claimed && led && claimed !== led) return 'Analytics report in a currency of their own.';
  }
  if (isAbove || amountRatio(amountOf(lead), amountOf(claim)) > HIGHEST_TAX_RATIO) return undefined;
  if (isAnalytics) return 'Analytics often count without tax.';
  const isMarkedNet = statedWith('taxIncluded', claim) === false && statedWith('taxIncluded', lead) === true;
  return isMarkedNet ? 'It is marked as the price without tax.' : undefined;
}
