import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { MARKUP_SOURCES } from '../../model/fields.js';
import type { ExcuseCode } from '../../model/reasons.js';
import { compareAmounts, isWithTax } from '../../values/money.js';
import { candidatesFor, type Decision, decide } from '../decide.js';
import { findExplainedPrices } from '../role/explained-prices.js';
import { isPlainlyShown, type Rules } from '../rules.js';
import type { Family, JoinedVariant } from '../variants/join.js';
import { isPriceOfOthers } from '../variants/lead.js';
import type { Selection } from '../variants/select.js';
import type { Ballot } from '../vote.js';
import { preferShownPrice, withRunnerUp } from './best-guess.js';
import { amountOf, type PriceClaims, sellingPrices, shownPrice } from './claims.js';

interface Variants {
  family: Family;
  selection: Selection;
  lead: JoinedVariant | undefined;
}

/** Decides the record's price, from what the sources say about the whole product and about its lead variant. */
export function decideLeadPrice(descriptions: readonly DescribedProduct[], variants: Variants, rules: Rules): Decision {
  const { family, selection, lead } = variants;
  const [ofProduct, ofLead] = [sellingPrices(descriptions), sellingPrices(lead ? [lead] : [])];
  const claims: PriceClaims = { candidates: [...ofLead, ...ofProduct], excused: new Map(), reconcile: outvoteState };
  if (ofLead.length === 0 && isPriceOfOthers(selection, descriptions, family)) {
    for (const claim of ofProduct) claims.excused.set(claim, { code: 'variant-not-priced' });
    return decide('price', claims, rules);
  }
  excuseOtherVariants(claims, descriptions, variants);
  addRangeClaims(claims, descriptions);
  const standing = claims.candidates.filter((claim) => !claims.excused.has(claim));
  for (const [claim, excuse] of findExplainedPrices(standing, lead ? [...descriptions, lead] : descriptions, rules))
    claims.excused.set(claim, excuse);
  if (claims.candidates.length === 0) claims.candidates.push(...lastResorts(descriptions));
  return preferShownPrice(withRunnerUp(decide('price', claims, rules), descriptions, rules), descriptions, rules);
}

function excuseOtherVariants(
  { excused }: PriceClaims,
  descriptions: readonly DescribedProduct[],
  { family, lead }: Variants,
): void {
  const variantPrices = new Set([...sellingPrices(family.variants).map(amountOf), ...family.strayPrices]);
  const leadPrices = new Set(sellingPrices(lead ? [lead] : []).map(amountOf));
  const shown = shownPrice(descriptions);
  if (leadPrices.size === 0 && shown) leadPrices.add(amountOf(shown));
  const bounds = new Set(
    [...candidatesFor('lowPrice', descriptions), ...candidatesFor('highPrice', descriptions)].map(amountOf),
  );
  for (const claim of leadPrices.size > 0 ? sellingPrices(descriptions) : []) {
    const amount = amountOf(claim);
    if (leadPrices.has(amount)) continue;
    if (variantPrices.has(amount)) excused.set(claim, { code: 'other-variants-price' });
    else if (bounds.has(amount) && spansLead(descriptions, leadPrices, claim))
      excused.set(claim, { code: 'range-end' });
  }
}

/**
 * Embedded state also holds prices for other customers, so it loses to a price that is both in markup and plainly
 * shown.
 */
function outvoteState(winner: Ballot, rival: Ballot): ExcuseCode | undefined {
  const isShown = winner.candidates.some(isPlainlyShown);
  const isMarkedUp = winner.sources.some((source) => MARKUP_SOURCES.includes(source));
  const isOnlyState = rival.sources.every((source) => source === 'embedded-state');
  if (isShown && isMarkedUp && isOnlyState) return 'state-outvoted';
  // The state holds what the shop's own scripts charge, while markup may come from a plugin that leaves out tax.
  const isCharged = isShown && winner.candidates.some(({ source, weak }) => source === 'embedded-state' && !weak);
  return isCharged && isWithTax(rival.value as string, winner.value as string) ? 'marked-net' : undefined;
}

/** Whether a stated range has the claim at one end and holds the lead price. */
function spansLead(descriptions: readonly DescribedProduct[], leadPrices: Set<string>, claim: Candidate): boolean {
  return descriptions.some((description) => {
    const [low, high] = [candidatesFor('lowPrice', [description])[0], candidatesFor('highPrice', [description])[0]];
    if (low?.value !== claim.value && high?.value !== claim.value) return false;
    return [...leadPrices].some((price) => isWithin(price, low, high));
  });
}

function isWithin(amount: string, low: Candidate | undefined, high: Candidate | undefined): boolean {
  return (!low || compareAmounts(amount, amountOf(low)) >= 0) && (!high || compareAmounts(amount, amountOf(high)) <= 0);
}

/** A source with only a range votes for its low end, unless another source names a price further within it. */
function addRangeClaims(claims: PriceClaims, descriptions: readonly DescribedProduct[]): void {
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

/**
 * Used when no source gives a selling price: the visible page's guess, or else a unit price, since goods sold by the
 * metre show no other.
 */
function lastResorts(descriptions: readonly DescribedProduct[]): Candidate[] {
  const prices = candidatesFor('price', descriptions);
  const guesses = prices.filter(({ role }) => role === 'guess');
  return guesses.length > 0
    ? guesses
    : prices.filter(({ role }) => role === 'unit').map((unit) => ({ ...unit, weak: true }));
}
