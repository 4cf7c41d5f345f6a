import { Decimal } from 'decimal.js';
import { minorDigits } from './currency.js';

/** From this amount up, rounding to whole units moves a price by at most half a percent. */
const LEAST_ROUNDED_TO_WHOLE = 100;
const MOST_REAL_DECIMALS = 8;
const JUST_OVER_A_CENT = 0.011;

/** A copy with its own settings, so that a program's own use of decimal.js cannot change ours. */
const Money = Decimal.clone({ defaults: true, precision: 64, rounding: Decimal.ROUND_HALF_UP });

const USUAL_DECIMALS = 2;

/** With at least the currency's decimals, and never rounded. */
export function formatAmount(amount: string, currency: string | null): string {
  const money = new Money(amount);
  return money.toFixed(Math.max(money.decimalPlaces(), currency ? minorDigits(currency) : USUAL_DECIMALS));
}

/** `null` without a currency, for an amount finer than the minor unit, and past the safe integers. */
export function toMinorUnits(amount: string, currency: string | null): number | null {
  if (!currency) return null;
  const minor = new Money(amount).times(`1e${minorDigits(currency)}`);
  return minor.isInteger() && minor.abs().lte(Number.MAX_SAFE_INTEGER) ? minor.toNumber() : null;
}

/** The amount times ten to the power of `places`. */
export function shiftAmount(amount: string, places: number): string {
  return new Money(amount).times(`1e${places}`).toFixed();
}

export function addAmounts(a: string, b: string): string {
  return new Money(a).plus(b).toFixed();
}

export function compareAmounts(a: string, b: string): number {
  return a === b ? 0 : new Money(a).comparedTo(b);
}

/**
 * Whether `rounded` is how a page would show `exact`: rounded or cut to cents or finer, or rounded to whole
 * units where that moves it by at most half a percent. 19.99 and 20 are two prices; 1299.4 shown as 1299 is one.
 */
export function isRoundingOf(rounded: string, exact: string): boolean {
  const [shown, full] = [new Money(rounded), new Money(exact)];
  const gap = shown.minus(full).abs();
  const places = Math.max(shown.decimalPlaces(), USUAL_DECIMALS);
  if (full.decimalPlaces() > places && gap.lt(`1e-${places}`)) return true;
  return gap.isZero() || (shown.gte(LEAST_ROUNDED_TO_WHOLE) && shown.eq(full.round()));
}

/** `a` divided by `b`, for comparing sizes only. */
export function amountRatio(a: string, b: string): number {
  return new Money(a).dividedBy(b).toNumber();
}

/** By how many percent `amount` is above `base`, to two decimals. Negative when below, and `null` for a base of zero. */
export function percentAbove(amount: string, base: string): number | null {
  const divisor = new Money(base);
  if (divisor.isZero()) return null;
  // Adding zero turns -0 into 0.
  return new Money(amount).minus(divisor).times(100).dividedBy(divisor).toDecimalPlaces(2).toNumber() + 0;
}

/** A number as a program printed it, without the residue of binary floats: 23.990000000000002 is 23.99. */
export function withoutFloatResidue(value: string | number): string {
  const money = new Money(value);
  return (money.decimalPlaces() > MOST_REAL_DECIMALS ? money.toDecimalPlaces(MOST_REAL_DECIMALS) : money).toFixed();
}

/** No country's value added tax is above 27%, and small amounts are rounded. */
export const HIGHEST_TAX_RATIO = 1.28;

/** Standard and reduced rates of VAT and GST in use, in percent. */
export const TAX_PERCENTS = [
  2.6, 4, 5, 5.5, 6, 7, 7.7, 8, 8.1, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 25.5, 27, 28,
];

/** Whether `gross` is `net` with one of those rates added, to the last digit that either shows. */
export function isWithTax(net: string, gross: string): boolean {
  const lastDigit = net.includes('.') || gross.includes('.') ? JUST_OVER_A_CENT : 1;
  return TAX_PERCENTS.some((percent) => Math.abs(Number(net) * (1 + percent / 100) - Number(gross)) < lastDigit);
}
