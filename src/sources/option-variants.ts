import type { DescribedProduct, DescribedVariant } from '../model/candidate.js';
import type { Choice, Picker } from '../page/layout/pickers.js';
import { readStockWording } from '../values/availability.js';
import { findAmounts } from '../values/price-text.js';
import type { Proposals } from './proposals.js';

/** Caps the combinations. Five options of five choices each would give 3,125 variants that the shop never listed. */
const MOST_COMBINATIONS = 250;

/**
 * Adds a variant for each way to take one choice from every picker. It is for platforms on which all of them can be
 * ordered. Past the limit, the list is flagged as cut short.
 */
export function proposeCombinations(
  proposals: Proposals,
  product: DescribedProduct,
  pickers: readonly Picker[],
  location: string,
): { variant: DescribedVariant; choices: Choice[] }[] {
  let combinations: Choice[][] = [[]];
  for (const picker of pickers) {
    if (combinations.length * picker.choices.length > MOST_COMBINATIONS) product.isListCut = true;
    const kept = combinations.slice(0, Math.ceil(MOST_COMBINATIONS / picker.choices.length));
    combinations = kept
      .flatMap((taken) => picker.choices.map((choice) => [...taken, choice]))
      .slice(0, MOST_COMBINATIONS);
  }
  const names = pickers.map(({ name }, at) =>
    pickers.findIndex((other) => other.name === name) < at ? `${name} ${at + 1}` : name,
  );
  return combinations.map((choices) => {
    const variant = proposals.variant(product, location);
    variant.options = Object.fromEntries(choices.map(({ text }, at) => [names[at], labelOfChoice(text)]));
    variant.urlParameters = Object.fromEntries(
      choices.flatMap(({ value }, at) => (value && pickers[at]?.field ? [[pickers[at].field, value]] : [])),
    );
    variant.state = choices.every(({ selected }) => selected) ? 'selected' : null;
    return { variant, choices };
  });
}

/** A choice without the price and stock note that follow it. */
export function labelOfChoice(text: string): string {
  const parts = text.split(/\s[-–—|]\s|\s?[()]/).filter((part) => part.trim() !== '');
  const kept = parts.filter(
    (part, index) =>
      index === 0 || !(readStockWording(part) || findAmounts(part, {}).some(({ currencyRaw }) => currencyRaw)),
  );
  const label = kept.length === parts.length ? text : kept.join(' - ').trim();
  // As in "Large $2.00". A gift card's choices are nothing but an amount, and keep it.
  return label.replace(/(?<=\p{L}{2}.*) [+-]?\s?(?:\p{Sc}\s?\d+[.,]\d\d|\d+[.,]\d\d\s?\p{Sc})$/u, '');
}
