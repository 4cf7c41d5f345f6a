import type { Candidate, DescribedProduct } from '../model/candidate.js';
import { compareAmounts } from '../values/money.js';
import { candidatesFor, type Decision, decide, preferBallot } from './decide.js';
import { amountOf, isSelling, type PriceClaims, settlePriceRoles, shownPrice } from './price-claims.js';
import type { Rules } from './rules.js';
import type { Family, JoinedVariant } from './variants/join.js';
import { isSoldOut, type Selection } from './variants/select.js';

const sellingPrices = (subjects: readonly { candidates: Candidate[] }[]): Candidate[] =>
  candidatesFor('price', subjects).filter(isSelling);
const costs = (variant: JoinedVariant, amount: unknown): boolean =>
  sellingPrices([variant]).some(({ value }) => value === amount);

/** A selected state or default that the visible price belies is a leftover of the template. */
export function checkSelection(selection: Selection, descriptions: DescribedProduct[]): Selection {
  const { variant, by, open } = selection;
  const shown = shownPrice(descriptions);
  if (!variant || !shown || by === 'url' || sellingPrices([variant]).length === 0) return selection;
  const isRange = candidatesFor('lowPrice', descriptions).some(({ source }) => source === 'heuristic');
  const isBelied = !costs(variant, shown.value) && open.some((other) => costs(other, shown.value));
  return (isRange ? by === 'default' : isBelied) ? { ...selection, variant: undefined, by: null } : selection;
}

/** The variant whose price the record gives: the selected one, or else the first at the price that the page leads with. */
export function findLeadVariant(
  { variant, open }: Selection,
  descriptions: DescribedProduct[],
): JoinedVariant | undefined {
  if (variant) return variant;
  const ordered = [...open.filter((other) => !isSoldOut(other)), ...open.filter(isSoldOut)];
  const claimed = [
    shownPrice(descriptions) ?? [],
    sellingPrices(descriptions).slice(0, 10),
    candidatesFor('lowPrice', descriptions).slice(0, 10),
  ].flat();
  for (const { value } of claimed) {
    const match = ordered.find((other) => costs(other, value));
    if (match) return match;
  }
  // A source that itself prices the whole product otherwise has left the basic variant's price out of its list.
  const [shown, listing] = [shownPrice(descriptions), new Set(open.map(({ source }) => source))];
  const isUnlisted = sellingPrices(descriptions).some(
    ({ source, value, weak }) => source !== 'heuristic' && !weak && listing.has(source) && value === shown?.value,
  );
  const [priced, unpriced] = [true, false].map((wanted) =>
    ordered.find((other) => sellingPrices([other]).length > 0 === wanted),
  );
  return isUnlisted ? unpriced : (priced ?? unpriced);
}

/** Decides the record's price, from what the sources say about the whole product and about its lead variant. */
export function decideLeadPrice(
  descriptions: DescribedProduct[],
  family: Family,
  { lead, selection }: { lead: JoinedVariant | undefined; selection: Selection },
  rules: Rules,
): Decision {
  const ofProduct = sellingPrices(descriptions);
  const ofLead = lead ? sellingPrices([lead]) : [];
  const claims: PriceClaims = { candidates: [...ofLead, ...ofProduct], excused: new Map() };
  if (ofLead.length === 0 && isPriceOfOthers(selection, descriptions, family)) {
    for (const claim of ofProduct)
      claims.excused.set(claim, {
        why: 'The URL selects a variant that the page does not price.',
        about: 'another-variant',
      });
    return decide('price', claims, rules);
  }
  const variantPrices = new Set<unknown>([...sellingPrices(family.variants).map(amountOf), ...family.strayPrices]);
  const leadPrices = new Set(ofLead.map(({ value }) => value));
  const shown = shownPrice(descriptions);
  if (leadPrices.size === 0 && shown) leadPrices.add(shown.value);
  const bounds = new Set(
    [...candidatesFor('lowPrice', descriptions), ...candidatesFor('highPrice', descriptions)].map(({ value }) => value),
  );
  for (const claim of ofProduct) {
    if (leadPrices.size === 0 || leadPrices.has(claim.value)) continue;
    if (variantPrices.has(claim.value))
      claims.excused.set(claim, { why: 'It is the price of another variant.', about: 'another-variant' });
    else if (bounds.has(claim.value) && spansLead(descriptions, leadPrices, claim))
      claims.excused.set(claim, { why: 'It is an end of the price range.' });
  }
  addRangeClaims(claims, descriptions);
  settlePriceRoles(
    claims,
    lead ? [...descriptions, { ...(descriptions[0] as DescribedProduct), candidates: lead.candidates }] : descriptions,
    rules,
  );
  if (claims.candidates.length === 0) claims.candidates.push(...lastResorts(descriptions));
  const decision = withRunnerUp(decide('price', claims, rules), descriptions, rules);
  if (decision.conflict !== 'hard' || rules.hasPrecedence('price')) return decision;
  // The price is what a shopper sees, so a figure that is nowhere on the page is the worse guess.
  const visible = descriptions.filter(({ source }) => source === 'heuristic');
  const isOnPage = [...candidatesFor('price', visible), ...candidatesFor('regularPrice', visible)].some(
    ({ value }) => value === decision.winner?.value,
  );
  return isOnPage
    ? decision
    : preferBallot(decision, ({ candidates, sources }) =>
        candidates.some(({ source, weak }) => source === 'heuristic' && (!weak || sources.length > 1)),
      );
}

