import type { Candidate, DescribedProduct } from '../model/candidate.js';
import type { MoneyRole } from '../model/fields.js';
import { isCurrencyCode } from '../values/currency.js';
import { amountRatio, compareAmounts } from '../values/money.js';
import { type Claims, candidatesFor, type Excuse } from './decide.js';
import { isCredible, type Rules } from './rules.js';

/** What a labelled amount beside the main price is, when another source takes it for the price. */
const EXPLAINING_ROLES: Partial<Record<MoneyRole, string>> = {
  net: 'the price without tax',
  gross: 'the price with tax',
  member: "a member's or subscriber's price",
  unit: 'the unit price',
  instalment: 'an instalment',
  tier: 'a quantity price',
  earlier: 'the lowest price of the last 30 days',
  range: 'the top of the price range',
  converted: 'the price in another currency',
};
const IN_ANOTHER_CURRENCY = `It is ${EXPLAINING_ROLES.converted}.`;
/** No country's value added tax is above 27%. */
const HIGHEST_TAX_RATIO = 1.271;

export const amountOf = ({ value }: Candidate): string => value as string;
export const isSelling = ({ role }: Candidate): boolean => role === 'selling';

/** The price that the visible page leads with. */
export function shownPrice(descriptions: readonly DescribedProduct[]): Candidate | undefined {
  return candidatesFor('price', descriptions).find(
    (candidate) => candidate.source === 'heuristic' && isSelling(candidate),
  );
}

/** The visible page's guess at a price counts where it is all there is, or where another source names it too. */
export function settleGuess(descriptions: readonly DescribedProduct[]): void {
  const visible = descriptions.find(({ candidates }) => candidates.some(({ role }) => role === 'guess'));
  if (!visible) return;
  const subjects = descriptions.flatMap((description) => [description, ...description.variants]);
  const others = [...candidatesFor('price', subjects).filter(isSelling), ...candidatesFor('lowPrice', subjects)].filter(
    ({ source }) => source !== 'heuristic',
  );
  const guess = visible.candidates.find(({ field, role }) => field === 'price' && role === 'guess') as Candidate;
  if (
    others.length === 0 ||
    others.some(({ value, otherReadings }) => value === guess.value || otherReadings?.includes(amountOf(guess)))
  ) {
    guess.role = 'selling';
  } else
    visible.candidates = visible.candidates.filter(
      ({ field, role, source }) =>
        source !== 'heuristic' ||
        !((field === 'currency' && role === 'guess') || /^(regular|low|high)Price$|^taxIncluded$/.test(field)),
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
export function settlePriceRoles(claims: PriceClaims, descriptions: readonly DescribedProduct[], rules: Rules): void {
  const { candidates, excused } = claims;
  const open = (): Candidate[] =>
    candidates.filter((candidate) => !excused.has(candidate) && !rules.isTrusted(candidate));
  const amounts = [...candidatesFor('price', descriptions), ...candidatesFor('regularPrice', descriptions)];
  const shown = open().find(({ source }) => source === 'heuristic');
  if (shown) yieldToAmountAlsoShown(claims, shown, amounts);

  const standing = candidates.filter((candidate) => !excused.has(candidate));
  const leads = [
    ...new Map(standing.map((candidate) => [`${candidate.source} ${candidate.value}`, candidate])).values(),
  ].slice(0, 20);
  for (const claim of open()) {
    for (const lead of leads) {
      if (lead.value === claim.value || excused.has(lead)) continue;
      const why = explain(claim, lead, amounts, descriptions);
      if (why)
        excused.set(claim, {
          why,
          isDissent: true,
          about: why === IN_ANOTHER_CURRENCY ? 'another-currency' : undefined,
        });
    }
  }
}

/** Why `claim` differs from `lead`, according to the source of `lead`. */
function explain(
  claim: Candidate,
  lead: Candidate,
  amounts: Candidate[],
  descriptions: readonly DescribedProduct[],
): string | undefined {
  const isSeen = lead.source === 'heuristic';
  // What the shopper sees is explained away by nothing that is unseen.
  if (claim.source === 'heuristic' && !claim.weak) return undefined;
  const twins = amounts.filter(({ source, value }) => source === lead.source && value === claim.value);
  const isAbove = compareAmounts(amountOf(claim), amountOf(lead)) > 0;
  if (isAbove && (isSeen || isCredible(lead)) && twins.some(({ field, weak }) => field === 'regularPrice' && !weak)) {
    return `It is the regular price that ${isSeen ? 'the page crosses out' : `${lead.source} gives`}.`;
  }
  const labelled = twins.find(({ role, weak }) => role && EXPLAINING_ROLES[role] && !weak);
  if (labelled?.role && (!lead.weak || labelled.role === 'net' || labelled.role === 'gross'))
    return `It is ${EXPLAINING_ROLES[labelled.role]}.`;
  const isOtherCurrency = ({ currency }: Candidate): boolean =>
    !!currency &&
    isCurrencyCode(currency) &&
    !!claim.currency &&
    isCurrencyCode(claim.currency) &&
    currency !== claim.currency;
  if (isSeen && !lead.weak && twins.some(isOtherCurrency)) return IN_ANOTHER_CURRENCY;
  const isAnalytics = claim.source === 'embedded-state' && claim.weak && isCredible(lead);
  if (isAnalytics && !isAbove && amountRatio(amountOf(lead), amountOf(claim)) <= HIGHEST_TAX_RATIO)
    return 'Analytics often count without tax.';
  const taxOf = ({ source }: Candidate): unknown =>
    candidatesFor('taxIncluded', descriptions).find((tax) => tax.source === source)?.value;
  if (
    !isAbove &&
    taxOf(claim) === false &&
    taxOf(lead) === true &&
    amountRatio(amountOf(lead), amountOf(claim)) <= HIGHEST_TAX_RATIO
  ) {
    return 'It is marked as the price without tax.';
  }
  return undefined;
}

/**
 * Where the page marks no price clearly, or has a second one beside it, the one that another source names
 * is the price: the visible page's vote moves to it.
 */
function yieldToAmountAlsoShown(claims: PriceClaims, shown: Candidate, amounts: Candidate[]): void {
  const others = claims.candidates.filter((claim) => claim !== shown && !claims.excused.has(claim));
  if (others.some(({ value }) => value === shown.value)) return;
  const named = new Set(others.map(({ value }) => value));
  const isAlternative = ({ field, role, weak }: Candidate): boolean =>
    field === 'price' && (shown.weak ? role !== 'net' && role !== 'gross' : role === 'secondary' && !weak);
  const alsoShown = amounts.find(
    (amount) => amount.source === 'heuristic' && named.has(amount.value) && isAlternative(amount),
  );
  if (!alsoShown) return;
  claims.excused.set(shown, { why: 'The page also shows the price that other sources name.' });
  claims.candidates.push({ ...alsoShown, field: 'price', role: 'selling', weak: true });
}
