import type { FoundSign } from './adjacent-sign.js';
import { withAsciiDigits } from './characters.js';
import { currenciesOfSign, isCurrencyCode, lookUpSign, minorDigits, settleCurrency } from './currency.js';
import { isExpected, marketOf, type PriceHints } from './market.js';
import { addAmounts, shiftAmount, withoutFloatResidue } from './money.js';
import { findSignedNumbers, type SignedNumber, type SignTest } from './signed-number.js';
import { plainText } from './text.js';
import { isOnlyWording } from './wording.js';
import { readNumber, type WrittenNumber } from './written-number.js';

/** Only a text shorter than these can be a currency sign and nothing else, with the space around it and without. */
const PADDED_SIGN_LIMIT = 40;
const SIGN_LIMIT = 12;
const SPLIT_PRICE_LIMIT = 20;
const AMOUNT_LIMIT = 1e15;
const MYRIAD_ZEROS = 4;
const DINAR_DECIMALS = 3;

export type { PriceHints };

export interface ParsedPrice {
  /** A plain decimal string without trailing zeros. */
  amount: string | null;
  /** An ISO 4217 code, when the sign or the hints leave no doubt. */
  currency: string | null;
  /** The sign, word or code as written. */
  currencyRaw: string | null;
}

export interface Amount {
  amount: string;
  /** Less likely readings, as of `1.299`. */
  otherReadings: string[];
  currencyRaw: string | null;
}

export interface FoundAmount extends Amount {
  start: number;
  end: number;
}

/** Says whether the lone separator of `1.299` or `1,299` is a decimal one. */
type DecimalTest = (separator: string, digits: string, currency: string | undefined, hints: PriceHints) => boolean;

/** Shops price these in whole units, whatever minor unit ISO gives them. */
const PRICED_WHOLE = new Set(['COP', 'HUF', 'IDR', 'IQD', 'IRR', 'KZT', 'LAK', 'LBP', 'MMK', 'MNT', 'TWD', 'UZS']);
const SYMBOL = /[$¢£¤¥֏؋৳฿៛₠-\u20cf﷼﹩＄￠-￦円元원]/;
const PLAIN_NUMBER = /^\d{1,15}(?:\.\d{1,30})?$|^\d(?:\.\d{1,20})?e[+-]?\d$/i;
const WHOLE_MARK = /^[,.:/]-$/;
const TOMAN = /^(?:توما?ن|toman)$/i;
const RANGE_LINK = /^\s*(?:[-–—~〜]|to|bis|à|a|tot|till?|do|до)\s*$/i;
const LONGEST_MARKUP_AMOUNT = 200;

/** The first price in a text that is known to hold one. A number with a sign is preferred to a bare one. */
export function parsePrice(text: string, hints: PriceHints = {}): ParsedPrice {
  const written = typeof text === 'string' ? joinSplitCents(plainText(text)) : String(text ?? '');
  const price = choosePrice(written, readAmounts(written, hints, acceptAnySign, isDecimalByLocale));
  const amount = price?.amount ?? (isOnlyWording(written, 'free') ? '0' : null);
  const ownSign = price?.currencyRaw && !WHOLE_MARK.test(price.currencyRaw) ? price.currencyRaw : null;
  const hintedSign = findSign(hints.currencyHint ?? '');
  const currencyRaw = ownSign ?? findSign(written) ?? hintedSign;
  const hinted = hintedSign ? currenciesOfSign(hintedSign) : [];
  const { regions, language } = marketOf(hints.locale);
  const evidence = {
    stated: hinted.length === 1 ? hinted : [],
    regions,
    language: language === 'en' ? null : language,
  };
  return { amount, currency: currencyRaw ? settleCurrency(currencyRaw, evidence) : null, currencyRaw };
}

/**
 * Every number in running text but percentages, with the sign or code that touches it. Where `isPrice` says that
 * the text is a price, another market's sign counts before its number too, as in `Rs 644` on an English page.
 */
