import type { Availability } from '../model/fields.js';
import { isUnavailable } from '../values/availability.js';
import type { Decision } from './decide.js';
import type { Rules } from './rules.js';

/** Currencies in which few things cost ten thousand, so that a state's `11000` is as likely to count cents. */
const STRONG_CURRENCIES = new Set(['AUD', 'CAD', 'CHF', 'EUR', 'GBP', 'NZD', 'SGD', 'USD']);
const READS_AS_CENTS = /^\d{3,}(00|50|90|95|99)$/;

/** A price that nothing disputes can still be too doubtful to deliver, when nothing confirms it either. */
export function checkLonePrice(
  { price, currency, availability }: Record<'price' | 'currency' | 'availability', Decision>,
  rules: Rules,
): Decision {
  const { winner } = price;
  if (!winner || winner.sources.length > 1 || price.ruling || price.conflict === 'hard') return price;
  const doubt = (why: string): Decision =>
    rules.mayQuarantine('price') ? { ...price, conflict: 'hard', doubt: why } : price;
  if (winner.candidates.every(({ role }) => role === 'guess')) {
    // What cannot be bought often shows no price, and the nearest amount is then something else.
    if (isUnavailable((availability.winner?.value ?? null) as Availability | null))
      return { ...price, winner: undefined, ballots: [] };
    return doubt("The only price found is an amount that the page does not mark as the product's.");
  }
  const isUnitOpen = winner.candidates.every(
    ({ source, otherReadings, raw }) => source === 'embedded-state' && otherReadings?.length && raw === winner.value,
  );
  return isUnitOpen &&
    READS_AS_CENTS.test(winner.value as string) &&
    STRONG_CURRENCIES.has(currency.winner?.value as string)
    ? doubt("The only price found is in the page's state, which does not say whether it counts cents.")
    : price;
}
