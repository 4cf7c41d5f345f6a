import { withAsciiDigits } from '../../values/characters.js';
import { lookUpSign, minorDigits } from '../../values/currency.js';
import { LONGEST_GTIN, parseGtin } from '../../values/identifiers.js';
import { formatAmount, withoutFloatResidue } from '../../values/money.js';
import { parsePrice } from '../../values/price-text.js';
import { readNumber, scanNumber } from '../../values/written-number.js';
import { quote } from '../input-error.js';
import type { Checked } from '../schema-parts.js';

export type DecimalSeparator = '.' | ',';

const LONGEST_PRICE_CELL = 60;
/** A number, and what stands before and after it. `,-` means whole units. */
const PRICE_CELL = /^(\D*?)\s*([.,]?\d(?:[\d.,'’\s]*\d)?)(?:[.,][-–]{0,2})?\s*(\D*)$/;
const SCIENTIFIC = /^(\d)(?:[.,](\d+))?E\+?(\d\d?)$/i;
/** Shorter numbers are more likely a shop's own codes than GTINs that lost so many zeros. */
const FEWEST_GTIN_DIGITS = 7;

/** A cell without the marks that keep a spreadsheet from changing it: `="0123"` and `'0123`. */
export function unguardedCell(cell: string): string {
  return cell.replace(/^="(.*)"$|^'(\d.*)$/, '$1$2').trim();
}

/** The decimal separator that a price shows beyond doubt, as `49,90` and `1,299.00` do and `1.299` does not. */
export function decimalSeparatorIn(cell: string): DecimalSeparator | undefined {
  return /\d([.,])\d\d?\D*$/.exec(cell.slice(0, LONGEST_PRICE_CELL))?.[1] as DecimalSeparator | undefined;
}

/** The currency that a price or a heading names beyond doubt. */
export function currencyOfCell(text: string): string | undefined {
  return /[^\d.,\s]/.test(text) ? (parsePrice(text).currency ?? undefined) : undefined;
}

/**
 * A price as a plain decimal. The separator of the list's other prices, or else the currency, decides how `1.299` is
 * read.
 */
export function checkOwnPrice(cell: string, usualSeparator?: DecimalSeparator, currency?: string): Checked {
  const notAPrice = { problem: `${quote(cell)} is not a price. Write one such as 49.90 or 49,90.` };
  if (cell.length > LONGEST_PRICE_CELL) return notAPrice;
  const typed = withAsciiDigits(cell.trim());
  if (SCIENTIFIC.test(typed)) return checkOwnPrice(withoutFloatResidue(typed.replace(',', '.')), '.');
  const parts = PRICE_CELL.exec(typed);
  const [, before = '', digits = '', after = ''] = parts ?? [];
  if (!parts || [before, after].some((sign) => sign && !lookUpSign(sign))) return notAPrice;

  const text = digits.replace(/^(?=[.,])/, '0');
  const written = scanNumber(text, 0);
  const reading = written.end === text.length ? readNumber(written) : null;
  if (!reading) return notAPrice;
  let { amount } = reading;
  if (reading.asDecimal) {
    if (usualSeparator === written.separators[0]) amount = reading.asDecimal;
    else if (!usualSeparator && !(currency && minorDigits(currency) === 0)) {
      const choices = `${formatAmount(amount, null)} or ${reading.asDecimal.padEnd(text.length + 1, '0')}`;
      return { problem: `The price ${quote(cell)} can be read in two ways. Write ${choices}.` };
    }
  }
  if (Number(amount) === 0) return { problem: 'The price is zero.' };
  const plain = withoutFloatResidue(amount);
  // A fourth decimal keeps 1.299 from being read as thousands when the input is checked again.
  return { value: /\.\d{3}$/.test(plain) ? `${plain}0` : plain };
}

/**
 * Normalises a GTIN, also one that a spreadsheet treated as a number: without leading zeros, or written as
 * `4.006381333931E+12`.
 */
export function checkOwnGtin(cell: string): Checked {
  const [, first, rest = '', exponent] = SCIENTIFIC.exec(cell) ?? [];
  if (first && rest.length !== Number(exponent)) {
    const remedy = 'Format the column as text, and fill it again from its source.';
    return { problem: `A spreadsheet has rounded the GTIN to ${quote(cell)}, so it is not used. ${remedy}` };
  }
  const digits = first ? first + rest : cell.replace(/[.,]0{1,2}$/, '').replace(/[\s.,'’-]/g, '');
  const lostZeros = /^\d+$/.test(digits) && digits.length >= FEWEST_GTIN_DIGITS;
  const gtin = (lostZeros && parseGtin(digits.padStart(LONGEST_GTIN, '0'))) || parseGtin(cell);
  return gtin ? { value: gtin } : { problem: `${quote(cell)} is not a valid GTIN, so it is not used.` };
}