export function findAmounts(text: string, hints: PriceHints = {}, isPrice?: () => boolean): FoundAmount[] {
  const isMoney: SignTest = ({ certainty, codes, start, end }, number) => {
    if (certainty === 'plain' || (certainty === 'doubtful' && looksLikePrice(number, end - start))) return true;
    if (start === 0 && end > 1 && end <= number.start && isPrice?.()) return true;
    // 1080p is no price in pence.
    return isExpected(codes, hints) && !(isInCents(text.slice(start, end), hints) && number.groups[0]?.[2]);
  };
  return readAmounts(joinSplitCents(text), hints, isMoney, isDecimalOnPage);
}

/** A cheap look before `findAmounts`: the text has a currency symbol, is a sign, or has one beside a number. */
export function hasCurrencySign(text: string): boolean {
  if (SYMBOL.test(text)) return true;
  const ascii = withAsciiDigits(text);
  if (/\d/.test(ascii)) return findSignedNumbers(ascii, acceptAnySign).some(({ sign }) => sign !== null);
  const sign = text.length < PADDED_SIGN_LIMIT ? lookUpSign(text.trim()) : undefined;
  return sign !== undefined && sign.certainty !== 'local';
}

/** An amount from markup or state, where the dot should be the decimal separator but often is not. */
export function parseMarkupAmount(raw: string | number, hints: PriceHints = {}): Amount | null {
  if (typeof raw === 'number') {
    return raw >= 0 && raw < AMOUNT_LIMIT
      ? { amount: withoutFloatResidue(raw), otherReadings: [], currencyRaw: null }
      : null;
  }
  if (raw.length > LONGEST_MARKUP_AMOUNT) return null;
  const trimmed = raw.trim();
  if (PLAIN_NUMBER.test(trimmed) && !/^[1-9]\d{0,2}\.\d{3}$/.test(trimmed)) {
    return { amount: withoutFloatResidue(trimmed), otherReadings: [], currencyRaw: null };
  }
  const text = joinSplitCents(plainText(trimmed));
  if (/^[-−]\s?\D{0,3}\d|\{[{%]|\$\{|^\d{4}-\d\d-\d\d/.test(text)) return null;
  const isDecimal = PLAIN_NUMBER.test(text) ? isDecimalInMarkup : isDecimalOnPage;
  const price = choosePrice(text, readAmounts(text, hints, acceptAnySign, isDecimal));
  // The digits of an identifier or an address, such as "price_12", are no amount.
  if (!price || (!price.currencyRaw && /[a-z_/#]/i.test(text[price.start - 1] ?? ''))) return null;
  const currencyRaw = price.currencyRaw && !WHOLE_MARK.test(price.currencyRaw) ? price.currencyRaw : null;
  return { amount: withoutFloatResidue(price.amount), otherReadings: price.otherReadings, currencyRaw };
}

function readAmounts(text: string, hints: PriceHints, isMoney: SignTest, isDecimal: DecimalTest): FoundAmount[] {
  const amounts: FoundAmount[] = [];
  for (const signed of findSignedNumbers(withAsciiDigits(text), isMoney, hints.decimalSeparator)) {
    const [amount, ...otherReadings] = readingsOf(signed, hints, isDecimal);
    const { sign, start, end } = signed;
    if (amount) amounts.push({ amount, otherReadings, currencyRaw: sign?.raw ?? null, start, end });
  }
  return amounts;
}

/** The amounts that a written number may stand for, the likeliest first. */
function readingsOf(signed: SignedNumber, hints: PriceHints, isDecimal: DecimalTest): string[] {
  const { number, sign, cents, myriadRest } = signed;
  const reading = readNumber(number, hints.decimalSeparator);
  if (!reading) return [];
  const { amount, asDecimal } = reading;
  if (sign && isInCents(sign.raw, hints)) return [shiftAmount(amount, -2)];
  // Iranian shops show tomans, which have no ISO code, but put rials in their markup. One toman is ten rials.
  if (sign && TOMAN.test(sign.raw)) return [amount, shiftAmount(amount, 1)];
  if (myriadRest !== null) return [addAmounts(shiftAmount(amount, MYRIAD_ZEROS), myriadRest)];
  if (cents !== null) return [addAmounts(amount, `0.${cents}`)];
  if (asDecimal === undefined) return [amount];
  const currency = likelyCurrency(sign?.codes, hints);
  return isDecimal(number.separators[0] ?? '', number.groups[1] ?? '', currency, hints)
    ? [asDecimal, amount]
    : [amount, asDecimal];
}

/** `99¢` and `99p`; elsewhere a Latin `p` stands in for the rouble's `р`. */
function isInCents(sign: string, hints: PriceHints): boolean {
  return sign === '¢' || (sign === 'p' && !isExpected(['RUB'], hints));
}

function likelyCurrency(codes: readonly string[] | undefined, hints: PriceHints): string | undefined {
  const hinted = currenciesOfSign(hints.currencyHint ?? '');
  const expected = [...(hinted.length === 1 ? hinted : []), ...marketOf(hints.locale).currencies];
  if (!codes) return expected[0];
  return codes.length === 1 ? codes[0] : expected.find((code) => codes.includes(code));
}

function isPricedWhole(currency: string | undefined): boolean {
  return currency !== undefined && (minorDigits(currency) === 0 || PRICED_WHOLE.has(currency));
}

/**
 * Decides by the currency, because pages declare the wrong language too often for their locale to make `1,299 zł` a
 * fraction.
 */
const isDecimalOnPage: DecimalTest = (separator, digits, currency, { locale }) => {
  if (!currency || isPricedWhole(currency)) return false;
  if (minorDigits(currency) === DINAR_DECIMALS) {
    return separator === '.' || currency === 'TND' || marketOf(locale).decimalSeparator() === separator;
  }
  // Parts and fuel, as in £1.299, on a page of the currency's own market.
  const isAtHome = /^(?:USD|GBP)$/.test(currency) && marketOf(locale).currencies[0] === currency;
  return separator === '.' && isAtHome && !digits.endsWith('0');
};

const isDecimalByLocale: DecimalTest = (separator, digits, currency, hints) => {
  const usual = marketOf(hints.locale).decimalSeparator();
  if (usual === null) return isDecimalOnPage(separator, digits, currency, hints);
  const hasMils = currency !== undefined && minorDigits(currency) === DINAR_DECIMALS;
  return usual === separator && (hasMils || !isPricedWhole(currency));
};

const isDecimalInMarkup: DecimalTest = (_separator, _digits, currency, { locale }) =>
  !isPricedWhole(currency) || marketOf(locale).decimalSeparator() === '.';

function acceptAnySign(_sign: FoundSign): boolean {
  return true;
}

/**
 * Whether the number has cents or groups of thousands. A space does not count beside a one-letter sign, since "R9 290"
 * is a model.
 */
function looksLikePrice({ groups, separators }: WrittenNumber, signLength: number): boolean {
  if (signLength === 1 && separators.at(-1) === ' ') return false;
  return separators.length > 0 && (groups.at(-1)?.length ?? 0) >= 2;
}

/** "$ 12 99" and "12 99 €", when the text is nothing else. The text keeps its length. */
function joinSplitCents(text: string): string {
  return text.length < SPLIT_PRICE_LIMIT && /^\s?(?:[$£€]\s?\d{1,5}\s\d\d|\d{1,5}\s\d\d\s?(?:€|zł|lei))\s?$/i.test(text)
    ? text.replace(/(?<=\d)\s(?=\d)/, '.')
    : text;
}

/** The first amount with a sign, or the start of the range that it ends: "26 to 50 €". */
function choosePrice(text: string, amounts: FoundAmount[]): FoundAmount | undefined {
  const index = amounts.findIndex(({ currencyRaw }) => currencyRaw !== null);
  const [previous, signed] = [amounts[index - 1], amounts[index]];
  if (!signed) return amounts[0];
  const endsRange =
    previous && RANGE_LINK.test(text.slice(previous.end, signed.start)) && /\d/.test(text[signed.start] ?? '');
  return endsRange ? { ...previous, currencyRaw: signed.currencyRaw } : signed;
}

/** A sign anywhere in a text, whether or not it touches a number. */
function findSign(text: string): string | null {
  const whole = text.trim();
  if (whole.length < SIGN_LIMIT && (lookUpSign(whole) || isCurrencyCode(whole.toUpperCase()))) return whole;
  const words = whole.slice(0, LONGEST_MARKUP_AMOUNT).split(/[\s\d()/:,*]+/);
  return words.find((word) => lookUpSign(word)?.certainty === 'plain' && !WHOLE_MARK.test(word)) ?? null;
}