/** Two amounts that the page marks alike, with no other source to choose between them, are one against one. */
function withRunnerUp(decision: Decision, descriptions: DescribedProduct[], rules: Rules): Decision {
  const { winner, claims } = decision;
  const runnerUp = candidatesFor('price', descriptions).find(({ isRunnerUp }) => isRunnerUp);
  if (!runnerUp || claims.candidates.length > 1 || winner?.lead.source !== 'heuristic' || decision.ruling)
    return decision;
  runnerUp.weak = true;
  return preferBallot(
    decide('price', { ...claims, candidates: [winner.lead, runnerUp] }, rules),
    ({ lead }) => lead === winner.lead,
  );
}

/** Whether the page's price is plainly not that of the variant which the URL selects. Only a browser will show that one. */
function isPriceOfOthers({ variant, by, shown }: Selection, descriptions: DescribedProduct[], family: Family): boolean {
  if (!variant || by !== 'url') return false;
  if (candidatesFor('highPrice', descriptions).some(({ source }) => source === 'heuristic')) return true;
  const price = shownPrice(descriptions)?.value;
  return (
    shown !== undefined &&
    shown !== variant &&
    (variant.isPricedApart || (costs(shown, price) && new Set(sellingPrices(family.variants).map(amountOf)).size > 1))
  );
}

/** Whether a stated range has the claim at one end and holds the lead price. */
function spansLead(descriptions: DescribedProduct[], leadPrices: Set<unknown>, claim: Candidate): boolean {
  return descriptions.some((description) => {
    const [low, high] = [candidatesFor('lowPrice', [description])[0], candidatesFor('highPrice', [description])[0]];
    if (low?.value !== claim.value && high?.value !== claim.value) return false;
    return [...leadPrices].some((price) => isWithin(price as string, low, high));
  });
}

function isWithin(amount: string, low: Candidate | undefined, high: Candidate | undefined): boolean {
  return (!low || compareAmounts(amount, amountOf(low)) >= 0) && (!high || compareAmounts(amount, amountOf(high)) <= 0);
}

/** A source with only a range votes for its low end, unless another source names a price further within it. */
function addRangeClaims(claims: PriceClaims, descriptions: DescribedProduct[]): void {
  const named = claims.candidates.filter((claim) => !claims.excused.has(claim));
  const voters = new Set(claims.candidates.map(({ source }) => source));
  for (const description of descriptions) {
    const [low, high] = [candidatesFor('lowPrice', [description])[0], candidatesFor('highPrice', [description])[0]];
    if (!low || voters.has(low.source)) continue;
    const isCovered = named.some((claim) => isWithin(amountOf(claim), low, high));
    if (!isCovered || named.some(({ value }) => value === low.value))
      claims.candidates.push({ ...low, field: 'price', role: 'selling' });
  }
}

/** The visible page's guess, or else a unit price: loose goods are sold by the metre, and show no other. */
function lastResorts(descriptions: DescribedProduct[]): Candidate[] {
  const prices = candidatesFor('price', descriptions);
  const guesses = prices.filter(({ role }) => role === 'guess');
  return guesses.length > 0
    ? guesses
    : prices.filter(({ role }) => role === 'unit').map((unit) => ({ ...unit, weak: true }));
}
