import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { readCurrency } from '../../sources/proposals.js';
import { type Claims, candidatesFor, type Excuse, type Subjects } from '../decide.js';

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

export interface PriceClaims extends Claims {
  excused: Map<Candidate, Excuse>;
}
