import { type FoundSign, signAfter, signBefore, skipSpace } from './adjacent-sign.js';
import { Kind, kindAt } from './characters.js';
import { lookUpSign } from './currency.js';
import { hasCents, matchAt, scanNumber, type WrittenNumber } from './written-number.js';

/** A number with the currency sign that belongs to it. `start` and `end` cover both. */
export interface SignedNumber {
  number: WrittenNumber;
  sign: { raw: string; codes: readonly string[] } | null;
  /** Cents written apart from the number, as in `12€99` and `12⁹⁹`. */
  cents: string | null;
  /** The number counts ten thousands, with this remainder: `3万9800円`. */
  myriadRest: string | null;
  start: number;
  end: number;
}

/** Decides whether a sign that is also a word or a unit means money beside this number. */
export type SignTest = (sign: FoundSign, number: WrittenNumber) => boolean;

const WHOLE_MARK = /\s?([,.:/])\s?[-–—=]{1,2}(?![\s]?\d{1,3}%|\d)/y;
const RAISED_CENTS = /[.,]?([⁰¹²³⁴-⁹]{2})/y;
const CENTS_AFTER_SIGN = /(\s?)(\d\d)(?![\d%]|[.,]\d|\s\d{3})/y;
const MYRIADS = /[万萬만]\s?(\d,?\d{3}|\d{1,3})?/y;
const PERCENT = /\s?[%％٪]/y;
const LEADS_ITS_NUMBER = /[$£¥￥₹₩₱₦]$|^Rs|^Rp/;

/** Every number in the text but percentages. The text's digits must be ASCII. */
export function findSignedNumbers(text: string, isMoney: SignTest, decimalSeparator?: string): SignedNumber[] {
  const numbers: SignedNumber[] = [];
  const digit = /\d/g;
  let floor = 0;
  while (digit.test(text)) {
    const number = scanNumber(text, digit.lastIndex - 1);
    const isPercentage = text[number.start - 1] === '%' || matchAt(PERCENT, text, number.end) !== null;
    const signed = isPercentage ? null : attachSign(text, number, floor, isMoney, decimalSeparator);
    if (signed) numbers.push(signed);
    floor = signed?.end ?? number.end;
    digit.lastIndex = floor;
  }
  return numbers;
}

function attachSign(
  text: string,
  number: WrittenNumber,
  floor: number,
  isMoney: SignTest,
  decimalSeparator?: string,
): SignedNumber {
  let before = signBefore(text, number.start, floor);
  const noUnits = before ? 0 : lengthOfNoUnits(text, number, floor);
  if (noUnits > 0) {
    number.groups.unshift('');
    number.separators.unshift('.');
    number.start -= noUnits;
    before = signBefore(text, number.start, floor);
  }
  if (before && !isMoney(before, number)) before = null;
  const start = before?.start ?? number.start;
  const signed: SignedNumber = { number, sign: null, cents: null, myriadRest: null, start, end: number.end };
  const mark = readEnding(text, signed);
  let after = signAfter(text, signed.end);
  if (after && !isMoney(after, number)) after = null;

  if (after && before) {
    // In "$19.99 CAD" the code narrows the sign; in "$10 $20" the second sign is the next number's.
    const repeats = after.codes.length === 1 && before.codes.includes(after.codes[0] ?? '');
    if (!repeats || after.certainty === 'local' || numberAfter(text, after) !== null) after = null;
  } else if (after && !readCentsAfterSign(text, signed, after, decimalSeparator)) {
    if (belongsToNext(text, number, after)) after = null;
  }
  if (after) signed.end = Math.max(signed.end, after.end);
  const sign = before && (!after || before.codes.length === 1) ? before : after;
  if (sign) signed.sign = { raw: text.slice(sign.start, sign.end), codes: sign.codes };
  else if (mark) signed.sign = { raw: mark, codes: lookUpSign(mark)?.codes ?? [] };
  return signed;
}

/**
 * The length of the mark that stands for zero units in "$.99", "-,79 €" and ",79 €". It is 0 for "No.99" and "...99".
 */
function lengthOfNoUnits(text: string, { start, end, separators }: WrittenNumber, floor: number): number {
  const mark = text[start - 1];
  if ((mark !== '.' && mark !== ',') || separators.length > 0 || start <= floor) return 0;
  if (mark === ',' && end - start !== 2) return 0;
  const hasDash = start - 1 > floor && /[-–—]/.test(text[start - 2] ?? '') && end - start === 2;
  const length = hasDash ? 2 : 1;
  const opens = mark === ',' && !hasDash ? /[$£€]/ : /[\s$£€]/;
  return start === length || opens.test(text[start - length - 1] ?? '') ? length : 0;
}

/** Takes in raised cents, myriads or a "no cents" mark, and returns the mark. */
function readEnding(text: string, signed: SignedNumber): string | null {
  const myriads = matchAt(MYRIADS, text, signed.end);
  if (myriads) {
    signed.myriadRest = myriads[1]?.replace(',', '') ?? '0';
    signed.end += myriads[0].length;
    return null;
  }
  const raised = hasCents(signed.number) ? null : matchAt(RAISED_CENTS, text, signed.end);
  if (raised) {
    signed.cents = raised[1]?.normalize('NFKC') ?? null;
    signed.end += raised[0].length;
    return null;
  }
  const mark = matchAt(WHOLE_MARK, text, signed.end);
  if (!mark) return null;
  signed.end += mark[0].length;
  return `${mark[1]}-`;
}

/** `12€99` and `35€ 99`, but not `10€ 20€` or `20 € 10 pieces`. */
function readCentsAfterSign(text: string, signed: SignedNumber, sign: FoundSign, decimalSeparator?: string): boolean {
  const written = text.slice(sign.start, sign.end);
  if (hasCents(signed.number) || signed.cents) return false;
  const stated = written === decimalSeparator ? matchAt(/(\s(?=\d\d?(?!\d))|)(\d{1,6})/y, text, sign.end) : null;
  const cents = stated ?? matchAt(CENTS_AFTER_SIGN, text, sign.end);
  if (!cents) return false;
  const end = sign.end + cents[0].length;
  const [touchesUnits, touchesCents] = [sign.start === signed.end, cents[1] === ''];
  const isLast = kindAt(text, skipSpace(text, end, 1)) === Kind.other;
  const fits = written === '€' ? touchesUnits || isLast : written === '$' && touchesUnits && touchesCents;
  if (!stated && (!fits || signAfter(text, end)?.certainty === 'plain')) return false;
  signed.cents = cents[2] ?? null;
  signed.end = end;
  return true;
}

/** Whether a sign between two numbers belongs to the second. It does in "Size 10 $20", but not in "69 TL 41.90 TL". */
function belongsToNext(text: string, number: WrittenNumber, sign: FoundSign): boolean {
  const nextStart = numberAfter(text, sign);
  if (nextStart === null || !signBefore(text, nextStart, number.end)) return false;
  const [touchesThis, touchesNext] = [sign.start === number.end, sign.end === nextStart];
  const next = scanNumber(text, nextStart);
  const nextSign = signAfter(text, next.end);
  if (nextSign?.certainty === 'plain' && numberAfter(text, nextSign) === null) return false;
  if (touchesThis !== touchesNext) return touchesNext;
  return LEADS_ITS_NUMBER.test(text.slice(sign.start, sign.end)) || (!nextSign && !hasCents(number) && hasCents(next));
}

function numberAfter(text: string, sign: FoundSign): number | null {
  const at = skipSpace(text, sign.end, 1);
  return kindAt(text, at) === Kind.digit ? at : null;
}
