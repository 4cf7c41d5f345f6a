import { Decimal } from 'decimal.js';
import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { AMOUNT_FIELDS, type Source } from '../../model/fields.js';
import { minorDigits } from '../../values/currency.js';
import { shiftAmount } from '../../values/money.js';
import { Annotations } from '../annotations.js';

const THOUSAND_ZEROS = 3;
const DINAR_DECIMALS = 3;
const USUAL_DECIMALS = 2;
const FRACTION_SIGNIFICANT_DIGITS = 6;

/** Currencies with minor units that shops mostly show rounded to whole ones. */
const SHOWN_WHOLE = new Set([
  'ARS',
  'COP',
  'CZK',
  'HUF',
  'IDR',
  'INR',
  'KZT',
  'NOK',
  'PKR',
  'RUB',
  'SEK',
  'TWD',
  'UAH',
]);
/** More decimals than this are a floating-point error, as in `19.990000001`, unless the amount is below 1. */
const MOST_DECIMALS = 4;

function amountsOf({ candidates, variants }: DescribedProduct): Candidate[] {
  return [...candidates, ...variants.flatMap((variant) => variant.candidates)].filter(
    ({ field, isWithdrawn }) => AMOUNT_FIELDS.has(field) && !isWithdrawn,
  );
}

/**
 * Settles `4500` as cents or units, and `45.000` as 45 or 45,000, by what the other sources state. One
 * description is written in one way, so all its amounts are read alike.
 */
export function settleAmounts(descriptions: readonly DescribedProduct[], currency: string | null): Annotations {
  const annotations = new Annotations('reading');
  const amounts = descriptions.map(amountsOf);
  restoreThousands(annotations, amounts.flat(), currency);
  for (const candidate of amounts.flat().filter(isAmbiguous)) readByCurrency(annotations, candidate, currency);
  readByOtherSources(annotations, amounts);
  settleRoundings(annotations, amounts.flat(), currency);
  return annotations;
}

function isAmbiguous({ otherReadings }: Candidate): boolean {
  return (otherReadings?.length ?? 0) > 0;
}

/**
 * Gives each ambiguous amount the reading that another source confirms. `amounts` holds a group for each description.
 */
function readByOtherSources(annotations: Annotations, amounts: Candidate[][]): void {
  const stated = new Map<string, Set<Source>>();
  const state = (candidate: Candidate): void => {
    const { value, source } = annotations.current(candidate);
    stated.set(value as string, (stated.get(value as string) ?? new Set<Source>()).add(source));
  };
  for (const candidate of amounts.flat()) {
    if (!isAmbiguous(candidate) || candidate.source === 'heuristic') state(candidate);
  }
  const isConfirmed = (amount: string | undefined, own: Source): boolean =>
    amount !== undefined &&
    [
      amount,
      decimalsOf(amount) > USUAL_DECIMALS ? new Decimal(amount).toDecimalPlaces(USUAL_DECIMALS).toFixed() : amount,
    ].some((form) => [...(stated.get(form) ?? [])].some((source) => source !== own));

  // The visible text is read last. It follows the page's locale, so its reading changes only to match a certain amount.
  for (const group of amounts.toSorted(
    (a, b) => Number(a[0]?.source === 'heuristic') - Number(b[0]?.source === 'heuristic'),
  )) {
    const open = group.filter(isAmbiguous);
    const support = (reading: number): number =>
      open
        .map((candidate) => annotations.current(candidate))
        .filter(({ value, otherReadings, source }) =>
          isConfirmed(reading < 0 ? (value as string) : otherReadings?.[reading], source),
        ).length;
    const best = [0, 1].find((reading) => support(reading) > support(-1));
    for (const candidate of open) {
      const value = best === undefined ? undefined : annotations.current(candidate).otherReadings?.[best];
      if (value) annotations.revise(candidate, 'read-by-other-source', { value });
      state(candidate);
    }
  }
}

/** A template that prints `79.990` as a JSON number gives 79.99, which a currency with no cents cannot mean. */
function restoreThousands(annotations: Annotations, amounts: Candidate[], currency: string | null): void {
  if (!currency || minorDigits(currency) !== 0) return;
  const shown = new Set(amounts.filter(({ source }) => source === 'heuristic').map(({ value }) => value));
  for (const candidate of amounts) {
    const thousands =
      decimalsOf(candidate.value as string) > 0 && shiftAmount(candidate.value as string, THOUSAND_ZEROS);
    if (thousands && shown.has(thousands)) annotations.revise(candidate, 'thousands-restored', { value: thousands });
  }
}

/** `12.750` has three decimals in dinars, and is twelve thousand in a currency with none. */
function readByCurrency(annotations: Annotations, proposed: Candidate, currency: string | null): void {
  const candidate = annotations.current(proposed);
  if (!currency || !/\d[.,]\d{3}(?![\d.,])/.test(candidate.raw)) return;
  const readings = [candidate.value as string, ...(candidate.otherReadings ?? [])];
  const digits = minorDigits(currency);
  const bySize = readings.toSorted((a, b) => Number(a) - Number(b));
  const fitting =
    digits === DINAR_DECIMALS
      ? bySize[0]
      : readings.find((reading) => decimalsOf(reading) <= (digits ?? USUAL_DECIMALS));
  if (!fitting || fitting === candidate.value) return;
  const otherReadings = readings.filter((reading) => reading !== fitting);
  annotations.revise(proposed, 'read-by-currency', { value: fitting, otherReadings });
}

/** An unrounded `224.904` takes the value of a `224.90` elsewhere on the page, since they are one price. */
function settleRoundings(annotations: Annotations, proposed: Candidate[], currency: string | null): void {
  const amounts = proposed.map((candidate) => annotations.current(candidate));
  const digits = (currency ? minorDigits(currency) : null) ?? USUAL_DECIMALS;
  const values = new Set(amounts.map(({ value }) => value as string));
  const shownWhole = new Map(
    amounts
      .filter(({ source, raw }) => source === 'heuristic' && !/[.,]\d\d?(?!\d)/.test(raw))
      .map((shown) => [shown.value as string, shown]),
  );
  const settled = new Map<string, string>();
  for (const value of values) {
    const decimals = decimalsOf(value);
    if (decimals === 0 || (decimals <= digits && shownWhole.size === 0)) continue;
    const exact = new Decimal(value);
    const whole = exact.toDecimalPlaces(0, Decimal.ROUND_HALF_UP).toFixed();
    const roundings = [Decimal.ROUND_HALF_UP, Decimal.ROUND_DOWN, Decimal.ROUND_UP].map((mode) =>
      exact.toDecimalPlaces(digits, mode).toFixed(),
    );
    const rounded = decimals > digits ? roundings.find((rounding) => values.has(rounding)) : undefined;
    if (currency && SHOWN_WHOLE.has(currency) && shownWhole.has(whole)) settled.set(value, whole);
    else if (rounded) settled.set(value, rounded);
    else if (decimals > MOST_DECIMALS)
      settled.set(
        value,
        exact.gte(1) ? (roundings[0] as string) : exact.toSignificantDigits(FRACTION_SIGNIFICANT_DIGITS).toFixed(),
      );
  }
  for (const candidate of settled.size > 0 ? proposed : []) {
    const value = settled.get(annotations.current(candidate).value as string);
    if (value) annotations.revise(candidate, 'rounded', { value });
  }
}

function decimalsOf(amount: string): number {
  const point = amount.indexOf('.');
  return point === -1 ? 0 : amount.length - point - 1;
}
