import type { DescribedProduct } from '../../model/candidate.js';
import { candidatesFor } from '../decide.js';
import { amountOf, sellingPrices, shownPrice } from '../price/claims.js';
import type { Family, JoinedVariant } from './join.js';
import { isSoldOut, type Selection } from './select.js';

/** How many of the sources' prices, of each kind, are looked for among the variants. */
const MOST_PRICES_TRIED = 10;

function hasPrice(variant: JoinedVariant, amount: unknown): boolean {
  return sellingPrices([variant]).some(({ value }) => value === amount);
}

/** A selected or default variant whose price is not the visible one is a leftover of the template, and is ignored. */
export function checkSelection(selection: Selection, descriptions: readonly DescribedProduct[]): Selection {
  const { variant, by, open } = selection;
  const shown = shownPrice(descriptions);
  if (!variant || !shown || by === 'url' || sellingPrices([variant]).length === 0) return selection;
  const isRange = candidatesFor('lowPrice', descriptions).some(({ source }) => source === 'heuristic');
  const isContradicted = !hasPrice(variant, shown.value) && open.some((other) => hasPrice(other, shown.value));
  return (isRange ? by === 'default' : isContradicted) ? { ...selection, variant: undefined, by: null } : selection;
}

/**
 * The variant whose price the record gives: the selected one, or else the first at the price that the page leads with.
 */
export function findLeadVariant(
  { variant, open }: Selection,
  descriptions: readonly DescribedProduct[],
): JoinedVariant | undefined {
  if (variant) return variant;
  const ordered = [...open.filter((other) => !isSoldOut(other)), ...open.filter(isSoldOut)];
  const claimed = [
    shownPrice(descriptions) ?? [],
    sellingPrices(descriptions).slice(0, MOST_PRICES_TRIED),
    candidatesFor('lowPrice', descriptions).slice(0, MOST_PRICES_TRIED),
  ].flat();
  for (const { value } of claimed) {
    const match = ordered.find((other) => hasPrice(other, value));
    if (match) return match;
  }
  // If the source of the list gives the shown price for the whole product, its list lacks the basic variant's price.
  const [shown, listing] = [shownPrice(descriptions), new Set(open.map(({ source }) => source))];
  const isUnlisted = sellingPrices(descriptions).some(
    ({ source, value, weak }) => source !== 'heuristic' && !weak && listing.has(source) && value === shown?.value,
  );
  const priced = ordered.find((other) => sellingPrices([other]).length > 0);
  const unpriced = ordered.find((other) => sellingPrices([other]).length === 0);
  return isUnlisted ? unpriced : (priced ?? unpriced);
}

/**
 * Whether the page's price clearly belongs to another variant than the one that the URL selects. Only a browser will
 * show the selected variant's price.
 */
export function isPriceOfOthers(
  { variant, by, shown }: Selection,
  descriptions: readonly DescribedProduct[],
  family: Family,
): boolean {
  if (!variant || by !== 'url') return false;
  if (candidatesFor('highPrice', descriptions).some(({ source }) => source === 'heuristic')) return true;
  const price = shownPrice(descriptions)?.value;
  return (
    shown !== undefined &&
    shown !== variant &&
    (variant.isPricedApart ||
      (hasPrice(shown, price) && new Set(sellingPrices(family.variants).map(amountOf)).size > 1))
  );
}
