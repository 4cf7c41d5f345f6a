import type { Field, Source } from '../../model/fields.js';
import type { Conflict, ConflictCandidate } from '../../model/record.js';
import { TAX_PERCENTS } from '../../values/money.js';

const FACTOR_100_TOLERANCE = 0.01;
/** How far rounding can move a gross price from its net price plus tax. */
const ROUNDING_ERROR = { wholeUnits: 1.2, cents: 0.012 };
/** Whole prices from this amount on are taken to have been rounded to whole units. */
const LEAST_WHOLE_UNIT_PRICE = 500;
const MOST_SIDES = 4;

/** The candidates that share one value. */
export interface Side {
  /** The source to trust for it. */
  source: Source;
  /** Set when that source also gives another side's value, so that its location is needed to tell them apart. */
  location: string | null;
  /** Every source on this side. */
  sources: Source[];
  value: string;
}

export interface Dispute {
  field: Field;
  /** Best first. */
  sides: Side[];
}

export function byValue(candidates: readonly ConflictCandidate[]): Map<string, ConflictCandidate[]> {
  const groups = new Map<string, ConflictCandidate[]>();
  for (const candidate of candidates) {
    const value = String(candidate.value);
    groups.set(value, [...(groups.get(value) ?? []), candidate]);
  }
  return groups;
}

export function disputeOf({ field, candidates }: Conflict): Dispute {
  const sides = [...byValue(candidates)].slice(0, MOST_SIDES).map(([value, agreeing]): Side => {
    const isSplit = ({ source }: ConflictCandidate): boolean =>
      candidates.some((other) => other.source === source && !agreeing.includes(other));
    const representative = agreeing.find((candidate) => !isSplit(candidate)) ?? (agreeing[0] as ConflictCandidate);
    return {
      source: representative.source,
      location: isSplit(representative) ? representative.location : null,
      sources: [...new Set(agreeing.map(({ source }) => source))],
      value,
    };
  });
  // Trusting a price of zero would only trade the conflict for a failed validation.
  return { field, sides: sides.filter(({ value }) => field !== 'price' || Number(value) > 0) };
}

/** Puts the side that shoppers see first, since it is usually the markup that is stale. */
export function visibleFirst(sides: readonly Side[]): Side[] {
  const isVisible = ({ sources }: Side): number => Number(sources.includes('heuristic'));
  return sides.toSorted((a, b) => isVisible(b) - isVisible(a));
}

/** The two leading prices, lower first. Floats will do, since only their ratio is looked at. */
function rivalPrices({ field, sides }: Dispute): [number, number] | null {
  const [a, b] = sides.map(({ value }) => Number(value));
  return field === 'price' && a && b ? [Math.min(a, b), Math.max(a, b)] : null;
}

export function differsByFactor100(dispute: Dispute): boolean {
  const prices = rivalPrices(dispute);
  return prices !== null && Math.abs(prices[1] / prices[0] - 100) < FACTOR_100_TOLERANCE;
}

export function taxPercentOf(dispute: Dispute): number | null {
  const prices = rivalPrices(dispute);
  if (!prices) return null;
  const [net, gross] = prices;
  // Either price may have been rounded: to a cent, or to a whole unit in currencies such as the yen.
  const rounding =
    Number.isInteger(net) && Number.isInteger(gross) && net >= LEAST_WHOLE_UNIT_PRICE
      ? ROUNDING_ERROR.wholeUnits
      : ROUNDING_ERROR.cents;
  const error = (percent: number): number => Math.abs(net * (1 + percent / 100) - gross);
  const nearest = TAX_PERCENTS.reduce((best, percent) => (error(percent) < error(best) ? percent : best));
  return error(nearest) <= rounding ? nearest : null;
}

/** The winner's lead over the runner-up in the closest conflict, from 0 (a tie) to 1 (no rival). */
export function marginOf(conflicts: readonly Conflict[]): number {
  const margins = conflicts.map(({ candidates }) => {
    const [best, rival] = [...byValue(candidates).values()].map((side) => side[0]?.score ?? 0);
    return best && rival ? Math.abs(best - rival) / Math.max(best, rival) : 1;
  });
  return Math.round(Math.min(1, ...margins) * 1000) / 1000;
}
